/* The abstract socket on which the layer waits for passtime-adb. An app on Android may share no
 * file with the shell's user, and needs a permission for TCP. */
#ifndef PT_LAYER_LISTENER_H
#define PT_LAYER_LISTENER_H
#include <stdbool.h>

/* False if another process has the setup's name. */
bool pt_listener_open(void);
/* Waits some seconds for a connection of the setup's user, and refuses all others. -1, with errno
 * set, if none comes. */
int pt_listener_accept(void);
void pt_listener_close(void);
#endif
