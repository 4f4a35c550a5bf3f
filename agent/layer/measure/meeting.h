/* Has some queues wait for each other on the GPU, where a wait for idle queues would leave the GPU
 * with nothing to do. What fails notes why, with pt_fail. */
#ifndef PT_LAYER_MEETING_H
#define PT_LAYER_MEETING_H
#include "agent/layer/core/internal.h"

struct pt_meeting_guest {
    const struct pt_vk_queue *queue;
    VkSemaphore arrived, released;
};

/* All zeroes is none. */
struct pt_meeting {
    const struct pt_vk_queue *hub;
    VkCommandBuffer barrier;
    VkFence fence;
    PT_VEC(struct pt_meeting_guest) guests;
};

/* The first queue that is added becomes the hub. Adding one twice is harmless. */
bool pt_meeting_add(struct pt_meeting *meeting, const struct pt_vk_queue *queue);
/* All that is submitted to them afterwards waits for all that was before. With `is_awaited`, call
 * pt_meeting_await before the next such meeting. */
bool pt_meeting_submit(const struct pt_meeting *meeting, bool is_awaited);
/* The same with no fence, or with NULL a wait until the device is idle. */
bool pt_meeting_or_drain(const struct pt_meeting *meeting, const struct pt_vk_device *device);
/* Waits on the host, until all before that meeting has ended. */
bool pt_meeting_await(const struct pt_meeting *meeting);
/* The device must be idle. */
void pt_meeting_free(struct pt_meeting *meeting);
#endif
