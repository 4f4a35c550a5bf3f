/* Pipelines, and the descriptors and push constants that feed them. */
#ifndef PT_KIT_PIPELINE_H
#define PT_KIT_PIPELINE_H
#include "agent/sample/kit/gpu.h"

enum {
    KIT_MAX_BINDINGS = 4
};

struct kit_spirv {
    const uint32_t *words;
    size_t size_bytes;
};
#define KIT_SPIRV(array) ((struct kit_spirv){array, sizeof(array)})

/* One descriptor set and one block of push constants, all visible to the same stages. */
struct kit_layout_config {
    VkShaderStageFlags stages;
    VkDescriptorSetLayoutCreateFlags flags;
    uint32_t push_bytes;
    uint32_t binding_count;
    VkDescriptorType bindings[KIT_MAX_BINDINGS];
};

struct kit_layout {
    struct kit_layout_config config;
    VkDescriptorSetLayout set;
    VkPipelineLayout handle;
};

union kit_descriptor {
    VkDescriptorImageInfo image;
    VkDescriptorBufferInfo buffer;
    VkAccelerationStructureKHR structure;
};

enum kit_blend {
    KIT_BLEND_NONE,
    KIT_BLEND_ALPHA,
    KIT_BLEND_ADD,
};

/* Triangle lists with no vertex buffers. The viewport and the scissor are dynamic. */
struct kit_graphics_config {
    const struct kit_layout *layout;
    struct kit_spirv vertex, fragment;
    struct kit_spirv task, mesh; /* both or neither; in place of `vertex` */
    VkRenderPass pass;
    uint32_t subpass;
    const VkPipelineRenderingCreateInfo *rendering; /* in place of `pass` */
    bool depth_only;                                /* otherwise, one colour attachment */
    VkCompareOp depth_test; /* also writes depth; VK_COMPARE_OP_NEVER turns both off */
    VkCullModeFlags cull;   /* the front is anticlockwise */
    enum kit_blend blend;
    VkSampleCountFlagBits samples; /* 0 means 1 */
};

struct kit_layout kit_layout_create(struct kit_gpu *gpu, const struct kit_layout_config *config);

/* Takes one descriptor for each of the layout's bindings. */
VkDescriptorSet kit_set_create(struct kit_gpu *gpu, const struct kit_layout *layout,
                               const union kit_descriptor *descriptors);

VkPipelineShaderStageCreateInfo kit_stage_create(struct kit_gpu *gpu, struct kit_spirv shader,
                                                 VkShaderStageFlagBits kind);
VkPipeline kit_graphics_create(struct kit_gpu *gpu, const struct kit_graphics_config *config);
VkPipeline kit_compute_create(struct kit_gpu *gpu, const struct kit_layout *layout,
                              struct kit_spirv shader, VkPipelineCreateFlags flags);

/* Binds a pipeline, its set unless null, and its push constants unless NULL. */
void kit_bind(VkCommandBuffer cmd, const struct kit_layout *layout, VkPipeline pipeline,
              VkDescriptorSet set, const void *constants);
#endif
