/* Shares out the passing time among the parts of a bar, by the calls that the app's threads are in.
 * The time for which a frame is held goes to none. */
#ifndef PT_LAYER_LIVE_CALLS_H
#define PT_LAYER_LIVE_CALLS_H
#include "agent/common/live_ring.h"
#include "agent/layer/core/device.h"

struct pt_live_call {
    enum pt_live_part part;
    const char *name;
    uint64_t start_ns;
    bool counts;
    uint32_t era; /* of a compile; those of an earlier one have proved to hold up no frame */
};

/* Call these three without the lock. The first marks this thread as one that makes frames: the
 * waits of any other are no part of a frame. */
void pt_live_thread_renders(void);
struct pt_live_call pt_live_enter(enum pt_live_part part, const char *name);
void pt_live_leave(const struct pt_live_call *call);
/* The rest of the block is that call. */
#define PT_LIVE_CALL(part, name)                                                                   \
    __attribute__((cleanup(pt_live_leave), unused)) const struct pt_live_call pt_call =            \
        pt_live_enter(PT_LIVE_##part, name)
/* Whether its time goes to the frame. */
bool pt_live_call_counts(const struct pt_live_call *call);
/* As pt_live_leave, with the lock held. Returns the time now. */
uint64_t pt_live_end_call(const struct pt_live_call *call, bool is_event);
/* Tells the agent to watch this thread, which submits or presents. */
void pt_live_note_thread(bool presents, uint64_t now_ns);
/* At the edge of a frame. Returns the time now, and gives all the time so far that went to each
 * part. */
uint64_t pt_live_totals(uint64_t totals_ns[PT_LIVE_PARTS]);

/* What this tier calls, from a device or a queue. */
static inline const union pt_commands *pt_live_below(const void *handle)
{
    return &pt_device_of(handle)->below[PT_TIER_LIVE];
}

extern const struct pt_hook pt_live_call_hooks[];
#endif
