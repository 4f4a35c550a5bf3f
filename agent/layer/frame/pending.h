/* The batches that the app has submitted and that cannot have finished: those that the layer keeps
 * from the driver, and those in the driver that wait for what nothing has promised. No lock. */
#ifndef PT_LAYER_PENDING_H
#define PT_LAYER_PENDING_H
#include "agent/layer/log/batch.h"

/* It owns them. All zeroes is none. */
struct pt_pending {
    pt_batches deferred, blocked;
};

/* Takes a batch that is about to go to the driver as the app gave it. */
void pt_pending_pass(struct pt_pending *pending, struct pt_batch *batch);
/* For a value that the host has signalled. */
void pt_pending_promise(struct pt_pending *pending, const struct pt_vk_device *device,
                        VkSemaphore semaphore, uint64_t value);
/* Frees deferred batches that have gone to the driver, and have made their promises. */
void pt_pending_remove(struct pt_pending *pending, const pt_batches *done);
/* Gives the first deferred batch to the driver as it is. */
void pt_pending_flush_one(struct pt_pending *pending);
void pt_pending_forget(struct pt_pending *pending, const struct pt_vk_device *device);

/* Whether a deferred batch would bring it about. A NULL queue stands for all of the device's. */
bool pt_pending_owes_idle(const struct pt_pending *pending, const struct pt_vk_device *device,
                          const struct pt_vk_queue *queue);
bool pt_pending_owes_fence(const struct pt_pending *pending, const struct pt_vk_device *device,
                           VkFence fence);
bool pt_pending_owes_present(const struct pt_pending *pending, const struct pt_vk_device *device,
                             const VkPresentInfoKHR *info);
bool pt_pending_owes_event(const struct pt_pending *pending, const struct pt_vk_device *device,
                           VkEvent event);
/* Sets the flag of each such query, among `count` from `first`. Returns whether there is any. */
bool pt_pending_owes_queries(const struct pt_pending *pending, const struct pt_vk_device *device,
                             VkQueryPool pool, uint32_t first, uint32_t count, bool *flags);

/* Whether something outside the device may wait for it, with no call that the layer sees. */
bool pt_batch_is_watched_outside(const struct pt_batch *batch);
/* Why it cannot be looped, as a phrase that goes on from "a submit"; or NULL. It may be `text`. */
const char *pt_batch_obstacle(const struct pt_batch *batch, char *text, size_t size);
#endif
