/* A copy of one VkSubmitInfo of either version, in the form of the second. */
#ifndef PT_LAYER_BATCH_H
#define PT_LAYER_BATCH_H
#include "agent/layer/log/effects.h"

struct pt_batch {
    struct pt_vk_queue *queue;
    uint32_t call; /* the same for the batches of one vkQueueSubmit */
    bool is_second_version, has_values, has_group; /* how the app gave it */
    VkSubmitInfo2 info;
    VkFence fence;
    struct pt_command_log **logs; /* for each of its buffers */
    struct pt_region *queue_labels;
    struct pt_arena arena; /* with a refusal, `info` lacks a part */
};

typedef PT_VEC(struct pt_batch *) pt_batches;

/* From one of the two infos; with neither, it is empty. NULL when out of memory. */
struct pt_batch *pt_batch_new(struct pt_vk_queue *queue, const VkSubmitInfo *info,
                              const VkSubmitInfo2 *info2);
void pt_batch_free(struct pt_batch *batch); /* accepts NULL */

/* With `labels` as for a pt_log_walk. */
void pt_batch_effects(const struct pt_batch *batch, struct pt_region **labels,
                      pt_effect_visitor *visit, void *context);

/* Makes one call, in the version that the app used. Each info stands for the batch at its index. */
VkResult pt_batches_submit(struct pt_batch *const *batches, const VkSubmitInfo2 *infos,
                           uint32_t count, VkFence fence);
#endif
