/* Makes one of the app's pipelines again, so that it adds 1 to a single colour attachment for each
 * sample that passes its tests. */
#ifndef PT_LAYER_COUNTING_PIPELINE_H
#define PT_LAYER_COUNTING_PIPELINE_H
#include "agent/layer/objects/pipelines.h"

/* Where it will draw. */
struct pt_counting_place {
    VkRenderPass pass; /* or null */
    uint32_t subpass;
    VkPipelineRenderingCreateInfo rendering; /* without that */
    VkSampleCountFlagBits samples;
};

/* False, after pt_fail, on failure. */
bool pt_counting_pipeline(const struct pt_vk_device *device,
                          const struct pt_known_pipeline *pipeline,
                          const struct pt_counting_place *place, VkPipeline *out);
#endif
