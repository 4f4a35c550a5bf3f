/* Hooks that turn a submit into batches for the frame. */
#include "agent/layer/frame.h"

struct call {
    struct pt_batch batch; /* in the making */
    uint32_t batch_serial;
    VkResult result;
};

static uint32_t new_serial(void)
{
    static uint32_t serials;
    return ++serials;
}

static struct call begin_call(struct pt_queue *queue)
{
    return (struct call){.batch = {.queue = queue, .call = new_serial()},
                         .batch_serial = new_serial()};
}

static void end_batch(struct call *call)
{
    struct pt_batch next = {.queue = call->batch.queue, .call = call->batch.call};
    if (call->result == VK_SUCCESS)
        call->result = pt_frame_submit(&call->batch);
    else
        pt_batch_free(&call->batch);
    call->batch = next;
    call->batch_serial = new_serial();
}

static void need(struct call *call, bool allocated)
{
    if (!allocated)
        call->result = VK_ERROR_OUT_OF_HOST_MEMORY;
}

/* A buffer that runs again starts a new batch, so that its queries can be reset in between. */
static void add_buffer(struct call *call, VkCommandBuffer buffer)
{
    struct pt_recording *recording = pt_recording_of(buffer);
    if (!recording) /* the replayer has warned of a handle that it could not map */
        return;
    if (pt_recording_ran_in(recording, PT_SCOPE_BATCH, call->batch_serial)) {
        if (call->batch.recordings.count && (*PT_LAST(&call->batch.recordings))->suspended)
            pt_layer_fail("a command buffer runs twice within one suspended render pass");
        else
            end_batch(call);
    }
    pt_recording_run_in(recording, PT_SCOPE_BATCH, call->batch_serial);
    need(call, PT_APPEND(&call->batch.recordings, recording));
}

static void add_batch(struct call *call, const VkSubmitInfo *info)
{
    const VkTimelineSemaphoreSubmitInfo none = {0};
    const VkTimelineSemaphoreSubmitInfo *values =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
    values = values ? values : &none;
    for (uint32_t i = 0; i < info->waitSemaphoreCount; i++)
        need(call, pt_semaphores_add(
                       &call->batch.waits, info->pWaitSemaphores[i],
                       i < values->waitSemaphoreValueCount ? values->pWaitSemaphoreValues[i] : 0));
    for (uint32_t i = 0; i < info->commandBufferCount; i++)
        add_buffer(call, info->pCommandBuffers[i]);
    for (uint32_t i = 0; i < info->signalSemaphoreCount; i++)
        need(call, pt_semaphores_add(&call->batch.signals, info->pSignalSemaphores[i],
                                     i < values->signalSemaphoreValueCount
                                         ? values->pSignalSemaphoreValues[i]
                                         : 0));
}

static void add_batch2(struct call *call, const VkSubmitInfo2 *info)
{
    for (uint32_t i = 0; i < info->waitSemaphoreInfoCount; i++)
        need(call, pt_semaphores_add(&call->batch.waits, info->pWaitSemaphoreInfos[i].semaphore,
                                     info->pWaitSemaphoreInfos[i].value));
    for (uint32_t i = 0; i < info->commandBufferInfoCount; i++)
        add_buffer(call, info->pCommandBufferInfos[i].commandBuffer);
    for (uint32_t i = 0; i < info->signalSemaphoreInfoCount; i++)
        need(call, pt_semaphores_add(&call->batch.signals, info->pSignalSemaphoreInfos[i].semaphore,
                                     info->pSignalSemaphoreInfos[i].value));
}

/* One of `infos` and `infos2` is given, unless the count is 0. */
static VkResult submit(VkQueue handle, uint32_t count, const VkSubmitInfo *infos,
                       const VkSubmitInfo2 *infos2, VkFence fence)
{
    PT_LOCKED;
    struct pt_queue *queue = pt_queue_of(handle);
    if (!queue) {
        pt_layer_fail("the app submits to a protected queue, which allows no queries");
        return VK_ERROR_DEVICE_LOST;
    }
    pt_frame_note_submit(queue, count == 0 && !fence);
    struct call call = begin_call(queue);
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0)
            end_batch(&call);
        if (infos)
            add_batch(&call, &infos[i]);
        else if (infos2)
            add_batch2(&call, &infos2[i]);
    }
    call.batch.fence = fence;
    if (count > 0 || fence)
        end_batch(&call);
    return call.result;
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *infos, VkFence fence)
{
    return submit(queue, count, infos, NULL, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit2(VkQueue queue, uint32_t count,
                                                   const VkSubmitInfo2 *infos, VkFence fence)
{
    return submit(queue, count, NULL, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueBindSparse(VkQueue queue, uint32_t count,
                                                      const VkBindSparseInfo *infos, VkFence fence)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(queue);
    /* It may unbind memory that the segment uses. */
    pt_frame_close_segment();
    VkResult result = device->vk.QueueBindSparse(queue, count, infos, fence);
    for (uint32_t i = 0; i < count; i++) {
        const VkTimelineSemaphoreSubmitInfo *values =
            pt_chain_find(infos[i].pNext, VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO);
        for (uint32_t s = 0; values && s < values->signalSemaphoreValueCount; s++)
            pt_frame_promise(device, infos[i].pSignalSemaphores[s],
                             values->pSignalSemaphoreValues[s]);
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL SignalSemaphore(VkDevice handle,
                                                      const VkSemaphoreSignalInfo *info)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkResult result = device->vk.SignalSemaphore(handle, info);
    pt_frame_promise(device, info->semaphore, info->value);
    return result;
}

const struct pt_hook pt_submit_hooks[] = {PT_HOOK(QueueSubmit),
                                          PT_HOOK(QueueSubmit2),
                                          PT_HOOK(QueueBindSparse),
                                          PT_HOOK(SignalSemaphore),
                                          {0}};
