/* Records a pass so that it counts, for each pixel, the fragments that pass its tests. It keeps its
 * depth and stencil, and writes no colour. What fails notes why, with pt_fail. */
#ifndef PT_LAYER_OVERDRAW_H
#define PT_LAYER_OVERDRAW_H
#include "agent/layer/core/internal.h"
#include "agent/layer/measure/counting_pipeline.h"
#include "agent/layer/measure/pass_changes.h"
#include "agent/layer/measure/written_images.h"

struct pt_counting_twin {
    const struct pt_known_pipeline *original;
    uint32_t subpass;
    VkPipeline handle;
};

/* All zeroes is none. */
struct pt_overdraw {
    struct pt_own_image counts;
    struct pt_image known;          /* the same, as if it were the app's */
    struct pt_written_image result; /* and as the pass leaves it */
    struct pt_counting_place place;
    PT_VEC(struct pt_counting_twin) pipelines;
};

/* Each stands in for a command of the pass. */
bool pt_overdraw_begin(struct pt_overdraw *overdraw, struct pt_own_passes *own,
                       const struct pt_vk_device *device, const struct pt_step *step,
                       VkCommandBuffer commands);
/* `chosen` is the pipeline that the app has bound. */
bool pt_overdraw_draw(struct pt_overdraw *overdraw, const struct pt_log_walk *walk,
                      VkPipeline chosen, const struct pt_log_entry *entry,
                      VkCommandBuffer commands);
/* False, with nothing recorded, for a command that can stay as it is. */
bool pt_overdraw_changes(const struct pt_vk_device *device, const struct pt_step *step,
                         VkCommandBuffer commands);
/* Fits a secondary that continues the pass to it. */
bool pt_overdraw_inherit(const struct pt_overdraw *overdraw, struct pt_arena *arena,
                         VkCommandBufferBeginInfo *begin);
void pt_overdraw_free(struct pt_overdraw *overdraw, const struct pt_vk_device *device);
#endif
