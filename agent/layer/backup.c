#include "agent/layer/backup.h"

VkCommandBuffer pt_backup_begin(struct pt_queue *queue)
{
    VkCommandBuffer commands = pt_own_begin(queue->device, queue->family);
    if (commands)
        pt_own_barrier(queue->device, commands);
    return commands;
}

static bool end(const struct pt_device *device, VkCommandBuffer commands)
{
    VkMemoryBarrier to_all = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT |
                                               VK_ACCESS_MEMORY_WRITE_BIT |
                                               VK_ACCESS_HOST_READ_BIT};
    device->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT,
                                  0, 1, &to_all, 0, NULL, 0, NULL);
    return PT_SUCCEEDS(device->vk.EndCommandBuffer(commands));
}

bool pt_backup_run(struct pt_queue *queue, VkCommandBuffer commands)
{
    bool ok = end(queue->device, commands) && pt_own_submit(queue, commands, 0) &&
              PT_SUCCEEDS(queue->device->vk.QueueWaitIdle(queue->handle));
    pt_own_free(queue->device, queue->family, commands);
    return ok;
}

/* The replayer waits in this call, so whatever changes meanwhile is the batch's doing. What the
 * host writes between a segment's batches must not be put back. */
VkResult pt_backup_submit(struct pt_backup *backup, const struct pt_batch *batch)
{
    struct pt_queue *queue = batch->queue;
    struct pt_buffer_watch watch = {0};
    VkCommandBuffer commands = pt_own_drain(queue->device) ? pt_backup_begin(queue) : NULL;
    bool ok = commands;
    if (ok) {
        pt_keep_images(backup, batch, commands);
        pt_watch_buffers(&watch, queue->device);
        pt_copy_watched(&watch, queue->device, false, commands);
        ok = pt_backup_run(queue, commands);
    }
    VkResult result = pt_batch_submit(batch, 1, 0);
    if (ok && result == VK_SUCCESS && (commands = pt_backup_begin(queue))) {
        pt_copy_watched(&watch, queue->device, true, commands);
        pt_backup_run(queue, commands);
    }
    pt_keep_buffers(backup, &watch, queue);
    pt_layer_pulse();
    return result;
}

/* The buffer that puts back what that queue wrote. NULL on failure. */
static VkCommandBuffer commands_for(struct pt_backup *backup, struct pt_queue *queue)
{
    PT_EACH (step, &backup->steps)
        if (step->queue == queue)
            return step->commands;
    VkCommandBuffer commands = pt_backup_begin(queue);
    return commands && PT_ALLOCATED(
                           PT_APPEND(&backup->steps, (struct pt_putting_back){queue, commands}))
               ? commands
               : NULL;
}

bool pt_backup_prepare(struct pt_backup *backup, uint32_t serial)
{
    VkCommandBuffer commands;
    PT_EACH (slot, &backup->images) {
        const struct pt_kept_image *kept = slot->value;
        if (kept && kept->twin && (commands = commands_for(backup, kept->queue)))
            pt_put_back_image(kept, serial, commands);
    }
    PT_EACH (slot, &backup->buffers) {
        struct pt_kept_buffer *kept = slot->value;
        if (kept && (commands = commands_for(backup, kept->queue)) &&
            !pt_put_back_buffer(kept, commands))
            return false;
    }
    PT_EACH (step, &backup->steps)
        end(step->queue->device, step->commands);
    return !pt_layer_stopped();
}

bool pt_backup_restore(const struct pt_backup *backup)
{
    PT_EACH (step, &backup->steps)
        if (!pt_own_submit(step->queue, step->commands, 0) ||
            !PT_SUCCEEDS(step->queue->device->vk.QueueWaitIdle(step->queue->handle)))
            return false;
    return true;
}

void pt_backup_free(struct pt_backup *backup)
{
    PT_EACH (step, &backup->steps)
        pt_own_free(step->queue->device, step->queue->family, step->commands);
    PT_VEC_FREE(&backup->steps);
    pt_map_free(&backup->images, pt_kept_image_free);
    pt_map_free(&backup->buffers, pt_kept_buffer_free);
}
