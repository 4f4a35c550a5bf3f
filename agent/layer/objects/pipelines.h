/* The app's pipelines. A graphics or compute one has all that it takes to make it again. */
#ifndef PT_LAYER_PIPELINES_H
#define PT_LAYER_PIPELINES_H
#include "agent/layer/core/arena.h"
#include "agent/layer/objects/shaders.h"

enum pt_scissors {
    PT_SCISSORS_NONE, /* it rasterises nothing */
    PT_SCISSORS_STATIC,
    PT_SCISSORS_DYNAMIC,
    PT_SCISSORS_WITH_COUNT,
};

struct pt_known_pipeline {
    atomic_uint users; /* the app, and each pipeline that links it */
    bool is_compute;
    bool is_shader_set; /* see shader_objects.h */
    union {
        VkGraphicsPipelineCreateInfo graphics;
        VkComputePipelineCreateInfo compute;
    };
    struct pt_arena arena; /* with a refusal, it cannot be made again */
    const VkPipelineShaderStageCreateInfo *stages;
    PT_VEC(struct pt_module *) modules; /* for each of those; NULL for a module identifier */
    PT_VEC(struct pt_known_pipeline *) libraries;
    enum pt_scissors scissors; /* its own, or a library's */
    char *name;                /* or NULL; pt_names_mutex guards it */
    struct pt_numbered numbered;
};

static inline struct pt_known_pipeline *pt_pipeline_of(const struct pt_vk_device *device,
                                                       VkPipeline handle)
{
    return pt_table_get(&device->objects->pipelines, PT_KEY(handle));
}

/* One that cannot be made again, since it has `what`. NULL when out of memory. */
struct pt_known_pipeline *pt_pipeline_new_fixed(const char *what);
/* Gives such a one the kinds and entry points of its stages. False when out of memory. */
bool pt_pipeline_name_stages(struct pt_known_pipeline *pipeline,
                             const VkPipelineShaderStageCreateInfo *stages, uint32_t count);
void pt_pipeline_release(void *record); /* accepts NULL */

extern const struct pt_hook pt_pipeline_hooks[];
#endif
