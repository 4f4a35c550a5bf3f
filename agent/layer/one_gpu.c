/* Shows only the GPU that the job names, if it names one. */
#include "agent/layer/device.h"
#include "agent/layer/identity.h"

#include <string.h>

enum {
    MOST_GPUS = 64
};

/* Two cards of a kind differ in their serials, and two CPU drivers may differ only in name. */
static bool is_chosen(const struct pt_instance *instance, VkPhysicalDevice physical)
{
    VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &id};
    instance->vk.GetPhysicalDeviceProperties2(physical, &all);
    return strcmp(all.properties.deviceName, pt_layer_job()->gpu_model) == 0 &&
           strcmp(pt_serial_of(id.deviceUUID).text, pt_layer_job()->gpu_serial) == 0;
}

static VKAPI_ATTR VkResult VKAPI_CALL EnumeratePhysicalDevices(VkInstance handle, uint32_t *count,
                                                               VkPhysicalDevice *out)
{
    const struct pt_instance *instance = pt_instance_of(handle);
    if (!pt_layer_shows_one_gpu())
        return instance->vk.EnumeratePhysicalDevices(handle, count, out);
    VkPhysicalDevice all[MOST_GPUS];
    uint32_t offered = MOST_GPUS, at = 0;
    VkResult result = instance->vk.EnumeratePhysicalDevices(handle, &offered, all);
    if (result < 0)
        return result;
    while (at < offered && !is_chosen(instance, all[at]))
        at++;
    if (at == offered)
        fprintf(stderr, "passtime: --gpu chose %s, but this process cannot see it\n",
                pt_layer_job()->gpu_model);
    return pt_enumerate(all + at, at < offered, sizeof(VkPhysicalDevice), count, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL EnumeratePhysicalDeviceGroups(
    VkInstance handle, uint32_t *count, VkPhysicalDeviceGroupProperties *out)
{
    if (!pt_layer_shows_one_gpu())
        return pt_instance_of(handle)->vk.EnumeratePhysicalDeviceGroups(handle, count, out);
    VkResult result = EnumeratePhysicalDevices(handle, count, out ? out->physicalDevices : NULL);
    if (result == VK_SUCCESS && out && *count > 0) {
        out->physicalDeviceCount = 1;
        out->subsetAllocation = VK_FALSE;
    }
    return result;
}

const struct pt_hook pt_one_gpu_hooks[] = {
    PT_HOOK(EnumeratePhysicalDevices), PT_HOOK(EnumeratePhysicalDeviceGroups), {0}};
