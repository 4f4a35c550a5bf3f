#include "agent/layer/log/batch.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/copies.h"
#include "agent/layer/log/command_buffer.h"

/* An array of the first version may be missing, or shorter than the list that it goes with. */
#define AT(array, count, index) ((array) && (index) < (count) ? (array)[index] : 0)

static VkSemaphoreSubmitInfo semaphore_info(VkSemaphore semaphore, uint64_t value,
                                            VkPipelineStageFlags2 stages, uint32_t device)
{
    return (VkSemaphoreSubmitInfo){
        VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO, NULL, semaphore, value, stages, device};
}

static void raise_version(struct pt_batch *batch, const VkSubmitInfo *from)
{
    static const VkStructureType absorbed[] = {VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                               VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO,
                                               VK_STRUCTURE_TYPE_PROTECTED_SUBMIT_INFO, 0};
    static const VkTimelineSemaphoreSubmitInfo no_values;
    static const VkDeviceGroupSubmitInfo no_group;
    struct pt_arena *arena = &batch->arena;
    const VkTimelineSemaphoreSubmitInfo *values = pt_chain_find(from->pNext, absorbed[0]);
    const VkDeviceGroupSubmitInfo *group = pt_chain_find(from->pNext, absorbed[1]);
    const VkProtectedSubmitInfo *protection = pt_chain_find(from->pNext, absorbed[2]);
    batch->has_values = values;
    batch->has_group = group;
    values = values ? values : &no_values;
    group = group ? group : &no_group;

    VkSemaphoreSubmitInfo *waits = pt_arena_take(
        arena, (from->waitSemaphoreCount + from->signalSemaphoreCount + 1) * sizeof *waits);
    VkCommandBufferSubmitInfo *buffers =
        pt_arena_take(arena, (from->commandBufferCount + 1) * sizeof *buffers);
    if (!waits || !buffers)
        return;
    VkSemaphoreSubmitInfo *signals = waits + from->waitSemaphoreCount;
    for (uint32_t i = 0; i < from->waitSemaphoreCount; i++)
        waits[i] =
            semaphore_info(from->pWaitSemaphores[i],
                           AT(values->pWaitSemaphoreValues, values->waitSemaphoreValueCount, i),
                           AT(from->pWaitDstStageMask, from->waitSemaphoreCount, i),
                           AT(group->pWaitSemaphoreDeviceIndices, group->waitSemaphoreCount, i));
    for (uint32_t i = 0; i < from->commandBufferCount; i++)
        buffers[i] = (VkCommandBufferSubmitInfo){
            VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, from->pCommandBuffers[i],
            AT(group->pCommandBufferDeviceMasks, group->commandBufferCount, i)};
    for (uint32_t i = 0; i < from->signalSemaphoreCount; i++)
        signals[i] = semaphore_info(
            from->pSignalSemaphores[i],
            AT(values->pSignalSemaphoreValues, values->signalSemaphoreValueCount, i),
            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
            AT(group->pSignalSemaphoreDeviceIndices, group->signalSemaphoreCount, i));
    arena->omitted = absorbed;
    batch->info =
        (VkSubmitInfo2){VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                        pt_copy_chain(arena, from->pNext),
                        protection && protection->protectedSubmit ? VK_SUBMIT_PROTECTED_BIT : 0,
                        from->waitSemaphoreCount,
                        waits,
                        from->commandBufferCount,
                        buffers,
                        from->signalSemaphoreCount,
                        signals};
}

static void hold_logs(struct pt_batch *batch)
{
    VkSubmitInfo2 *info = &batch->info;
    VkCommandBufferSubmitInfo *buffers = (VkCommandBufferSubmitInfo *)info->pCommandBufferInfos;
    const uint32_t given = batch->arena.is_broken ? 0 : info->commandBufferInfoCount;
    batch->logs = pt_arena_take(&batch->arena, (given + 1) * sizeof(struct pt_command_log *));
    info->commandBufferInfoCount = 0;
    for (uint32_t i = 0; batch->logs && i < given; i++) {
        const struct pt_command_buffer *buffer = pt_command_buffer_find(buffers[i].commandBuffer);
        if (!buffer) /* the replayer has warned of a handle that it could not map */
            continue;
        if (buffers[i].pNext) /* its semaphores would be signalled in each loop */
            pt_arena_refuse(&batch->arena, buffers[i].pNext, "VkCommandBufferSubmitInfo.pNext");
        batch->logs[info->commandBufferInfoCount] = pt_log_hold(buffer->log);
        buffers[info->commandBufferInfoCount++] = buffers[i];
    }
}

struct pt_batch *pt_batch_new(struct pt_vk_queue *queue, const VkSubmitInfo *info,
                              const VkSubmitInfo2 *info2)
{
    struct pt_batch *batch = malloc(sizeof *batch);
    if (!batch)
        return NULL;
    *batch = (struct pt_batch){.queue = queue,
                               .is_second_version = info2,
                               .info.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                               .queue_labels = pt_queue_labels(queue)};
    if (info2) {
        batch->info = *info2;
        pt_own_VkSubmitInfo2(&batch->arena, &batch->info);
    } else if (info) {
        raise_version(batch, info);
    }
    hold_logs(batch);
    if (!batch->arena.is_broken)
        return batch;
    pt_batch_free(batch);
    return NULL;
}

void pt_batch_free(struct pt_batch *batch)
{
    if (!batch)
        return;
    for (uint32_t i = 0; i < batch->info.commandBufferInfoCount; i++)
        pt_log_release(batch->logs[i]);
    pt_region_release(batch->queue_labels);
    pt_arena_free(&batch->arena);
    free(batch);
}

void pt_batch_effects(const struct pt_batch *batch, struct pt_region **labels,
                      pt_effect_visitor *visit, void *context)
{
    struct pt_log_walk walk = {.device = batch->queue->device, .labels = labels};
    for (uint32_t i = 0; i < batch->info.commandBufferInfoCount; i++)
        pt_log_walk_effects(&walk, batch->logs[i], visit, context);
    pt_log_walk_finish(&walk);
}

/* Gives an array of one member of each of some structs. */
#define COLUMN(arena, type, structs, count, member)                                                \
    __extension__({                                                                                \
        __typeof__(type) *column = pt_arena_take(arena, ((count) + 1) * sizeof(type));             \
        for (uint32_t at = 0; column && at < (count); at++)                                        \
            column[at] = (type)(structs)[at].member;                                               \
        column;                                                                                    \
    })

static VkSubmitInfo lower_version(struct pt_arena *arena, const struct pt_batch *batch,
                                  const VkSubmitInfo2 *from)
{
    const uint32_t waits = from->waitSemaphoreInfoCount, buffers = from->commandBufferInfoCount,
                   signals = from->signalSemaphoreInfoCount;
    const void *chain = from->pNext;
    if (batch->has_values) {
        const VkTimelineSemaphoreSubmitInfo values = {
            VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
            chain,
            waits,
            COLUMN(arena, uint64_t, from->pWaitSemaphoreInfos, waits, value),
            signals,
            COLUMN(arena, uint64_t, from->pSignalSemaphoreInfos, signals, value)};
        chain = pt_arena_copy(arena, &values, sizeof values);
    }
    if (batch->has_group) {
        const VkDeviceGroupSubmitInfo group = {
            VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO,
            chain,
            waits,
            COLUMN(arena, uint32_t, from->pWaitSemaphoreInfos, waits, deviceIndex),
            buffers,
            COLUMN(arena, uint32_t, from->pCommandBufferInfos, buffers, deviceMask),
            signals,
            COLUMN(arena, uint32_t, from->pSignalSemaphoreInfos, signals, deviceIndex)};
        chain = pt_arena_copy(arena, &group, sizeof group);
    }
    return (VkSubmitInfo){
        VK_STRUCTURE_TYPE_SUBMIT_INFO,
        chain,
        waits,
        COLUMN(arena, VkSemaphore, from->pWaitSemaphoreInfos, waits, semaphore),
        COLUMN(arena, VkPipelineStageFlags, from->pWaitSemaphoreInfos, waits, stageMask),
        buffers,
        COLUMN(arena, VkCommandBuffer, from->pCommandBufferInfos, buffers, commandBuffer),
        signals,
        COLUMN(arena, VkSemaphore, from->pSignalSemaphoreInfos, signals, semaphore)};
}

VkResult pt_batches_submit(struct pt_batch *const *batches, const VkSubmitInfo2 *infos,
                           uint32_t count, VkFence fence)
{
    const struct pt_vk_queue *queue = (*batches)->queue;
    if ((*batches)->is_second_version)
        return queue->device->vk->QueueSubmit2(queue->handle, count, infos, fence);
    struct pt_arena arena = {0};
    VkSubmitInfo *lowered = pt_arena_take(&arena, count * sizeof *lowered);
    for (uint32_t i = 0; lowered && i < count; i++)
        lowered[i] = lower_version(&arena, batches[i], &infos[i]);
    const VkResult result =
        arena.is_broken ? VK_ERROR_OUT_OF_HOST_MEMORY
                        : queue->device->vk->QueueSubmit(queue->handle, count, lowered, fence);
    pt_arena_free(&arena);
    return result;
}
