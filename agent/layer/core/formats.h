#ifndef PT_LAYER_FORMATS_H
#define PT_LAYER_FORMATS_H
#include <stdbool.h>
#include <vulkan/vulkan_core.h>

/* Without "VK_FORMAT_". Generated. */
const char *pt_format_name(VkFormat format);

struct pt_format_block {
    uint32_t bytes, width, height;
};

/* It has no bytes if the format is unknown, or has planes. Generated. */
struct pt_format_block pt_format_block(VkFormat format);

static inline uint64_t pt_format_bytes(struct pt_format_block block, VkExtent3D size)
{
    return (((uint64_t)size.width + block.width - 1) / block.width) *
           (((uint64_t)size.height + block.height - 1) / block.height) * size.depth * block.bytes;
}

static inline VkImageAspectFlags pt_format_aspects(VkFormat format)
{
    if (format < VK_FORMAT_D16_UNORM || format > VK_FORMAT_D32_SFLOAT_S8_UINT)
        return VK_IMAGE_ASPECT_COLOR_BIT;
    if (format == VK_FORMAT_S8_UINT)
        return VK_IMAGE_ASPECT_STENCIL_BIT;
    return format < VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                      : VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
}

static inline bool pt_format_has_planes(VkFormat format)
{
    return (format >= VK_FORMAT_G8B8G8R8_422_UNORM &&
            format <= VK_FORMAT_G16_B16_R16_3PLANE_444_UNORM) ||
           (format >= VK_FORMAT_G8_B8R8_2PLANE_444_UNORM &&
            format <= VK_FORMAT_G16_B16R16_2PLANE_444_UNORM);
}
#endif
