/* Images and buffers, each with memory of its own. */
#ifndef PT_KIT_RESOURCE_H
#define PT_KIT_RESOURCE_H
#include "agent/sample/kit/gpu.h"

struct kit_image_config {
    VkFormat format;
    VkExtent2D size;
    VkImageUsageFlags usage;
    uint32_t mips;                 /* 0 means 1 */
    uint32_t layers;               /* 0 for a plain 2D view; any other number gives an array view */
    VkSampleCountFlagBits samples; /* 0 means 1 */
};

struct kit_image {
    VkImage handle;
    VkImageView view; /* of the whole image; null if it is only used for transfers */
    VkFormat format;
    VkExtent2D size;
    VkImageUsageFlags usage;
    VkImageSubresourceRange range; /* the whole image */
};

struct kit_buffer {
    VkBuffer handle;
    VkDeviceMemory memory;
};

struct kit_image kit_image_create(struct kit_gpu *gpu, const struct kit_image_config *config);

struct kit_buffer kit_buffer_create(struct kit_gpu *gpu, const VkBufferCreateInfo *info,
                                    VkMemoryPropertyFlags properties);

/* The most precise depth format that can be an attachment. */
VkFormat kit_depth_format(const struct kit_gpu *gpu);
VkFormat kit_depth_stencil_format(const struct kit_gpu *gpu);

/* Linear and clamped to the edge. It compares depth unless `compare` is VK_COMPARE_OP_NEVER. */
VkSampler kit_sampler_create(struct kit_gpu *gpu, VkCompareOp compare);

VkFramebuffer kit_framebuffer_create(struct kit_gpu *gpu, VkRenderPass pass, VkExtent2D size,
                                     const VkImageView *views, uint32_t view_count);
#endif
