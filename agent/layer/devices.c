#include "agent/layer/devices.h"

#include "agent/layer/core/device_create.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/frame/holder.h"
#include "agent/layer/live/hooks.h"
#include "agent/layer/live/previews.h"
#include "agent/layer/log/command_buffer.h"
#include "agent/layer/objects/descriptors.h"
#include "agent/layer/objects/sync.h"

VKAPI_ATTR VkResult VKAPI_CALL pt_layer_create_device(VkPhysicalDevice physical,
                                                      const VkDeviceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkDevice *out)
{
    struct pt_objects *objects = pt_setup()->holds ? calloc(1, sizeof *objects) : NULL;
    const VkResult result = objects || !pt_setup()->holds
                                ? pt_device_create(physical, info, allocator, out)
                                : VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result == VK_SUCCESS)
        pt_device_of(*out)->objects = objects;
    else
        free(objects);
    return result;
}

static void free_objects(struct pt_objects *objects)
{
    if (!objects)
        return;
    struct pt_handle_table *plain[] = {
        &objects->memories,   &objects->buffers, &objects->images,      &objects->views,
        &objects->semaphores, &objects->fences,  &objects->framebuffers};
    for (size_t i = 0; i < PT_COUNT(plain); i++)
        pt_table_free(plain[i], free);
    pt_table_free(&objects->sets, pt_descriptor_set_free);
    pt_table_free(&objects->modules, NULL);
    pt_table_free(&objects->pipelines, pt_pipeline_release);
    pt_table_free(&objects->shader_objects, pt_pipeline_release);
    pt_table_free(&objects->shader_sets, pt_pipeline_release);
    pt_table_free(&objects->query_pools, pt_query_pool_free);
    free(objects);
}

static VKAPI_ATTR void VKAPI_CALL DestroyDevice(VkDevice handle,
                                                const VkAllocationCallbacks *allocator)
{
    struct pt_vk_device *device = pt_device_of(handle);
    pt_holder_enter();
    pt_pending_forget(pt_holder_pending(), device);
    pt_holder_unlock();
    if (pt_setup()->live)
        pt_live_forget_device(device);
    pt_previews_forget_device(device);
    pt_command_buffers_forget(device);
    PT_EACH (queue, &device->queues) {
        pt_region_release(queue->queue_labels);
        pt_region_release(queue->command_labels);
        pt_region_release(queue->live_labels);
    }
    free_objects(device->objects);
    pt_device_destroy(device, allocator);
}

const struct pt_hook pt_device_hooks[] = {PT_HOOK(DestroyDevice), {0}};
