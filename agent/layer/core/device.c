#include "agent/layer/core/device.h"

#include "agent/layer/core/lock.h"

static struct pt_handle_table devices;

struct pt_vk_device *pt_device_of(const void *handle)
{
    return pt_table_get(&devices, pt_dispatch_key(handle));
}

struct pt_vk_queue *pt_queue_of(VkQueue handle)
{
    struct pt_vk_queue *queue = pt_device_of(handle)->queues.items;
    while (queue->handle != handle)
        queue++;
    return queue;
}

struct pt_vk_queue *pt_device_find_queue(const struct pt_vk_device *device, VkQueueFlags any_of)
{
    PT_EACH (queue, &device->queues)
        if (!queue->blocked && pt_family_can(queue->family, any_of))
            return queue;
    return NULL;
}

/* A CPU driver counts what all programs use. */
double pt_device_memory_share(const struct pt_vk_device *device)
{
    VkPhysicalDeviceMemoryBudgetPropertiesEXT heaps = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 all = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2, .pNext = &heaps};
    double share = 0;
    if (!device->tells_memory_budget || device->identity.is_cpu)
        return 0;
    device->instance->driver->GetPhysicalDeviceMemoryProperties2(device->physical, &all);
    for (uint32_t i = 0; i < all.memoryProperties.memoryHeapCount; i++)
        if (all.memoryProperties.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT &&
            heaps.heapBudget[i])
            share = PT_MAX(share, (double)heaps.heapUsage[i] / (double)heaps.heapBudget[i]);
    return share;
}

bool pt_device_register(struct pt_vk_device *device)
{
    return pt_table_put(&devices, pt_dispatch_key(device->handle), device);
}

void pt_device_unregister(const struct pt_vk_device *device)
{
    pt_table_take(&devices, pt_dispatch_key(device->handle));
}

#define LOCKING(type, giving, name, parameters, arguments)                                         \
    static VKAPI_ATTR type VKAPI_CALL name parameters                                              \
    {                                                                                              \
        struct pt_vk_queue *queue = pt_queue_of(q);                                                \
        PT_LOCKED(&queue->mutex);                                                                  \
        giving queue->device->below[PT_TIER_CORE].name arguments;                                  \
    }

// clang-format off
LOCKING(VkResult, return, QueueSubmit,
        (VkQueue q, uint32_t n, const VkSubmitInfo *infos, VkFence fence), (q, n, infos, fence))
LOCKING(VkResult, return, QueueSubmit2,
        (VkQueue q, uint32_t n, const VkSubmitInfo2 *infos, VkFence fence), (q, n, infos, fence))
LOCKING(VkResult, return, QueueBindSparse,
        (VkQueue q, uint32_t n, const VkBindSparseInfo *infos, VkFence fence), (q, n, infos, fence))
LOCKING(VkResult, return, QueuePresentKHR, (VkQueue q, const VkPresentInfoKHR *info), (q, info))
LOCKING(VkResult, return, QueueWaitIdle, (VkQueue q), (q))
LOCKING(void, , QueueBeginDebugUtilsLabelEXT, (VkQueue q, const VkDebugUtilsLabelEXT *l), (q, l))
LOCKING(void, , QueueInsertDebugUtilsLabelEXT, (VkQueue q, const VkDebugUtilsLabelEXT *l), (q, l))
LOCKING(void, , QueueEndDebugUtilsLabelEXT, (VkQueue q), (q))
// clang-format on

static VKAPI_ATTR VkResult VKAPI_CALL DeviceWaitIdle(VkDevice handle)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    PT_EACH (queue, &device->queues)
        pthread_mutex_lock(&queue->mutex);
    VkResult result = device->below[PT_TIER_CORE].DeviceWaitIdle(handle);
    PT_EACH (queue, &device->queues)
        pthread_mutex_unlock(&queue->mutex);
    return result;
}

const struct pt_hook pt_queue_hooks[] = {
    PT_HOOK(QueueSubmit),
    PT_HOOK(QueueSubmit2),
    PT_HOOK(QueueBindSparse),
    PT_HOOK(QueuePresentKHR),
    PT_HOOK(QueueWaitIdle),
    PT_HOOK(QueueBeginDebugUtilsLabelEXT),
    PT_HOOK(QueueInsertDebugUtilsLabelEXT),
    PT_HOOK(QueueEndDebugUtilsLabelEXT),
    PT_HOOK(DeviceWaitIdle),
    {0},
};
