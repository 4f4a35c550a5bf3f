/* Deep copies of Vulkan's structs. pt_own_VkFoo(arena, s) makes *s point only into the arena. */
#ifndef PT_LAYER_COPIES_H
#define PT_LAYER_COPIES_H
#include "agent/layer/generated/copies.h"

/* Leaves out each struct that it cannot copy, and notes that in the arena. */
void *pt_copy_chain(struct pt_arena *arena, const void *chain);
/* 0 for a struct that is newer than this build. */
size_t pt_struct_size(VkStructureType type);

static inline bool pt_descriptor_has_image(VkDescriptorType type)
{
    return type == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER ||
           type == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE || type == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE ||
           type == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT ||
           type == VK_DESCRIPTOR_TYPE_SAMPLE_WEIGHT_IMAGE_QCOM ||
           type == VK_DESCRIPTOR_TYPE_BLOCK_MATCH_IMAGE_QCOM;
}

static inline bool pt_descriptor_has_image_info(VkDescriptorType type)
{
    return type == VK_DESCRIPTOR_TYPE_SAMPLER || pt_descriptor_has_image(type);
}

static inline bool pt_descriptor_has_buffer_info(VkDescriptorType type)
{
    return type >= VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER &&
           type <= VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC;
}

static inline bool pt_descriptor_has_view(VkDescriptorType type)
{
    return type == VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER ||
           type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
}
#endif
