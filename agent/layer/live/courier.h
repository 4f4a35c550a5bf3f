/* On Android, a thread of the layer does what the agent does elsewhere: it reads the ring, watches
 * the app's threads in long frames, and sends both. Only it ever waits for the socket. */
#ifndef PT_LAYER_LIVE_COURIER_H
#define PT_LAYER_LIVE_COURIER_H
#include "agent/common/live_ring.h"
#include "base/error.h"

/* The ring must last as long as the process. */
bool pt_courier_start(const struct pt_live_ring *ring, struct pt_error *err);
/* When the process exits: gives it a moment to send the rest, if it runs. */
void pt_courier_await(void);
#endif
