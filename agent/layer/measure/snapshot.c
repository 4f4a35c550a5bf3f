#include "agent/layer/measure/snapshot.h"

#include "agent/layer/measure/snapshot_buffers.h"
#include "agent/layer/measure/snapshot_images.h"

/* For each moment: an eighth of the largest heap, within bounds. */
static VkDeviceSize budget_of(const struct pt_vk_device *device)
{
    VkPhysicalDeviceMemoryProperties memory;
    VkDeviceSize largest = 0;
    device->instance->driver->GetPhysicalDeviceMemoryProperties(device->physical, &memory);
    for (uint32_t i = 0; i < memory.memoryHeapCount; i++)
        if (memory.memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)
            largest = PT_MAX(largest, memory.memoryHeaps[i].size);
    return PT_MIN(PT_MAX(largest / 8, (VkDeviceSize)512 << 20), (VkDeviceSize)2 << 30);
}

void pt_snapshot_begin(struct pt_snapshot *snapshot, const struct pt_vk_queue *queue)
{
    *snapshot = (struct pt_snapshot){queue, .budget = budget_of(queue->device)};
}

bool pt_snapshot_plan(struct pt_snapshot *snapshot, const struct pt_vk_queue *queue,
                      const struct pt_state_restore *changes)
{
    pt_snapshot_begin(snapshot, queue);
    return pt_snapshot_plan_images(snapshot, changes) &&
           pt_snapshot_plan_buffers(snapshot, changes);
}

bool pt_snapshot_take(const struct pt_snapshot *snapshot, enum pt_moment moment)
{
    VkCommandBuffer commands = pt_internal_begin(snapshot->queue);
    if (!commands)
        return false;
    pt_internal_barrier(snapshot->queue->device, commands);
    pt_snapshot_read_buffers(snapshot, &snapshot->copies[moment], commands);
    const bool ok = pt_snapshot_copy_images(snapshot, moment, false, commands);
    pt_internal_barrier(snapshot->queue->device, commands);
    return pt_internal_run(snapshot->queue, commands) && ok;
}

bool pt_snapshot_restore(const struct pt_snapshot *snapshot, enum pt_moment moment,
                         enum pt_restore_scope scope)
{
    const struct pt_vk_device *device = snapshot->queue->device;
    bool has_work = scope > PT_RESTORE_DRIFTING;
    PT_EACH (kept, &snapshot->buffers)
        has_work |= kept->scope <= scope && kept->regions.count;
    VkCommandBuffer commands = has_work ? pt_internal_begin(snapshot->queue) : NULL;
    if (!commands)
        return !has_work;
    pt_internal_barrier(device, commands);
    PT_EACH (kept, &snapshot->buffers)
        if (kept->scope <= scope && kept->regions.count)
            device->vk->CmdCopyBuffer(commands, snapshot->copies[moment].handle, kept->handle,
                                      (uint32_t)kept->regions.count, kept->regions.items);
    /* The images come last, since a buffer may share their memory. */
    pt_internal_barrier(device, commands);
    const bool ok =
        scope == PT_RESTORE_DRIFTING || pt_snapshot_copy_images(snapshot, moment, true, commands);
    pt_internal_barrier(device, commands);
    pt_internal_barrier_to_host(device, commands);
    return pt_internal_run(snapshot->queue, commands) && ok;
}

void pt_snapshot_free(struct pt_snapshot *snapshot)
{
    if (!snapshot->queue)
        return;
    pt_snapshot_free_images(snapshot);
    pt_snapshot_free_buffers(snapshot);
}
