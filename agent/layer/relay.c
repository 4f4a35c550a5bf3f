#include "agent/layer/relay.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/dispatch.h"

#include <stdlib.h>

const struct pt_relayed *pt_relayed_of(const struct pt_handle_table *table, const void *handle)
{
    return pt_table_get(table, pt_dispatch_key(handle));
}

static VkResult remember(struct pt_handle_table *table, const void *handle, struct pt_relayed below)
{
    struct pt_relayed *old = pt_table_get(table, pt_dispatch_key(handle));
    struct pt_relayed *record = old ? old : malloc(sizeof *record);
    if (record)
        *record = below;
    if (old || (record && pt_table_put(table, pt_dispatch_key(handle), record)))
        return VK_SUCCESS;
    free(record);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

VkResult pt_relay_create_instance(struct pt_relay *relay, const VkInstanceCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkInstance *out)
{
    VkLayerInstanceCreateInfo *link = pt_loader_link(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
    if (!link)
        return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkGetInstanceProcAddr next = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result =
        ((PFN_vkCreateInstance)next(NULL, "vkCreateInstance"))(info, allocator, out);
    return result == VK_SUCCESS
               ? remember(&relay->instances, *out, (struct pt_relayed){*out, .in_instance = next})
               : result;
}

VkResult pt_relay_create_device(struct pt_relay *relay, VkPhysicalDevice physical,
                                const VkDeviceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkDevice *out)
{
    VkLayerDeviceCreateInfo *link = pt_loader_link(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LAYER_LINK_INFO);
    const struct pt_relayed *instance = pt_relayed_of(&relay->instances, physical);
    if (!link || !instance)
        return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkGetDeviceProcAddr next = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(
        instance->instance, "vkCreateDevice");
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    const VkResult result = create(physical, info, allocator, out);
    if (result != VK_SUCCESS)
        return result;
    PFN_vkVoidFunction of_extension = next(*out, "vkQueueSubmit2KHR");
    return remember(
        &relay->devices, *out,
        (struct pt_relayed){
            .in_device = next,
            (PFN_vkQueueSubmit)next(*out, "vkQueueSubmit"),
            (PFN_vkQueueSubmit2)(of_extension ? of_extension : next(*out, "vkQueueSubmit2"))});
}
