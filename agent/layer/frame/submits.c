#include "agent/layer/frame/submits.h"

#include "agent/layer/frame/capture_layer.h"
#include "agent/layer/frame/holder.h"
#include "agent/layer/frame/schedule.h"

/* One of the two lists is given, unless the count is 0. */
struct call {
    struct pt_vk_queue *queue;
    uint32_t count;
    const VkSubmitInfo *infos;
    const VkSubmitInfo2 *infos2;
    VkFence fence;
};

/* Empty if the call has nothing in it, or memory ran out. */
static pt_batches copy_call(const struct call *call)
{
    static atomic_uint calls;
    const uint32_t serial = ++calls, count = call->count ? call->count : call->fence != 0;
    pt_batches batches = {0};
    bool ok = PT_RESERVE(&batches, count);
    for (uint32_t i = 0; ok && i < count; i++) {
        struct pt_batch *batch =
            pt_batch_new(call->queue, call->count && call->infos ? &call->infos[i] : NULL,
                         call->count && call->infos2 ? &call->infos2[i] : NULL);
        ok = batch;
        if (ok) {
            batch->call = serial;
            batch->fence = i + 1 == count ? call->fence : VK_NULL_HANDLE;
            batches.items[batches.count++] = batch;
        }
    }
    while (!PT_TRACKED(ok) && batches.count)
        pt_batch_free(batches.items[--batches.count]);
    return batches;
}

/* False if they have to go to the driver now. */
static bool defer(const pt_batches *batches)
{
    char text[256];
    const char *obstacle = NULL;
    bool is_watched = false;
    PT_EACH (batch, batches) {
        obstacle = obstacle ? obstacle : pt_batch_obstacle(*batch, text, sizeof text);
        is_watched = is_watched || pt_batch_is_watched_outside(*batch);
        pt_schedule_note_batch(*batch);
    }
    if (obstacle || batches->count == 0) {
        pt_holder_empty();
        PT_EACH (batch, batches)
            pt_frame_leave_out(pt_holder_frame(), *batch, obstacle);
        return false;
    }
    PT_EACH (batch, batches)
        pt_holder_defer(*batch);
    if (is_watched)
        pt_holder_close_segment();
    return true;
}

static VkResult submit(struct call call)
{
    const struct pt_vk_device *device = call.queue->device;
    const bool is_the_apps = !pt_capture_layer_submits(), is_empty = !call.count && !call.fence;
    pt_batches batches = device->objects ? copy_call(&call) : (pt_batches){0};
    VkResult result = VK_SUCCESS;
    pt_holder_enter();
    if (is_the_apps)
        pt_schedule_before_submit(device, is_empty);
    const bool is_collected = is_the_apps && pt_holder_frame();
    if (!is_collected || !(is_empty || defer(&batches))) {
        PT_EACH (batch, &batches)
            pt_pending_pass(pt_holder_pending(), *batch);
        pt_holder_begin_call();
        result =
            call.infos2
                ? device->vk->QueueSubmit2(call.queue->handle, call.count, call.infos2, call.fence)
                : device->vk->QueueSubmit(call.queue->handle, call.count, call.infos, call.fence);
        pt_holder_end_call();
        if (is_collected)
            pt_holder_enter();
    }
    if (is_collected) {
        pt_schedule_after_submit(device);
        pt_holder_unlock();
    }
    PT_VEC_FREE(&batches);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *infos, VkFence fence)
{
    return submit((struct call){pt_queue_of(queue), count, infos, NULL, fence});
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit2(VkQueue queue, uint32_t count,
                                                   const VkSubmitInfo2 *infos, VkFence fence)
{
    return submit((struct call){pt_queue_of(queue), count, NULL, infos, fence});
}

static VKAPI_ATTR VkResult VKAPI_CALL QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    const struct pt_vk_device *device = pt_device_of(queue);
    pt_holder_enter();
    pt_schedule_present(device, info);
    pt_holder_begin_call();
    const VkResult result = device->vk->QueuePresentKHR(queue, info);
    pt_holder_end_call();
    return result;
}

/* It may unbind memory that the deferred batches use. */
static VKAPI_ATTR VkResult VKAPI_CALL QueueBindSparse(VkQueue handle, uint32_t count,
                                                      const VkBindSparseInfo *infos, VkFence fence)
{
    struct pt_vk_queue *queue = pt_queue_of(handle);
    pt_holder_enter();
    pt_holder_empty();
    for (const VkBindSparseInfo *info = infos; queue->device->objects && info < infos + count;
         info++) {
        const VkSubmitInfo like = {.pNext = info->pNext,
                                   .waitSemaphoreCount = info->waitSemaphoreCount,
                                   .pWaitSemaphores = info->pWaitSemaphores,
                                   .signalSemaphoreCount = info->signalSemaphoreCount,
                                   .pSignalSemaphores = info->pSignalSemaphores};
        struct pt_batch *batch = pt_batch_new(queue, &like, NULL);
        if (PT_TRACKED(batch))
            pt_pending_pass(pt_holder_pending(), batch);
    }
    pt_holder_begin_call();
    const VkResult result = queue->device->vk->QueueBindSparse(handle, count, infos, fence);
    pt_holder_end_call();
    return result;
}

const struct pt_hook pt_submit_hooks[] = {PT_HOOK(QueueSubmit),
                                          PT_HOOK(QueueSubmit2),
                                          PT_HOOK(QueuePresentKHR),
                                          PT_HOOK(QueueBindSparse),
                                          {0}};
