/* Hooks for the calls that can tell the app that a submit has finished. From then on it may reset
 * or destroy what the submit uses, so a segment that holds that submit must be looped first. */
#include "agent/layer/frame.h"
#include "agent/layer/objects.h"

static void close_if(bool revealing)
{
    if (revealing)
        pt_frame_close_segment();
}

static void before_fences(uint32_t count, const VkFence *fences)
{
    PT_LOCKED;
    bool revealing = false;
    PT_EACH (batch, &pt_frame_segment()->batches)
        for (uint32_t i = 0; i < count; i++)
            revealing |= batch->fence && batch->fence == fences[i];
    close_if(revealing);
}

static void before_timeline(VkDevice device, VkSemaphore semaphore, uint64_t value)
{
    PT_LOCKED;
    close_if(pt_segment_signals(pt_frame_segment(), pt_device_of(device), semaphore, value));
}

/* Any queue, if `queue` is NULL. */
static void before_idle(const struct pt_device *device, VkQueue queue)
{
    PT_LOCKED;
    bool revealing = false;
    PT_EACH (batch, &pt_frame_segment()->batches)
        revealing |= batch->queue->device == device && (!queue || batch->queue->handle == queue);
    close_if(revealing);
}

static void before_queries(const struct pt_device *device, struct pt_query query)
{
    PT_LOCKED;
    const struct pt_query_pool *pool = pt_map_get(&device->query_pools, PT_KEY(query.pool));
    bool revealing = false;
    for (uint32_t i = query.first; pool && i < PT_MIN(pool->count, query.first + query.count); i++)
        revealing |= pool->queries[i].written == pt_frame_segment()->serial;
    close_if(revealing);
}

static VKAPI_ATTR VkResult VKAPI_CALL WaitForFences(VkDevice device, uint32_t count,
                                                    const VkFence *fences, VkBool32 all,
                                                    uint64_t timeout)
{
    before_fences(count, fences);
    return pt_device_of(device)->vk.WaitForFences(device, count, fences, all, timeout);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetFenceStatus(VkDevice device, VkFence fence)
{
    before_fences(1, &fence);
    return pt_device_of(device)->vk.GetFenceStatus(device, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL WaitSemaphores(VkDevice device,
                                                     const VkSemaphoreWaitInfo *info,
                                                     uint64_t timeout)
{
    for (uint32_t i = 0; i < info->semaphoreCount; i++)
        before_timeline(device, info->pSemaphores[i], info->pValues[i]);
    return pt_device_of(device)->vk.WaitSemaphores(device, info, timeout);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetSemaphoreCounterValue(VkDevice device,
                                                               VkSemaphore semaphore, uint64_t *out)
{
    before_timeline(device, semaphore, UINT64_MAX);
    return pt_device_of(device)->vk.GetSemaphoreCounterValue(device, semaphore, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueWaitIdle(VkQueue queue)
{
    before_idle(pt_device_of(queue), queue);
    return pt_device_of(queue)->vk.QueueWaitIdle(queue);
}

static VKAPI_ATTR VkResult VKAPI_CALL DeviceWaitIdle(VkDevice device)
{
    before_idle(pt_device_of(device), NULL);
    return pt_device_of(device)->vk.DeviceWaitIdle(device);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetEventStatus(VkDevice device, VkEvent event)
{
    PT_LOCKED;
    close_if(pt_map_get(&pt_frame_segment()->changes.events, PT_KEY(event)));
    return pt_device_of(device)->vk.GetEventStatus(device, event);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetQueryPoolResults(VkDevice device, VkQueryPool pool,
                                                          uint32_t first, uint32_t count,
                                                          size_t size, void *out,
                                                          VkDeviceSize stride,
                                                          VkQueryResultFlags flags)
{
    before_queries(pt_device_of(device), (struct pt_query){pool, first, count});
    return pt_device_of(device)->vk.GetQueryPoolResults(device, pool, first, count, size, out,
                                                        stride, flags);
}

const struct pt_hook pt_wait_hooks[] = {
    PT_HOOK(WaitForFences),
    PT_HOOK(GetFenceStatus),
    PT_HOOK(WaitSemaphores),
    PT_HOOK(GetSemaphoreCounterValue),
    PT_HOOK(QueueWaitIdle),
    PT_HOOK(DeviceWaitIdle),
    PT_HOOK(GetEventStatus),
    PT_HOOK(GetQueryPoolResults),
    {0},
};
