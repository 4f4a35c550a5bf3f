/* A second layer, which goes above GFXReconstruct's capture layer. It marks the app's submits, so
 * that ours below can tell them from those with which the capture layer reads its snapshot. */
#include "agent/layer/core/chain.h"
#include "agent/layer/entry.h"
#include "agent/layer/frame/capture_layer.h"
#include "base/text.h"

/* A record is replaced when its key comes again. */
struct below {
    VkInstance instance;
    PFN_vkGetInstanceProcAddr in_instance;
    PFN_vkGetDeviceProcAddr in_device;
    PFN_vkQueueSubmit submit;
    PFN_vkQueueSubmit2 submit2;
};

static struct pt_handle_table instances, devices;

static const struct below *below_of(const struct pt_handle_table *table, const void *handle)
{
    return pt_table_get(table, pt_dispatch_key(handle));
}

static VkResult remember(struct pt_handle_table *table, const void *handle, struct below below)
{
    struct below *old = pt_table_get(table, pt_dispatch_key(handle));
    struct below *record = old ? old : malloc(sizeof *record);
    if (record)
        *record = below;
    if (old || (record && pt_table_put(table, pt_dispatch_key(handle), record)))
        return VK_SUCCESS;
    free(record);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkInstance *out)
{
    VkLayerInstanceCreateInfo *link = pt_loader_link(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
    if (!link)
        return VK_ERROR_INITIALIZATION_FAILED;
    PFN_vkGetInstanceProcAddr next = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    pt_capture_layer_configure();
    pt_capture_layer_mark_submit(false);
    const VkResult result =
        ((PFN_vkCreateInstance)next(NULL, "vkCreateInstance"))(info, allocator, out);
    return result == VK_SUCCESS
               ? remember(&instances, *out, (struct below){*out, .in_instance = next})
               : result;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDevice(VkPhysicalDevice physical,
                                                   const VkDeviceCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkDevice *out)
{
    VkLayerDeviceCreateInfo *link = pt_loader_link(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LAYER_LINK_INFO);
    const struct below *instance = below_of(&instances, physical);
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
        &devices, *out,
        (struct below){
            .in_device = next,
            (PFN_vkQueueSubmit)next(*out, "vkQueueSubmit"),
            (PFN_vkQueueSubmit2)(of_extension ? of_extension : next(*out, "vkQueueSubmit2"))});
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *infos, VkFence fence)
{
    pt_capture_layer_mark_submit(true);
    const VkResult result = below_of(&devices, queue)->submit(queue, count, infos, fence);
    pt_capture_layer_mark_submit(false);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit2(VkQueue queue, uint32_t count,
                                                   const VkSubmitInfo2 *infos, VkFence fence)
{
    pt_capture_layer_mark_submit(true);
    const VkResult result = below_of(&devices, queue)->submit2(queue, count, infos, fence);
    pt_capture_layer_mark_submit(false);
    return result;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL look_up_in_device(VkDevice device, const char *name)
{
    PFN_vkVoidFunction below = below_of(&devices, device)->in_device(device, name);
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)look_up_in_device;
    if (!below || !pt_starts_with(name, "vkQueueSubmit"))
        return below;
    return strchr(name, '2') ? (PFN_vkVoidFunction)QueueSubmit2 : (PFN_vkVoidFunction)QueueSubmit;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL look_up_in_instance(VkInstance instance,
                                                                    const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0)
        return (PFN_vkVoidFunction)look_up_in_instance;
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)look_up_in_device;
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)CreateInstance;
    if (strcmp(name, "vkCreateDevice") == 0)
        return (PFN_vkVoidFunction)CreateDevice;
    const struct below *below = instance ? below_of(&instances, instance) : NULL;
    return below ? below->in_instance(instance, name) : NULL;
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
pt_negotiate_above_capture(VkNegotiateLayerInterface *interface)
{
    if (interface->loaderLayerInterfaceVersion < 2)
        return VK_ERROR_INITIALIZATION_FAILED;
    interface->loaderLayerInterfaceVersion = 2;
    interface->pfnGetInstanceProcAddr = look_up_in_instance;
    interface->pfnGetDeviceProcAddr = look_up_in_device;
    interface->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
