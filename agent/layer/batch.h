/* One batch of a submit, from either version of vkQueueSubmit. */
#ifndef PT_LAYER_BATCH_H
#define PT_LAYER_BATCH_H
#include "agent/layer/recording.h"

/* Side by side, as Vulkan takes them. */
struct pt_semaphores {
    PT_VEC(VkSemaphore) handles;
    pt_u64s values;
    PT_VEC(VkPipelineStageFlags) stages;
};

struct pt_batch {
    struct pt_queue *queue;
    uint32_t call; /* batches of one vkQueueSubmit share it */
    struct pt_semaphores waits, signals;
    PT_VEC(struct pt_recording *) recordings;
    VkFence fence;
    bool in_frame;
    size_t work; /* its place in its segment's works, if it has recordings */
};

/* Every wait holds up all the batch's stages, so that no start stamp comes before it: a stage
 * would otherwise be charged for the other queue's work. False when out of memory. */
bool pt_semaphores_add(struct pt_semaphores *list, VkSemaphore handle, uint64_t value);
/* Leaves it without semaphores or a fence. */
void pt_batch_drop_signals(struct pt_batch *batch);
void pt_batch_free(struct pt_batch *batch);

bool pt_batch_reset_queries(const struct pt_batch *batch);
/* Submits batches of one queue in one call, with the last one's fence, for that counter pass. */
VkResult pt_batch_submit(const struct pt_batch *batches, size_t count, uint32_t pass);
#endif
