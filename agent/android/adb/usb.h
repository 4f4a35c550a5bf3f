/* Devices on USB, through libusb. */
#ifndef PT_ADB_USB_H
#define PT_ADB_USB_H
#include "agent/android/adb/packet.h"

#define PT_ADB_NO_PERMISSIONS                                                                      \
    "you have no permission to open it. Install the udev rules for Android (on Debian: "           \
    "android-sdk-platform-tools-common), join the group plugdev, log in again, and plug it in "    \
    "again"

/* Appends those with an ADB interface. One that cannot be opened is named after its port. */
bool pt_adb_usb_list(pt_adb_entries *out, struct pt_error *err);
/* Claims the device, and gives a socket that carries its messages as TCP would. A process can do so
 * once. -1, with *err set, on failure. */
int pt_adb_usb_open(const char *serial, struct pt_error *err);
/* After that socket was closed: waits until all that was written to it has been sent. */
void pt_adb_usb_finish(void);
#endif
