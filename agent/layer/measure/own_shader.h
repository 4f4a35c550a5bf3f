/* One of the layer's own compute shaders, with a single set of descriptors. */
#ifndef PT_LAYER_OWN_SHADER_H
#define PT_LAYER_OWN_SHADER_H
#include "agent/layer/core/internal.h"

struct pt_own_shader {
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    uint32_t push_bytes;
};

struct pt_own_shader_info {
    const uint32_t *code;
    size_t size;
    uint32_t push_bytes;
    const VkDescriptorBufferInfo *storage; /* binding 0 */
    const VkDescriptorImageInfo *sampled;  /* binding 1; or NULL */
};

/* Destroy it also after a failure, which pt_fail notes. */
bool pt_own_shader_create(const struct pt_vk_device *device, const struct pt_own_shader_info *info,
                          struct pt_own_shader *out);
void pt_own_shader_dispatch(const struct pt_vk_device *device, const struct pt_own_shader *shader,
                            const void *constants, VkExtent2D groups, VkCommandBuffer commands);
void pt_own_shader_destroy(const struct pt_vk_device *device, struct pt_own_shader *shader);
#endif
