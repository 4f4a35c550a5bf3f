/* The rings of processes on this machine, which share their memory. */
#ifndef PT_LIVE_SHARED_RINGS_H
#define PT_LIVE_SHARED_RINGS_H
#include "agent/live/rings.h"

extern const struct pt_ring_source pt_shared_rings;
#endif
