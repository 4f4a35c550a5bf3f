/* The app's graphics and compute pipelines, and which of them a recording has bound. */
#ifndef PT_LAYER_PIPELINES_H
#define PT_LAYER_PIPELINES_H
#include "agent/layer/experiment.h"
#include "agent/layer/shaders.h"

struct pt_shader_use {
    struct pt_module *module;
    VkShaderStageFlagBits stage;
    char *entry;
};

/* It lasts as long as the process. */
struct pt_known_pipeline {
    uint32_t number;
    char *name; /* or NULL */
    PT_VEC(struct pt_shader_use) shaders;
    struct pt_scissors scissors;
    bool used; /* by a stage of the frame */
};

/* Keeps a name that the app gives to a pipeline or a shader module. */
void pt_pipelines_note_name(const struct pt_device *device,
                            const VkDebugUtilsObjectNameInfoEXT *info);
void pt_pipeline_mark_used(struct pt_known_pipeline *pipeline);
/* A record for each that the frame used. */
void pt_pipelines_send(void);
#endif
