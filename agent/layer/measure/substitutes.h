/* Pipelines that are made again with a change: other SPIR-V, or a scissor of one pixel. */
#ifndef PT_LAYER_SUBSTITUTES_H
#define PT_LAYER_SUBSTITUTES_H
#include "agent/layer/objects/pipelines.h"
#include "wire/records.h"

struct pt_substitute {
    const struct pt_known_pipeline *original;
    bool is_shrunk;
    uint64_t code_hash; /* of the job's replacements */
    VkPipeline handle;
};

/* They are kept, since compiling takes long. All zeroes is none. */
typedef PT_VEC(struct pt_substitute) pt_substitutes;

/* Changes *handle, unless the job and `shrinks` leave that pipeline as it is. `shrinks` is only for
 * one with static scissors. False, after pt_fail, on failure. */
bool pt_substitute(pt_substitutes *all, const struct pt_vk_device *device, const struct pt_job *job,
                   bool shrinks, VkPipeline *handle);
/* Makes a pipeline again with the job's replacements, so that the driver keeps its statistics and
 * assembly. `all` must be a list of its own. False, after pt_fail, on failure. */
bool pt_substitute_with_capture(pt_substitutes *all, const struct pt_vk_device *device,
                                const struct pt_job *job, const struct pt_known_pipeline *pipeline,
                                VkPipeline *out);
void pt_substitutes_free(pt_substitutes *all, const struct pt_vk_device *device);

/* Part of what the app allowed is as valid as all of it. */
static inline VkRect2D pt_scissor_shrunk(VkRect2D area)
{
    return (VkRect2D){area.offset, {PT_MIN(area.extent.width, 1), PT_MIN(area.extent.height, 1)}};
}
#endif
