/* Follows the pipelines and descriptors that one command buffer has bound. */
#ifndef PT_LAYER_BINDINGS_H
#define PT_LAYER_BINDINGS_H
#include "agent/layer/log/entry.h"
#include "agent/layer/objects/descriptors.h"
#include "agent/layer/objects/pipelines.h"

struct pt_bound_set {
    VkPipelineBindPoint point;
    uint32_t slot;
    pt_descriptors held;
};

/* All zeroes is a buffer's start. */
struct pt_bindings {
    struct pt_known_pipeline *pipelines[2]; /* for graphics and for compute; or NULL */
    struct pt_known_pipeline *rays;
    PT_VEC(struct pt_bound_set) sets;
    bool changed;    /* the caller clears it */
    bool unfollowed; /* descriptors come from memory that the app fills */
};

static inline struct pt_known_pipeline *pt_bindings_pipeline(const struct pt_bindings *bindings,
                                                             VkPipelineBindPoint point)
{
    return point < PT_COUNT(bindings->pipelines) ? bindings->pipelines[point] : bindings->rays;
}

/* Of PT_ROLE_STATE. */
void pt_bindings_follow(struct pt_bindings *bindings, const struct pt_vk_device *device,
                        const struct pt_log_entry *entry);
/* The bind point that it takes the pipeline from, or VK_PIPELINE_BIND_POINT_MAX_ENUM. */
VkPipelineBindPoint pt_entry_binds_shaders(const struct pt_log_entry *entry);
void pt_bindings_free(struct pt_bindings *bindings);
#endif
