#include "agent/layer/formats.h"

const char *pt_format_name(VkFormat format)
{
    switch (format) {
#define NAMED(name)                                                                                \
    case VK_FORMAT_##name:                                                                         \
        return #name;
#include "agent/layer/format_names.inc"
    default:
        return "unknown";
    }
}

VkImageAspectFlags pt_format_aspects(VkFormat format)
{
    if (format < VK_FORMAT_D16_UNORM || format > VK_FORMAT_D32_SFLOAT_S8_UINT)
        return VK_IMAGE_ASPECT_COLOR_BIT;
    if (format == VK_FORMAT_S8_UINT)
        return VK_IMAGE_ASPECT_STENCIL_BIT;
    return format < VK_FORMAT_S8_UINT ? VK_IMAGE_ASPECT_DEPTH_BIT
                                      : VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
}
