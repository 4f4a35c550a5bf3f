#include "agent/layer/batch.h"

#include "agent/layer/queries.h"

bool pt_semaphores_add(struct pt_semaphores *list, VkSemaphore handle, uint64_t value)
{
    return PT_ALLOCATED(PT_APPEND(&list->stages, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT) &&
                        PT_APPEND(&list->values, value) && PT_APPEND(&list->handles, handle));
}

static void free_semaphores(struct pt_semaphores *list)
{
    PT_VEC_FREE(&list->handles);
    PT_VEC_FREE(&list->values);
    PT_VEC_FREE(&list->stages);
}

void pt_batch_drop_signals(struct pt_batch *batch)
{
    free_semaphores(&batch->waits);
    free_semaphores(&batch->signals);
    batch->fence = VK_NULL_HANDLE;
}

void pt_batch_free(struct pt_batch *batch)
{
    pt_batch_drop_signals(batch);
    PT_VEC_FREE(&batch->recordings);
}

bool pt_batch_reset_queries(const struct pt_batch *batch)
{
    PT_EACH (recording, &batch->recordings)
        if (!pt_queries_reset(*recording, batch->queue))
            return false;
    return true;
}

static bool has_timeline(const struct pt_device *device, const struct pt_semaphores *list)
{
    PT_EACH (handle, &list->handles)
        if (pt_map_get(&device->timelines, PT_KEY(*handle)))
            return true;
    return false;
}

struct extras {
    VkTimelineSemaphoreSubmitInfo values;
    VkPerformanceQuerySubmitInfoKHR counters;
};

static VkSubmitInfo describe(const struct pt_batch *batch, uint32_t pass, struct extras *extras,
                             VkCommandBuffer *buffers)
{
    const struct pt_semaphores *waits = &batch->waits, *signals = &batch->signals;
    const struct pt_device *device = batch->queue->device;
    for (size_t i = 0; i < batch->recordings.count; i++)
        buffers[i] = batch->recordings.items[i]->handle;
    extras->counters = (VkPerformanceQuerySubmitInfoKHR){
        .sType = VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR, .counterPassIndex = pass};
    extras->values = (VkTimelineSemaphoreSubmitInfo){
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .pNext = pass ? &extras->counters : NULL,
        .waitSemaphoreValueCount = (uint32_t)waits->handles.count,
        .pWaitSemaphoreValues = waits->values.items,
        .signalSemaphoreValueCount = (uint32_t)signals->handles.count,
        .pSignalSemaphoreValues = signals->values.items};
    bool timelines = has_timeline(device, waits) || has_timeline(device, signals);
    return (VkSubmitInfo){.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .pNext = timelines ? &extras->values : extras->values.pNext,
                          .waitSemaphoreCount = (uint32_t)waits->handles.count,
                          .pWaitSemaphores = waits->handles.items,
                          .pWaitDstStageMask = waits->stages.items,
                          .commandBufferCount = (uint32_t)batch->recordings.count,
                          .pCommandBuffers = buffers,
                          .signalSemaphoreCount = (uint32_t)signals->handles.count,
                          .pSignalSemaphores = signals->handles.items};
}

VkResult pt_batch_submit(const struct pt_batch *batches, size_t count, uint32_t pass)
{
    size_t buffer_count = 1;
    for (size_t i = 0; i < count; i++)
        buffer_count += batches[i].recordings.count;
    VkSubmitInfo *infos = calloc(count + 1, sizeof *infos);
    struct extras *extras = calloc(count + 1, sizeof *extras);
    VkCommandBuffer *buffers = calloc(buffer_count, sizeof *buffers);
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (infos && extras && buffers) {
        for (size_t i = 0, used = 0; i < count; used += batches[i++].recordings.count)
            infos[i] = describe(&batches[i], pass, &extras[i], buffers + used);
        result = batches->queue->device->vk.QueueSubmit(batches->queue->handle, (uint32_t)count,
                                                        infos, batches[count - 1].fence);
    }
    free(infos);
    free(extras);
    free(buffers);
    return result;
}
