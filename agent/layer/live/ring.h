/* Makes the memory that this process shares with the agent, or on Android has sent to it. */
#ifndef PT_LAYER_LIVE_RING_H
#define PT_LAYER_LIVE_RING_H
#include "agent/common/live_ring.h"

/* NULL until pt_live_ring_open has succeeded, and again in a forked child. */
extern struct pt_live_ring *pt_live_ring;

/* Needs the lock. It tries once in a process, and tells the host of a failure. */
struct pt_live_ring *pt_live_ring_open(void);
#endif
