#include "agent/layer/core/device_create.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/device_features.h"
#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"

#include <unistd.h>

static PFN_vkVoidFunction look_up(const void *context, const char *name)
{
    const struct pt_vk_device *device = context;
    PFN_vkVoidFunction function = device->next(device->handle, name);
    /* Some loaders keep the device commands of an instance extension with the instance. */
    if (!function && strstr(name, "DebugUtils"))
        function = device->instance->next(device->instance->handle, name);
    return function;
}

static bool list_families(struct pt_vk_device *device)
{
    VkQueueFamilyProperties properties[64];
    uint32_t count = PT_COUNT(properties);
    device->instance->driver->GetPhysicalDeviceQueueFamilyProperties(device->physical, &count,
                                                                     properties);
    for (uint32_t i = 0; i < count; i++)
        if (!PT_APPEND(&device->families,
                       (struct pt_family){.index = i, .properties = properties[i]}))
            return false;
    return true;
}

static VkQueue get_queue(const struct pt_vk_device *device, const VkDeviceQueueCreateInfo *family,
                         uint32_t index)
{
    const VkDeviceQueueInfo2 flagged = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_INFO_2,
                                        .flags = family->flags,
                                        .queueFamilyIndex = family->queueFamilyIndex,
                                        .queueIndex = index};
    VkQueue queue;
    if (family->flags)
        device->vk->GetDeviceQueue2(device->handle, &flagged, &queue);
    else
        device->vk->GetDeviceQueue(device->handle, family->queueFamilyIndex, index, &queue);
    device->set_loader_data(device->handle, queue);
    return queue;
}

static bool list_queues(struct pt_vk_device *device, const VkDeviceCreateInfo *info)
{
    for (uint32_t i = 0; i < info->queueCreateInfoCount; i++) {
        const VkDeviceQueueCreateInfo *family = &info->pQueueCreateInfos[i];
        for (uint32_t index = 0; index < family->queueCount; index++) {
            if (!PT_APPEND(&device->queues,
                           (struct pt_vk_queue){get_queue(device, family, index), device,
                                                &device->families.items[family->queueFamilyIndex],
                                                (uint32_t)device->queues.count,
                                                .mutex = PTHREAD_MUTEX_INITIALIZER}))
                return false;
        }
    }
    return true;
}

static void free_device(struct pt_vk_device *device)
{
    PT_VEC_FREE(&device->queues);
    PT_VEC_FREE(&device->families);
    free(device);
}

static void report(const struct pt_vk_device *device)
{
    struct pt_serial serial;
    /* A replay on another GPU may not get much further. */
    if (pt_setup_is_replay() || pt_setup()->live)
        pt_output_send(PT_RECORD(GPU, .gpu = pt_device_describe(device, &serial)));
    if (pt_setup()->live)
        pt_output_send(PT_RECORD(HEARTBEAT, .heartbeat = {.pid = (uint32_t)getpid(),
                                                          .gpu = {(uint8_t *)&device->identity,
                                                                  sizeof device->identity}}));
}

static VkResult create(struct pt_vk_device *device, PFN_vkCreateDevice next,
                       const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator,
                       VkDevice *out)
{
    if (!list_families(device))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    VkResult result = pt_setup_measures() || pt_setup_is_replay()
                          ? pt_device_create_with_features(device, next, info, allocator, out)
                          : next(device->physical, info, allocator, out);
    /* The driver may be why a replay fails here. */
    if (result != VK_SUCCESS && pt_setup_is_replay() && *device->properties.deviceName)
        report(device);
    if (result != VK_SUCCESS)
        return result;
    device->handle = device->keeper.device = *out;
    device->vk = device->keeper.vk = &device->below[PT_TIER_FRAME];
    pt_dispatch_load(device->below, true, look_up, device);
    pt_dispatch_stack(device->below);
    if (!list_queues(device, info) || !pt_device_register(device)) {
        device->vk->DestroyDevice(*out, allocator);
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    report(device);
    return VK_SUCCESS;
}

VkResult pt_device_create(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                          const VkAllocationCallbacks *allocator, VkDevice *out)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceCreateInfo *link = pt_loader_link(info->pNext, type, VK_LAYER_LINK_INFO);
    VkLayerDeviceCreateInfo *data = pt_loader_link(info->pNext, type, VK_LOADER_DATA_CALLBACK);
    struct pt_vk_device *device = link && data ? calloc(1, sizeof *device) : NULL;
    if (!device)
        return VK_ERROR_INITIALIZATION_FAILED;
    device->physical = physical;
    device->instance = pt_instance_of(physical);
    device->next = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    device->set_loader_data = data->u.pfnSetDeviceLoaderData;
    PFN_vkCreateDevice next = (PFN_vkCreateDevice)link->u.pLayerInfo->pfnNextGetInstanceProcAddr(
        device->instance->handle, "vkCreateDevice");
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = create(device, next, info, allocator, out);
    if (result != VK_SUCCESS)
        free_device(device);
    return result;
}

void pt_device_destroy(struct pt_vk_device *device, const VkAllocationCallbacks *allocator)
{
    PT_EACH (family, &device->families)
        if (family->pool)
            device->vk->DestroyCommandPool(device->handle, family->pool, NULL);
    for (size_t i = 0; i < PT_COUNT(device->empty_pipelines); i++)
        if (device->empty_pipelines[i])
            device->vk->DestroyPipeline(device->handle, device->empty_pipelines[i], NULL);
    if (device->empty_layout)
        device->vk->DestroyPipelineLayout(device->handle, device->empty_layout, NULL);
    pt_keeper_free(&device->keeper);
    pt_device_unregister(device);
    device->vk->DestroyDevice(device->handle, allocator);
    free_device(device);
}
