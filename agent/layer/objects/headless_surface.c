#include "agent/layer/core/chain.h"
#include "agent/layer/objects/headless.h"

static struct pt_handle_table surfaces;

VKAPI_ATTR VkResult VKAPI_CALL pt_surface_create(VkInstance instance, const void *info,
                                                 const VkAllocationCallbacks *allocator,
                                                 VkSurfaceKHR *out)
{
    (void)instance, (void)info, (void)allocator;
    void *token = malloc(1); /* its address is a handle that no driver gives out */
    if (!token || !pt_table_put(&surfaces, (uintptr_t)token, token)) {
        free(token);
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    *out = (VkSurfaceKHR)(uintptr_t)token; // NOLINT(performance-no-int-to-ptr)
    return VK_SUCCESS;
}

bool pt_surface_is_ours(VkSurfaceKHR surface)
{
    return pt_table_get(&surfaces, PT_KEY(surface));
}

static VKAPI_ATTR void VKAPI_CALL DestroySurfaceKHR(VkInstance instance, VkSurfaceKHR surface,
                                                    const VkAllocationCallbacks *allocator)
{
    if (pt_surface_is_ours(surface))
        free(pt_table_take(&surfaces, PT_KEY(surface)));
    else
        pt_instance_of(instance)->below[PT_TIER_HEADLESS].DestroySurfaceKHR(instance, surface,
                                                                            allocator);
}

/* Leaves a surface of the driver's to the driver. */
#define PASS_ON_FOREIGN(surface, command, physical, ...)                                           \
    if (!pt_surface_is_ours(surface))                                                              \
    return pt_instance_of(physical)->below[PT_TIER_HEADLESS].command(physical, __VA_ARGS__)

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceSurfaceSupportKHR(VkPhysicalDevice physical,
                                                                         uint32_t family,
                                                                         VkSurfaceKHR surface,
                                                                         VkBool32 *out)
{
    PASS_ON_FOREIGN(surface, GetPhysicalDeviceSurfaceSupportKHR, physical, family, surface, out);
    *out = VK_TRUE;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceSurfaceCapabilitiesKHR(
    VkPhysicalDevice physical, VkSurfaceKHR surface, VkSurfaceCapabilitiesKHR *out)
{
    PASS_ON_FOREIGN(surface, GetPhysicalDeviceSurfaceCapabilitiesKHR, physical, surface, out);
    VkPhysicalDeviceProperties properties;
    pt_instance_of(physical)->below[PT_TIER_HEADLESS].GetPhysicalDeviceProperties(physical,
                                                                                  &properties);
    uint32_t side = properties.limits.maxImageDimension2D;
    *out = (VkSurfaceCapabilitiesKHR){
        .minImageCount = 2,
        .maxImageCount = PT_MAX_SWAPCHAIN_IMAGES,
        .currentExtent = {UINT32_MAX, UINT32_MAX},
        .minImageExtent = {1, 1},
        .maxImageExtent = {side, side},
        .maxImageArrayLayers = 1,
        .supportedTransforms = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .currentTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .supportedCompositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
        .supportedUsageFlags = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                               VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                               VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT,
    };
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceSurfaceCapabilities2KHR(
    VkPhysicalDevice physical, const VkPhysicalDeviceSurfaceInfo2KHR *info,
    VkSurfaceCapabilities2KHR *out)
{
    PASS_ON_FOREIGN(info->surface, GetPhysicalDeviceSurfaceCapabilities2KHR, physical, info, out);
    const VkSurfacePresentModeEXT *mode =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_EXT);
    VkSurfacePresentModeCompatibilityEXT *compatible =
        (VkSurfacePresentModeCompatibilityEXT *)pt_chain_find(
            out->pNext, VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_COMPATIBILITY_EXT);
    if (mode && compatible)
        pt_enumerate(&mode->presentMode, 1, sizeof mode->presentMode, &compatible->presentModeCount,
                     compatible->pPresentModes);
    return GetPhysicalDeviceSurfaceCapabilitiesKHR(physical, info->surface,
                                                   &out->surfaceCapabilities);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceSurfaceCapabilities2EXT(
    VkPhysicalDevice physical, VkSurfaceKHR surface, VkSurfaceCapabilities2EXT *out)
{
    PASS_ON_FOREIGN(surface, GetPhysicalDeviceSurfaceCapabilities2EXT, physical, surface, out);
    VkSurfaceCapabilitiesKHR plain;
    const VkResult result = GetPhysicalDeviceSurfaceCapabilitiesKHR(physical, surface, &plain);
    /* It has the same members in the same order. */
    memcpy((char *)out + offsetof(VkSurfaceCapabilities2EXT, minImageCount), &plain, sizeof plain);
    out->supportedSurfaceCounters = 0;
    return result;
}

static const VkFormat formats[] = {
    VK_FORMAT_B8G8R8A8_UNORM,           VK_FORMAT_B8G8R8A8_SRGB,
    VK_FORMAT_R8G8B8A8_UNORM,           VK_FORMAT_R8G8B8A8_SRGB,
    VK_FORMAT_A8B8G8R8_UNORM_PACK32,    VK_FORMAT_A8B8G8R8_SRGB_PACK32,
    VK_FORMAT_A2B10G10R10_UNORM_PACK32, VK_FORMAT_A2R10G10B10_UNORM_PACK32,
    VK_FORMAT_R16G16B16A16_SFLOAT,      VK_FORMAT_R16G16B16A16_UNORM,
    VK_FORMAT_R5G6B5_UNORM_PACK16,      VK_FORMAT_B5G6R5_UNORM_PACK16,
};

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceSurfaceFormatsKHR(VkPhysicalDevice physical,
                                                                         VkSurfaceKHR surface,
                                                                         uint32_t *count,
                                                                         VkSurfaceFormatKHR *out)
{
    PASS_ON_FOREIGN(surface, GetPhysicalDeviceSurfaceFormatsKHR, physical, surface, count, out);
    VkSurfaceFormatKHR usable[PT_COUNT(formats)];
    size_t found = 0;
    for (size_t i = 0; i < PT_COUNT(formats); i++) {
        VkFormatProperties can;
        pt_instance_of(physical)->driver->GetPhysicalDeviceFormatProperties(physical, formats[i],
                                                                            &can);
        if (can.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT)
            usable[found++] = (VkSurfaceFormatKHR){formats[i], VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    }
    return pt_enumerate(usable, found, sizeof *usable, count, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceSurfaceFormats2KHR(
    VkPhysicalDevice physical, const VkPhysicalDeviceSurfaceInfo2KHR *info, uint32_t *count,
    VkSurfaceFormat2KHR *out)
{
    PASS_ON_FOREIGN(info->surface, GetPhysicalDeviceSurfaceFormats2KHR, physical, info, count, out);
    VkSurfaceFormatKHR plain[PT_COUNT(formats)] = {0};
    VkResult result =
        GetPhysicalDeviceSurfaceFormatsKHR(physical, info->surface, count, out ? plain : NULL);
    for (uint32_t i = 0; out && i < *count; i++)
        out[i].surfaceFormat = plain[i];
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDeviceSurfacePresentModesKHR(
    VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t *count, VkPresentModeKHR *out)
{
    static const VkPresentModeKHR modes[] = {VK_PRESENT_MODE_FIFO_KHR, VK_PRESENT_MODE_MAILBOX_KHR,
                                             VK_PRESENT_MODE_IMMEDIATE_KHR,
                                             VK_PRESENT_MODE_FIFO_RELAXED_KHR};
    PASS_ON_FOREIGN(surface, GetPhysicalDeviceSurfacePresentModesKHR, physical, surface, count,
                    out);
    return pt_enumerate(modes, PT_COUNT(modes), sizeof *modes, count, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPhysicalDevicePresentRectanglesKHR(
    VkPhysicalDevice physical, VkSurfaceKHR surface, uint32_t *count, VkRect2D *out)
{
    static const VkRect2D everything = {.extent = {INT32_MAX, INT32_MAX}};
    PASS_ON_FOREIGN(surface, GetPhysicalDevicePresentRectanglesKHR, physical, surface, count, out);
    return pt_enumerate(&everything, 1, sizeof everything, count, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetDeviceGroupSurfacePresentModesKHR(
    VkDevice device, VkSurfaceKHR surface, VkDeviceGroupPresentModeFlagsKHR *out)
{
    if (!pt_surface_is_ours(surface))
        return pt_device_of(device)->below[PT_TIER_HEADLESS].GetDeviceGroupSurfacePresentModesKHR(
            device, surface, out);
    *out = VK_DEVICE_GROUP_PRESENT_MODE_LOCAL_BIT_KHR;
    return VK_SUCCESS;
}

const struct pt_hook pt_headless_surface_hooks[] = {
    PT_HOOK(DestroySurfaceKHR),
    PT_HOOK(GetPhysicalDeviceSurfaceSupportKHR),
    PT_HOOK(GetPhysicalDeviceSurfaceCapabilitiesKHR),
    PT_HOOK(GetPhysicalDeviceSurfaceCapabilities2KHR),
    PT_HOOK(GetPhysicalDeviceSurfaceCapabilities2EXT),
    PT_HOOK(GetPhysicalDeviceSurfaceFormatsKHR),
    PT_HOOK(GetPhysicalDeviceSurfaceFormats2KHR),
    PT_HOOK(GetPhysicalDeviceSurfacePresentModesKHR),
    PT_HOOK(GetPhysicalDevicePresentRectanglesKHR),
    PT_HOOK(GetDeviceGroupSurfacePresentModesKHR),
    {0},
};
