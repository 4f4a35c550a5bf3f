#include "agent/layer/abilities.h"
#include "agent/layer/frame.h"
#include "agent/layer/hardware.h"
#include "agent/layer/labels.h"
#include "agent/layer/live/live.h"
#include "agent/layer/objects.h"
#include "agent/layer/queries.h"
#include "agent/layer/reads.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static struct pt_map devices;

struct pt_device *pt_device_of(const void *handle)
{
    PT_LOCKED;
    return pt_map_get(&devices, pt_dispatch_key(handle));
}

struct pt_queue *pt_queue_of(VkQueue handle)
{
    struct pt_device *device = pt_device_of(handle);
    PT_EACH (queue, &device->queues)
        if (queue->handle == handle)
            return queue;
    return NULL;
}

static PFN_vkVoidFunction load(const struct pt_device *device, const char *command)
{
    PFN_vkVoidFunction function = NULL;
    for (size_t i = 0; !function && i < PT_COUNT(pt_command_suffixes); i++) {
        char name[128];
        snprintf(name, sizeof name, "%s%s", command, pt_command_suffixes[i]);
        function = device->next(device->handle, name);
    }
    /* Some loaders keep the device commands of an instance extension with the instance. */
    if (!function && strstr(command, "DebugUtils"))
        function = device->instance->next(device->instance->handle, command);
    return function;
}

static bool list_families(struct pt_device *device)
{
    VkQueueFamilyProperties properties[64];
    uint32_t count = PT_COUNT(properties);
    device->instance->vk.GetPhysicalDeviceQueueFamilyProperties(device->physical, &count,
                                                                properties);
    for (uint32_t i = 0; i < count; i++)
        if (!PT_APPEND(&device->families,
                       (struct pt_family){.index = i, .properties = properties[i]}))
            return false;
    return true;
}

static bool list_queues(struct pt_device *device, const VkDeviceCreateInfo *info)
{
    for (uint32_t i = 0; i < info->queueCreateInfoCount; i++) {
        const VkDeviceQueueCreateInfo *family = &info->pQueueCreateInfos[i];
        for (uint32_t index = 0; !family->flags && index < family->queueCount; index++) {
            struct pt_queue queue = {.device = device,
                                     .family = &device->families.items[family->queueFamilyIndex],
                                     .number = (uint32_t)device->queues.count};
            device->vk.GetDeviceQueue(device->handle, family->queueFamilyIndex, index,
                                      &queue.handle);
            device->set_loader_data(device->handle, queue.handle);
            if (!PT_APPEND(&device->queues, queue))
                return false;
        }
    }
    return true;
}

static void free_device(struct pt_device *device)
{
    PT_EACH (queue, &device->queues) {
        pt_labels_free(&queue->queue_labels);
        pt_labels_free(&queue->command_labels);
    }
    PT_VEC_FREE(&device->queues);
    PT_VEC_FREE(&device->families);
    pt_strings_free(&device->unknown_extensions);
    free(device);
}

static VkResult create(struct pt_device *device, PFN_vkCreateDevice next,
                       const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator,
                       VkDevice *out)
{
    if (!list_families(device))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    const bool only_captured = pt_layer_job()->mode == PT_MODE_CAPTURE && !pt_layer_job()->live;
    VkResult result = only_captured
                          ? next(device->physical, info, allocator, out)
                          : pt_abilities_create_device(device, next, info, allocator, out);
    if (result != VK_SUCCESS)
        return result;
    device->handle = *out;
#define LOAD(name) device->vk.name = (PFN_vk##name)load(device, "vk" #name);
    PT_DEVICE_COMMANDS(LOAD)
    PT_LOCKED;
    if (!list_queues(device, info) || !pt_map_put(&devices, pt_dispatch_key(*out), device)) {
        device->vk.DestroyDevice(*out, allocator);
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    if (!only_captured)
        pt_abilities_report(device);
    if (pt_layer_job()->live)
        pt_layer_send(PT_RECORD(
            PULSE, .pulse = {.pid = (uint32_t)getpid(),
                             .gpu = {(uint8_t *)&device->identity, sizeof device->identity}}));
    pt_hardware_start(device);
    pt_layer_flush(); /* a replay on another GPU may not get much further */
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDevice(VkPhysicalDevice physical,
                                                   const VkDeviceCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkDevice *out)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceCreateInfo *link = pt_loader_link(info->pNext, type, VK_LAYER_LINK_INFO);
    VkLayerDeviceCreateInfo *data = pt_loader_link(info->pNext, type, VK_LOADER_DATA_CALLBACK);
    struct pt_device *device = link && data ? calloc(1, sizeof *device) : NULL;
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

static VKAPI_ATTR void VKAPI_CALL DestroyDevice(VkDevice handle,
                                                const VkAllocationCallbacks *allocator)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    pt_frame_forget_device(device);
    if (pt_layer_job()->live)
        pt_live_forget_device(device);
    pt_recordings_free(device);
    PT_EACH (family, &device->families) {
        pt_queries_destroy(device, family);
        if (family->pool)
            device->vk.DestroyCommandPool(handle, family->pool, NULL);
    }
    if (device->empty_pipeline)
        device->vk.DestroyPipeline(handle, device->empty_pipeline, NULL);
    pt_hardware_stop(device);
    pt_objects_free(device);
    pt_reads_free(device);
    pt_map_free(&device->modules, NULL);
    pt_map_free(&device->pipelines, NULL);
    pt_map_take(&devices, pt_dispatch_key(handle));
    device->vk.DestroyDevice(handle, allocator);
    free_device(device);
}

const struct pt_hook pt_device_hooks[] = {PT_HOOK(CreateDevice), PT_HOOK(DestroyDevice), {0}};
