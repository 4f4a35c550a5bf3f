/* The programs that carry a link to another device. */
#ifndef PT_DEVICE_CARRIER_H
#define PT_DEVICE_CARRIER_H
#include "device/remote.h"

#define PT_BRIDGE "passtime-adb"
#define PT_TYPING_S 120 /* that sshd allows for a log-in, and we for accepting a key */

/* Appends the arguments that make passtime-adb reach the device. It starts its lines with `mark`.
 */
bool pt_carrier_add_bridge_arguments(const struct pt_remote *remote, const char *mark,
                                     pt_strings *argv);
/* Starts ssh with a shell at its far end, or else passtime-adb. NULL, with *err set, on failure. */
struct pt_link *pt_carrier_start(const struct pt_remote *remote, const char *mark,
                                 struct pt_error *err);
#endif
