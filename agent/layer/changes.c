#include "agent/layer/changes.h"

#include "agent/layer/objects.h"
#include "agent/layer/own.h"

struct event {
    struct pt_event_use first;
    struct pt_queue *queue;
    bool reset_later;
};

static struct pt_subresource *aspects_at(struct pt_image *image, uint32_t level, uint32_t layer)
{
    return &image->parts[2 * ((size_t)level * image->layers + layer)];
}

static void change_layout(struct pt_subresource *part, uint32_t serial,
                          const struct pt_transition *change)
{
    /* From UNDEFINED says nothing of the layout that earlier commands used the image in. */
    if (part->segment != serial)
        part->before = change->from == VK_IMAGE_LAYOUT_UNDEFINED ? part->now : change->from;
    part->segment = serial;
    part->now = change->to;
}

static uint32_t range_end(uint32_t base, uint32_t count, uint32_t total)
{
    return (uint32_t)PT_MIN((uint64_t)base + count, total);
}

static void note_layout(struct pt_changes *changes, uint32_t serial, struct pt_queue *queue,
                        const struct pt_transition *change)
{
    struct pt_image *image = pt_map_get(&queue->device->images, PT_KEY(change->image));
    if (!image)
        return;
    if (changes && image->segment != serial)
        (void)PT_ALLOCATED(PT_APPEND(&changes->images, change->image));
    image->segment = serial;
    image->queue = queue;
    const VkImageSubresourceRange *range = &change->range;
    /* A view may take the slices of a 3D image for layers, but they share one layout. */
    uint32_t first_layer = image->is_3d ? 0 : range->baseArrayLayer;
    for (uint32_t level = range->baseMipLevel;
         level < range_end(range->baseMipLevel, range->levelCount, image->levels); level++) {
        for (uint32_t layer = first_layer;
             layer < range_end(first_layer, range->layerCount, image->layers); layer++) {
            struct pt_subresource *parts = aspects_at(image, level, layer);
            if (range->aspectMask != VK_IMAGE_ASPECT_STENCIL_BIT)
                change_layout(&parts[0], serial, change);
            if (range->aspectMask & VK_IMAGE_ASPECT_STENCIL_BIT)
                change_layout(&parts[1], serial, change);
        }
    }
}

static void note_event(struct pt_changes *changes, struct pt_queue *queue,
                       const struct pt_event_use *use)
{
    struct event *event = pt_map_get(&changes->events, PT_KEY(use->event));
    if (event)
        event->reset_later |= use->how == PT_EVENT_RESET;
    else if ((event = pt_object_add(&changes->events, PT_KEY(use->event), sizeof *event)))
        *event = (struct event){*use, queue, false};
}

static void note_query(struct pt_changes *changes, uint32_t serial, struct pt_queue *queue,
                       const struct pt_query_use *use)
{
    const struct pt_query *range = &use->query;
    struct pt_query_pool *pool = pt_map_get(&queue->device->query_pools, PT_KEY(range->pool));
    for (uint32_t i = range->first; pool && i < range_end(range->first, range->count, pool->count);
         i++) {
        if (use->how == PT_QUERY_WRITE && pool->queries[i].seen != serial)
            (void)PT_ALLOCATED(PT_APPEND(&changes->queries,
                                         (struct pt_written_query){{range->pool, i, 1}, queue}));
        pool->queries[i].seen = serial;
        if (use->how == PT_QUERY_WRITE)
            pool->queries[i].written = serial;
    }
}

void pt_changes_note(struct pt_changes *changes, uint32_t serial, struct pt_queue *queue,
                     const struct pt_step *step)
{
    if (step->type == PT_STEP_LAYOUT)
        note_layout(changes, serial, queue, &step->transition);
    else if (step->type == PT_STEP_EVENT && changes)
        note_event(changes, queue, &step->event);
    else if (step->type == PT_STEP_APP_QUERY && changes)
        note_query(changes, serial, queue, &step->app_query);
}

typedef PT_VEC(VkImageMemoryBarrier) image_barriers;

static bool needs_undoing(const struct pt_subresource *part, uint32_t serial)
{
    /* No barrier can lead to the last two. */
    return part->segment == serial && part->before != part->now &&
           part->before != VK_IMAGE_LAYOUT_UNDEFINED &&
           part->before != VK_IMAGE_LAYOUT_PREINITIALIZED;
}

static bool add_barriers(image_barriers *barriers, VkImage handle, struct pt_image *image,
                         uint32_t serial)
{
    const VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
    for (uint32_t i = 0; i < image->levels * image->layers; i++) {
        uint32_t level = i / image->layers, layer = i % image->layers;
        const struct pt_subresource *parts = aspects_at(image, level, layer);
        /* Without separate layouts, depth and stencil must change in one barrier. */
        bool together = needs_undoing(&parts[0], serial) && needs_undoing(&parts[1], serial) &&
                        parts[0].now == parts[1].now && parts[0].before == parts[1].before;
        VkImageAspectFlags masks[] = {together ? image->aspects : image->aspects & ~stencil,
                                      together ? 0 : image->aspects & stencil};
        for (int aspect = 0; aspect < 2; aspect++) {
            VkImageMemoryBarrier barrier = pt_own_image_barrier(
                handle, (VkImageSubresourceRange){masks[aspect], level, 1, layer, 1},
                parts[aspect].now, parts[aspect].before);
            if (masks[aspect] && needs_undoing(&parts[aspect], serial) &&
                !PT_APPEND(barriers, barrier))
                return false;
        }
    }
    return true;
}

static bool undo_layouts(const struct pt_changes *changes, uint32_t serial,
                         const struct pt_queue *queue, VkCommandBuffer commands)
{
    image_barriers barriers = {0};
    bool ok = true;
    PT_EACH (handle, &changes->images) {
        struct pt_image *image = pt_map_get(&queue->device->images, PT_KEY(*handle));
        if (image && image->queue == queue)
            ok = ok && add_barriers(&barriers, *handle, image, serial);
    }
    if (ok && barriers.count)
        queue->device->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                             VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0,
                                             NULL, (uint32_t)barriers.count, barriers.items);
    PT_VEC_FREE(&barriers);
    return PT_ALLOCATED(ok);
}

bool pt_changes_record_undo(const struct pt_changes *changes, uint32_t serial,
                            const struct pt_queue *queue, VkCommandBuffer commands)
{
    const struct pt_device_commands *vk = &queue->device->vk;
    PT_EACH (slot, &changes->events) {
        const struct event *event = slot->value;
        if (!event || event->queue != queue)
            continue;
        if (event->first.how == PT_EVENT_SET)
            vk->CmdResetEvent(commands, event->first.event, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
        else if (event->first.how == PT_EVENT_WAIT && event->reset_later)
            vk->CmdSetEvent(commands, event->first.event, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT);
    }
    PT_EACH (written, &changes->queries)
        if (written->queue == queue && pt_family_resets_queries(queue->family))
            vk->CmdResetQueryPool(commands, written->query.pool, written->query.first, 1);
    /* The last loop's writes must be visible to the next. */
    pt_own_barrier(queue->device, commands);
    return undo_layouts(changes, serial, queue, commands);
}

void pt_changes_undo_on_host(const struct pt_changes *changes)
{
    PT_EACH (slot, &changes->events) {
        const struct event *event = slot->value;
        if (event && event->first.how == PT_EVENT_WAIT_FOR_HOST)
            event->queue->device->vk.SetEvent(event->queue->device->handle, event->first.event);
    }
    PT_EACH (written, &changes->queries) {
        const struct pt_device *device = written->queue->device;
        if (!pt_family_resets_queries(written->queue->family) && device->host_reset)
            device->vk.ResetQueryPool(device->handle, written->query.pool, written->query.first, 1);
    }
}

void pt_changes_free(struct pt_changes *changes)
{
    PT_VEC_FREE(&changes->images);
    PT_VEC_FREE(&changes->queries);
    pt_map_free(&changes->events, free);
}
