/* Nothing tells which bytes of which buffers a shader writes, so they are read before and after
 * each batch, and compared. */
#include "agent/layer/backup.h"
#include "agent/layer/copyable.h"
#include "agent/layer/objects.h"

#include <string.h>

#define MOST_BYTES ((VkDeviceSize)512 << 20)

static const struct pt_buffer *buffer_of(const struct pt_device *device, VkBuffer handle)
{
    return pt_map_get(&device->buffers, PT_KEY(handle));
}

static uint8_t *map(const struct pt_device *device, const struct pt_own_buffer *buffer)
{
    void *bytes = NULL;
    PT_SUCCEEDS(device->vk.MapMemory(device->handle, buffer->memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    return bytes;
}

void pt_watch_buffers(struct pt_buffer_watch *watch, const struct pt_device *device)
{
    bool left_out = false;
    for (int by_shaders = 1; by_shaders >= 0; by_shaders--) {
        PT_EACH (slot, &device->buffers) {
            const struct pt_buffer *buffer = slot->value;
            if (!buffer || !buffer->memory || buffer->by_shaders != by_shaders)
                continue;
            if (watch->bytes + buffer->size <= MOST_BYTES &&
                PT_APPEND(&watch->buffers, buffer->handle))
                watch->bytes += buffer->size;
            else
                left_out = true;
        }
    }
    if (left_out)
        pt_layer_notice(PT_NOTICE_INFO, "Only %d MB of buffers are put back between loops.",
                        (int)(MOST_BYTES >> 20));
    if (watch->bytes && !pt_own_buffer_create(device, 2 * watch->bytes,
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT, &watch->copies))
        watch->buffers.count = 0;
}

void pt_copy_watched(const struct pt_buffer_watch *watch, const struct pt_device *device,
                     bool after, VkCommandBuffer commands)
{
    VkBufferCopy region = {.dstOffset = after ? watch->bytes : 0};
    PT_EACH (handle, &watch->buffers) {
        region.size = buffer_of(device, *handle)->size;
        device->vk.CmdCopyBuffer(commands, *handle, watch->copies.handle, 1, &region);
        region.dstOffset += region.size;
    }
}

static bool keep_changes(struct pt_kept_buffer *kept, const uint8_t *before, const uint8_t *after,
                         size_t size)
{
    const size_t block = 256;
    for (size_t at = 0, end; at < size; at = end) {
        end = at + PT_MIN(block, size - at);
        if (memcmp(before + at, after + at, end - at) == 0)
            continue;
        while (before[at] == after[at])
            at++;
        for (end = at; end < size && before[end] != after[end];)
            end++;
        if (!PT_APPEND(&kept->changes, (struct pt_buffer_change){at, end - at, kept->old.count}) ||
            !pt_bytes_append(&kept->old, before + at, end - at))
            return false;
    }
    return true;
}

void pt_keep_buffers(struct pt_backup *backup, struct pt_buffer_watch *watch,
                     struct pt_queue *queue)
{
    const struct pt_device *device = queue->device;
    const uint8_t *before =
        watch->buffers.count && !pt_layer_stopped() ? map(device, &watch->copies) : NULL;
    for (size_t i = 0; before && i < watch->buffers.count; i++) {
        const struct pt_buffer *buffer = buffer_of(device, watch->buffers.items[i]);
        const uint64_t key = PT_KEY(buffer->handle);
        if (memcmp(before, before + watch->bytes, buffer->size) != 0) {
            struct pt_kept_buffer *kept = pt_map_get(&backup->buffers, key);
            if (!kept && (kept = pt_object_add(&backup->buffers, key, sizeof *kept)))
                *kept = (struct pt_kept_buffer){buffer->handle, buffer->number, .queue = queue};
            (void)PT_ALLOCATED(kept &&
                               keep_changes(kept, before, before + watch->bytes, buffer->size));
        }
        before += buffer->size;
    }
    pt_own_buffer_destroy(device, &watch->copies);
    PT_VEC_FREE(&watch->buffers);
}

/* What it holds now, with the host's writes, and with each batch's changes undone from the last. */
bool pt_put_back_buffer(struct pt_kept_buffer *kept, VkCommandBuffer commands)
{
    const struct pt_device *device = kept->queue->device;
    const struct pt_buffer *buffer = buffer_of(device, kept->buffer);
    /* It may share its memory with the one that was written, and have gone. */
    if (!buffer || buffer->number != kept->number || !buffer->memory)
        return true;
    VkDeviceSize first = buffer->size, end = 0;
    PT_EACH (change, &kept->changes) {
        first = PT_MIN(first, change->offset);
        end = PT_MAX(end, change->offset + change->size);
    }
    VkCommandBuffer reading = NULL;
    uint8_t *bytes = NULL;
    if (pt_own_buffer_create(device, end - first,
                             VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
                             &kept->start) &&
        (reading = pt_backup_begin(kept->queue))) {
        device->vk.CmdCopyBuffer(reading, kept->buffer, kept->start.handle, 1,
                                 &(VkBufferCopy){first, 0, end - first});
        bytes = pt_backup_run(kept->queue, reading) ? map(device, &kept->start) : NULL;
    }
    if (!bytes)
        return false;
    for (size_t i = kept->changes.count; i-- > 0;) {
        const struct pt_buffer_change *change = &kept->changes.items[i];
        memcpy(bytes + change->offset - first, kept->old.items + change->old, change->size);
    }
    device->vk.CmdCopyBuffer(commands, kept->start.handle, kept->buffer, 1,
                             &(VkBufferCopy){0, first, end - first});
    pt_own_barrier(device, commands); /* the next may be the same memory */
    return true;
}

void pt_kept_buffer_free(void *kept)
{
    struct pt_kept_buffer *buffer = kept;
    pt_own_buffer_destroy(buffer->queue->device, &buffer->start);
    PT_VEC_FREE(&buffer->changes);
    PT_VEC_FREE(&buffer->old);
    free(buffer);
}
