#ifndef PT_LAYER_FORMATS_H
#define PT_LAYER_FORMATS_H
#include <stdbool.h>
#include <vulkan/vulkan_core.h>

/* Without "VK_FORMAT_". Generated. */
const char *pt_format_name(VkFormat format);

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
