/* "no-statistics": the device lacks pipelineStatisticsQuery, and refuses to enable it. */
#include "tests/layer/edits.h"

static void hide(VkPhysicalDeviceFeatures *features)
{
    features->pipelineStatisticsQuery = VK_FALSE;
}

DEFINE_FEATURES_EDIT(hide)
NEXT(CreateDevice);

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *device)
{
    const VkPhysicalDeviceFeatures2 *chained =
        support_find(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    const VkPhysicalDeviceFeatures *wanted = chained ? &chained->features : info->pEnabledFeatures;
    if (wanted && wanted->pipelineStatisticsQuery)
        return VK_ERROR_FEATURE_NOT_PRESENT;
    return next_CreateDevice(physical, info, allocator, device);
}

const struct hook no_statistics_hooks[] = {FEATURES_HOOKS, HOOK(CreateDevice, create_device), {0}};
