#include "agent/layer/above_capture.h"

#include "agent/layer/frame/capture_layer.h"
#include "agent/layer/relay.h"
#include "base/text.h"

static struct pt_relay relay;

static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkInstance *out)
{
    pt_capture_layer_configure();
    pt_capture_layer_mark_submit(false);
    return pt_relay_create_instance(&relay, info, allocator, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDevice(VkPhysicalDevice physical,
                                                   const VkDeviceCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkDevice *out)
{
    return pt_relay_create_device(&relay, physical, info, allocator, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *infos, VkFence fence)
{
    pt_capture_layer_mark_submit(true);
    const VkResult result =
        pt_relayed_of(&relay.devices, queue)->submit(queue, count, infos, fence);
    pt_capture_layer_mark_submit(false);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit2(VkQueue queue, uint32_t count,
                                                   const VkSubmitInfo2 *infos, VkFence fence)
{
    pt_capture_layer_mark_submit(true);
    const VkResult result =
        pt_relayed_of(&relay.devices, queue)->submit2(queue, count, infos, fence);
    pt_capture_layer_mark_submit(false);
    return result;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_above_capture_in_device(VkDevice device,
                                                                    const char *name)
{
    PFN_vkVoidFunction below = pt_relayed_of(&relay.devices, device)->in_device(device, name);
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)pt_above_capture_in_device;
    if (!below || !pt_starts_with(name, "vkQueueSubmit"))
        return below;
    return strchr(name, '2') ? (PFN_vkVoidFunction)QueueSubmit2 : (PFN_vkVoidFunction)QueueSubmit;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_above_capture_in_instance(VkInstance instance,
                                                                      const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0)
        return (PFN_vkVoidFunction)pt_above_capture_in_instance;
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)pt_above_capture_in_device;
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)CreateInstance;
    if (strcmp(name, "vkCreateDevice") == 0)
        return (PFN_vkVoidFunction)CreateDevice;
    const struct pt_relayed *below = instance ? pt_relayed_of(&relay.instances, instance) : NULL;
    return below ? below->in_instance(instance, name) : NULL;
}
