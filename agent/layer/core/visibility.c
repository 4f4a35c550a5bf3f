#include "agent/layer/core/visibility.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/identity.h"
#include "agent/layer/core/instance.h"
#include "agent/layer/core/setup.h"

enum {
    MOST_GPUS = 64
};

/* Two cards of a kind differ in their serials, and two CPU drivers may differ only in name. */
static bool is_chosen(const struct pt_instance *instance, VkPhysicalDevice physical)
{
    VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &id};
    instance->driver->GetPhysicalDeviceProperties2(physical, &all);
    return strcmp(all.properties.deviceName, pt_setup()->gpu_model) == 0 &&
           strcmp(pt_serial_of(id.deviceUUID).text, pt_setup()->gpu_serial) == 0;
}

static VKAPI_ATTR VkResult VKAPI_CALL EnumeratePhysicalDevices(VkInstance handle, uint32_t *count,
                                                               VkPhysicalDevice *out)
{
    const struct pt_instance *instance = pt_instance_of(handle);
    if (!*pt_setup()->gpu_model)
        return instance->driver->EnumeratePhysicalDevices(handle, count, out);
    VkPhysicalDevice all[MOST_GPUS];
    uint32_t offered = MOST_GPUS, at = 0;
    VkResult result = instance->driver->EnumeratePhysicalDevices(handle, &offered, all);
    if (result < 0)
        return result;
    while (at < offered && !is_chosen(instance, all[at]))
        at++;
    if (at == offered)
        fprintf(stderr, "passtime: --gpu chose %s, but this process cannot see it\n",
                pt_setup()->gpu_model);
    return pt_enumerate(all + at, at < offered, sizeof(VkPhysicalDevice), count, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL EnumeratePhysicalDeviceGroups(
    VkInstance handle, uint32_t *count, VkPhysicalDeviceGroupProperties *out)
{
    if (!*pt_setup()->gpu_model)
        return pt_instance_of(handle)->driver->EnumeratePhysicalDeviceGroups(handle, count, out);
    VkResult result = EnumeratePhysicalDevices(handle, count, out ? out->physicalDevices : NULL);
    if (result == VK_SUCCESS && out && *count > 0) {
        out->physicalDeviceCount = 1;
        out->subsetAllocation = VK_FALSE;
    }
    return result;
}

static bool is_hidden(const char *name)
{
    PT_EACH (hidden, &pt_setup()->hidden)
        if (strcmp(*hidden, name) == 0)
            return true;
    return false;
}

static VKAPI_ATTR VkResult VKAPI_CALL EnumerateDeviceExtensionProperties(VkPhysicalDevice physical,
                                                                         const char *layer,
                                                                         uint32_t *count,
                                                                         VkExtensionProperties *out)
{
    const struct pt_instance *instance = pt_instance_of(physical);
    PFN_vkEnumerateDeviceExtensionProperties list =
        instance->driver->EnumerateDeviceExtensionProperties;
    if (layer)
        return list(physical, layer, count, out);
    uint32_t offered = 0, kept = 0;
    VkResult result = list(physical, NULL, &offered, NULL);
    VkExtensionProperties *all = calloc(offered + 1, sizeof *all);
    if (result == VK_SUCCESS)
        result = all ? list(physical, NULL, &offered, all) : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; result == VK_SUCCESS && i < offered; i++)
        if (!is_hidden(all[i].extensionName))
            all[kept++] = all[i];
    if (result == VK_SUCCESS)
        result = pt_enumerate(all, kept, sizeof *all, count, out);
    free(all);
    return result;
}

const struct pt_hook pt_visibility_hooks[] = {PT_HOOK(EnumeratePhysicalDevices),
                                              PT_HOOK(EnumeratePhysicalDeviceGroups),
                                              PT_HOOK(EnumerateDeviceExtensionProperties),
                                              {0}};
