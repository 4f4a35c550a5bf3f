#include "agent/layer/frame/hiding.h"

#include "agent/layer/core/setup.h"
#include "agent/layer/frame/holder.h"
#include "agent/layer/measure/order.h"
#include "agent/layer/objects/sync.h"
#include "base/clock.h"

enum {
    SLICE_MS = 50,        /* of a wait in the driver, for which a later submit may be deferred */
    LONGEST_POLL_MS = 50, /* a wait with a shorter timeout is a poll */
};

/* Of fences, of timelines, or else for idleness. */
struct wait {
    const struct pt_vk_device *device;
    const struct pt_vk_queue *queue;
    const VkFence *fences;
    const VkSemaphoreWaitInfo *timelines;
    uint32_t count;
    bool for_any;
};

static uint32_t count_owed(const struct wait *wait)
{
    const struct pt_pending *pending = pt_holder_pending();
    uint32_t owed = 0;
    for (uint32_t i = 0; pending->deferred.count && i < wait->count; i++)
        owed += wait->fences      ? pt_pending_owes_fence(pending, wait->device, wait->fences[i])
                : wait->timelines ? pt_batches_owe_value(&pending->deferred, wait->device,
                                                         wait->timelines->pSemaphores[i],
                                                         wait->timelines->pValues[i])
                                  : pt_pending_owes_idle(pending, wait->device, wait->queue);
    return owed;
}

static VkResult ask_driver(const struct wait *wait, uint64_t timeout_ns)
{
    const union pt_commands *vk = wait->device->vk;
    VkDevice device = wait->device->handle;
    return wait->fences
               ? vk->WaitForFences(device, wait->count, wait->fences, !wait->for_any, timeout_ns)
           : wait->timelines ? vk->WaitSemaphores(device, wait->timelines, timeout_ns)
           : wait->queue     ? vk->QueueWaitIdle(wait->queue->handle)
                             : vk->DeviceWaitIdle(device);
}

/* No thread may wait in the driver for a fence while we submit it, so a wait for any of several
 * leaves out those that we owe. `others` has room for all. */
static struct wait without_owed_fences(struct wait wait, VkFence *others)
{
    const uint32_t count = wait.count;
    wait.count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!pt_pending_owes_fence(pt_holder_pending(), wait.device, wait.fences[i]))
            others[wait.count++] = wait.fences[i];
    wait.fences = others;
    return wait;
}

static VkResult wait_for(const struct wait *wait, uint64_t timeout_ns)
{
    const uint64_t start_ns = pt_now_ns();
    for (;;) {
        const uint64_t left_ns = timeout_ns - PT_MIN(timeout_ns, pt_now_ns() - start_ns);
        const uint64_t slice_ns = PT_MIN(left_ns, SLICE_MS * PT_MS);
        pt_holder_lock();
        const uint32_t owed = count_owed(wait);
        const bool is_stuck = wait->for_any ? owed == wait->count : owed > 0;
        const bool has_closed = is_stuck && pt_holder_demand(timeout_ns < LONGEST_POLL_MS * PT_MS);
        if (is_stuck && !has_closed && slice_ns)
            pt_holder_sleep(slice_ns);
        VkFence *others =
            !is_stuck && owed && wait->fences ? calloc(wait->count, sizeof(VkFence)) : NULL;
        const struct wait rest = others ? without_owed_fences(*wait, others) : *wait;
        pt_holder_unlock();
        const VkResult result = is_stuck ? VK_TIMEOUT : ask_driver(&rest, slice_ns);
        free(others);
        if (result != VK_TIMEOUT || (left_ns == 0 && !has_closed))
            return result;
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL WaitForFences(VkDevice device, uint32_t count,
                                                    const VkFence *fences, VkBool32 for_all,
                                                    uint64_t timeout_ns)
{
    return wait_for(
        &(struct wait){pt_device_of(device), .fences = fences, .count = count, !for_all},
        timeout_ns);
}

static VKAPI_ATTR VkResult VKAPI_CALL WaitSemaphores(VkDevice device,
                                                     const VkSemaphoreWaitInfo *info,
                                                     uint64_t timeout_ns)
{
    return wait_for(&(struct wait){pt_device_of(device), .timelines = info, info->semaphoreCount,
                                   info->flags & VK_SEMAPHORE_WAIT_ANY_BIT},
                    timeout_ns);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueWaitIdle(VkQueue queue)
{
    return wait_for(&(struct wait){pt_device_of(queue), pt_queue_of(queue), .count = 1},
                    UINT64_MAX);
}

static VKAPI_ATTR VkResult VKAPI_CALL DeviceWaitIdle(VkDevice device)
{
    return wait_for(&(struct wait){pt_device_of(device), .count = 1}, UINT64_MAX);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetFenceStatus(VkDevice handle, VkFence fence)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    pt_holder_lock();
    const bool is_owed =
        pt_pending_owes_fence(pt_holder_pending(), device, fence) && !pt_holder_demand(true);
    pt_holder_unlock();
    return is_owed ? VK_NOT_READY : device->vk->GetFenceStatus(handle, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetSemaphoreCounterValue(VkDevice handle,
                                                               VkSemaphore semaphore, uint64_t *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    pt_holder_lock();
    const struct pt_semaphore *known = pt_semaphore_of(device, semaphore);
    /* The replayer asks only once, and goes on as if it had seen what the app saw. */
    if (known && !pt_holder_is_measuring() &&
        pt_batches_owe_value(&pt_holder_pending()->deferred, device, semaphore,
                             known->promised + 1))
        pt_holder_demand(!pt_setup_is_replay());
    pt_holder_unlock();
    return device->vk->GetSemaphoreCounterValue(handle, semaphore, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL SignalSemaphore(VkDevice handle,
                                                      const VkSemaphoreSignalInfo *info)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    pt_holder_enter();
    pt_pending_promise(pt_holder_pending(), device, info->semaphore, info->value);
    pt_holder_begin_call();
    const VkResult result = device->vk->SignalSemaphore(handle, info);
    pt_holder_end_call();
    return result;
}

/* Loops set and reset events, so these wait until the measuring is over. */
static VKAPI_ATTR VkResult VKAPI_CALL GetEventStatus(VkDevice handle, VkEvent event)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    pt_holder_enter();
    if (pt_pending_owes_event(pt_holder_pending(), device, event))
        pt_holder_demand(true);
    pt_holder_begin_call();
    const VkResult result = device->vk->GetEventStatus(handle, event);
    pt_holder_end_call();
    return result;
}

static void mark_unavailable(const VkQueryPoolCreateInfo *pool, const bool *owed, uint32_t count,
                             char *data, VkDeviceSize stride, VkQueryResultFlags flags)
{
    const size_t size = flags & VK_QUERY_RESULT_64_BIT ? sizeof(uint64_t) : sizeof(uint32_t);
    const size_t values = pool->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS
                              ? (size_t)__builtin_popcount(pool->pipelineStatistics)
                          : pool->queryType == VK_QUERY_TYPE_TRANSFORM_FEEDBACK_STREAM_EXT ? 2
                                                                                           : 1;
    for (uint32_t i = 0; flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT && i < count; i++)
        if (owed[i])
            memset(data + i * stride + values * size, 0, size);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetQueryPoolResults(VkDevice handle, VkQueryPool pool,
                                                          uint32_t first, uint32_t count,
                                                          size_t size, void *data,
                                                          VkDeviceSize stride,
                                                          VkQueryResultFlags flags)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const struct pt_query_pool *known = pt_query_pool_of(device, pool);
    const bool waits = flags & VK_QUERY_RESULT_WAIT_BIT;
    bool *owed = calloc((size_t)count + 1, sizeof *owed), is_owed = false;
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    for (bool is_final = !owed; !is_final;) {
        pt_holder_enter();
        is_owed = pt_pending_owes_queries(pt_holder_pending(), device, pool, first, count, owed);
        const bool has_closed = is_owed && pt_holder_demand(!waits);
        if (is_owed && waits && !has_closed)
            pt_holder_sleep(SLICE_MS * PT_MS);
        const uint64_t measured_ns = pt_holder_measured_ns();
        pt_holder_unlock();
        if (is_owed && (waits || has_closed))
            continue;
        result =
            device->vk->GetQueryPoolResults(handle, pool, first, count, size, data, stride, flags);
        /* A thread that was waiting in there must not learn of the first execution yet. */
        pt_holder_enter();
        is_final = pt_holder_measured_ns() == measured_ns;
        pt_holder_unlock();
    }
    /* The driver may still have the results of their last use. */
    if (is_owed && known && result >= 0) {
        mark_unavailable(&known->info, owed, count, data, stride, flags);
        result = VK_NOT_READY;
    }
    free(owed);
    return result;
}

/* A sync file can be had only of a signal that is in the driver. */
static const union pt_commands *before_export(VkDevice device)
{
    pt_holder_enter();
    pt_holder_close_segment();
    pt_holder_unlock();
    return pt_device_of(device)->vk;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetSemaphoreFdKHR(VkDevice device,
                                                        const VkSemaphoreGetFdInfoKHR *info,
                                                        int *out)
{
    return before_export(device)->GetSemaphoreFdKHR(device, info, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetFenceFdKHR(VkDevice device,
                                                    const VkFenceGetFdInfoKHR *info, int *out)
{
    return before_export(device)->GetFenceFdKHR(device, info, out);
}

const struct pt_hook pt_hiding_hooks[] = {
    PT_HOOK(WaitForFences),     PT_HOOK(WaitSemaphores), PT_HOOK(QueueWaitIdle),
    PT_HOOK(DeviceWaitIdle),    PT_HOOK(GetFenceStatus), PT_HOOK(GetSemaphoreCounterValue),
    PT_HOOK(SignalSemaphore),   PT_HOOK(GetEventStatus), PT_HOOK(GetQueryPoolResults),
    PT_HOOK(GetSemaphoreFdKHR), PT_HOOK(GetFenceFdKHR),  {0},
};
