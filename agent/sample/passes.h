/* The sample's render passes and pipelines: all that does not depend on the picture's size. */
#ifndef PT_SAMPLE_PASSES_H
#define PT_SAMPLE_PASSES_H
#include "agent/sample/kit/pipeline.h"

/* Every device can draw to and sample both of these, and store to the second. */
#define SAMPLE_SHADOW_FORMAT VK_FORMAT_D16_UNORM
#define SAMPLE_LIGHT_FORMAT VK_FORMAT_R16G16B16A16_SFLOAT

/* The push constants of world.glsl. */
struct sample_world {
    float phase; /* radians; the animation repeats after a full turn */
    float aspect;
};

/* A pass that draws the world. It draws a backdrop first, which also resets the depth. */
struct sample_world_pass {
    VkRenderPass pass;
    VkPipeline backdrop, solids;
};

struct sample_passes {
    VkFormat depth_format, picture_format;
    struct kit_layout world_layout, bloom_layout, post_layout;
    struct sample_world_pass shadow, scene;
    VkPipeline bloom;
    VkRenderPass post_pass;
    VkPipeline post;
    VkSampler sampler, shadow_sampler;
};

void sample_passes_create(struct sample_passes *passes, struct kit_gpu *gpu,
                          VkFormat picture_format);
#endif
