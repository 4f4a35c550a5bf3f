/* A thread that carries many streams over one direct connection, each as a socket of its own. It
 * answers on a socket as an adb server does, so the rest of this library need not tell them apart.
 */
#ifndef PT_ADB_MUX_H
#define PT_ADB_MUX_H
#include "base/error.h"

#include <stdint.h>

struct pt_adb_mux;

/* Takes `wire`, after its handshake. NULL, with *err set, on failure. */
struct pt_adb_mux *pt_adb_mux_start(int wire, uint32_t max_payload, struct pt_error *err);
/* A socket that awaits one request for a service. -1, with *err set, on failure. */
int pt_adb_mux_socket(const struct pt_adb_mux *mux, struct pt_error *err);
/* Why the connection has ended, or NULL while it lasts. */
const char *pt_adb_mux_ending(const struct pt_adb_mux *mux);
/* Closes every stream, and then the wire. Accepts NULL. */
void pt_adb_mux_stop(struct pt_adb_mux *mux);
#endif
