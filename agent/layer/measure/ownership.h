/* Images and buffers that a segment hands from one queue family to another. Each repeat must find
 * them with their first owners, and the layer's own copies need them on its own queue. So they rest
 * with that queue's family, and go out only while the batches run. */
#ifndef PT_LAYER_OWNERSHIP_H
#define PT_LAYER_OWNERSHIP_H
#include "agent/layer/measure/meeting.h"
#include "agent/layer/measure/snapshot.h"

/* Releases, and then acquires, which each wait for all before them. */
struct pt_handover_commands {
    const struct pt_vk_queue *queue;
    VkCommandBuffer phases[2];
};

typedef PT_VEC(struct pt_handover_commands) pt_handover_plan;

/* All zeroes is none. */
struct pt_ownership {
    pt_handover_plan gather[PT_MOMENTS], hand_out[PT_MOMENTS];
    bool is_gathered;
};

/* It has `home` undo the layouts of those images. Free it also after a failure. */
bool pt_ownership_plan(struct pt_ownership *ownership, const pt_batches *batches,
                       struct pt_state_restore *changes, const struct pt_vk_queue *home);

static inline bool pt_ownership_changes(const struct pt_ownership *ownership)
{
    return ownership->gather[PT_BEFORE].count;
}

/* The two take or leave all as it is at that moment. They come after all earlier work and before
 * all later work: by `meeting`, or with NULL by waiting for the device. */
bool pt_ownership_gather(struct pt_ownership *ownership, enum pt_moment moment,
                         struct pt_meeting *meeting);
bool pt_ownership_hand_out(struct pt_ownership *ownership, enum pt_moment moment,
                           struct pt_meeting *meeting);
/* The device must be idle. */
void pt_ownership_free(struct pt_ownership *ownership);
#endif
