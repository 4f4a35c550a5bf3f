#include "agent/layer/measure/lifecycle.h"

#include "agent/layer/core/formats.h"
#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/measure/jobs.h"
#include "agent/layer/measure/order.h"
#include "agent/layer/measure/snapshot_buffers.h"
#include "agent/layer/objects/windows.h"

struct search {
    const struct pt_vk_device *device;
    struct pt_app_window window;
    VkImage *shown;
};

/* The replayer may give the frame images of its own, and copy them to the window. */
static void find_shown(void *context, const struct pt_effect *effect)
{
    const struct search *search = context;
    const struct pt_image *image = pt_image_of(search->device, effect->transition.image);
    if (image && search->window.number &&
        (image->window ? image->window == search->window.number
                       : pt_setup_is_replay() &&
                             (image->is_presentable ||
                              effect->transition.to == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR) &&
                             image->extent.width == search->window.extent.width &&
                             image->extent.height == search->window.extent.height))
        *search->shown = image->handle;
}

void pt_batch_find_shown(const struct pt_batch *batch, VkImage *shown)
{
    pt_batch_effects(batch, NULL, find_shown,
                     &(struct search){batch->queue->device, pt_window_main(), shown});
}

static const struct pt_image *readable(const struct pt_vk_device *device, VkImage handle)
{
    const struct pt_image *image = pt_image_of(device, handle);
    if (!image || !image->is_presentable || !pt_layout_has_contents(*image->layouts))
        return NULL;
    if (image->is_special || !(image->usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT))
        pt_output_notice(PT_NOTICE_INFO,
                         "There is no picture: the window's images cannot be read.");
    else if (!pt_picture_can_read(image->format))
        pt_output_notice(PT_NOTICE_INFO, "There is no picture: passtime cannot read the format %s.",
                         pt_format_name(image->format));
    else
        return image;
    return NULL;
}

static const struct pt_vk_queue *choose_helper(const struct pt_segment *segment)
{
    PT_EACH (batch, &segment->batches)
        if (pt_family_can((*batch)->queue->family, VK_QUEUE_GRAPHICS_BIT))
            return (*batch)->queue;
    const struct pt_vk_queue *queue = pt_device_find_queue(segment->device, VK_QUEUE_GRAPHICS_BIT);
    queue = queue ? queue : pt_device_find_queue(segment->device, VK_QUEUE_COMPUTE_BIT);
    return queue ? queue : (*segment->batches.items)->queue;
}

static bool add_undo(struct pt_segment *segment, const struct pt_vk_queue *queue)
{
    PT_EACH (undo, &segment->undos)
        if (undo->queue == queue)
            return true;
    VkCommandBuffer commands =
        PT_ALLOCATED(PT_RESERVE(&segment->undos, 1)) ? pt_internal_begin(queue) : NULL;
    if (!commands)
        return false;
    segment->undos.items[segment->undos.count++] = (struct pt_queue_commands){queue, commands};
    const bool resets = queue == segment->helper && pt_family_can(queue->family, PT_QUEUE_SHADERS);
    return pt_state_restore_record_undo(&segment->changes, queue, resets, commands) &&
           PT_SUCCEEDS(segment->device->vk->EndCommandBuffer(commands));
}

/* Keeps the waits whose signals come from inside the segment, or else the others. */
static void keep_waits(const pt_batches *batches, size_t index, bool inside, VkSubmitInfo2 *info,
                       VkSemaphoreSubmitInfo *room)
{
    const VkSubmitInfo2 *given = &batches->items[index]->info;
    info->pWaitSemaphoreInfos = room;
    info->waitSemaphoreInfoCount = 0;
    for (uint32_t i = 0; i < given->waitSemaphoreInfoCount; i++) {
        const VkSemaphoreSubmitInfo *wait = &given->pWaitSemaphoreInfos[i];
        if ((pt_batches_signaller(batches, index, wait) != SIZE_MAX) != inside)
            continue;
        room[info->waitSemaphoreInfoCount] = *wait;
        room[info->waitSemaphoreInfoCount++].stageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    }
}

/* The layer's own copies come before the first execution, and must wait for the same. */
static bool use_up_waits(struct pt_segment *segment)
{
    const pt_batches *batches = &segment->batches;
    for (; segment->waited < batches->count; segment->waited++) {
        struct pt_batch *const *batch = &batches->items[segment->waited];
        VkSemaphoreSubmitInfo room[(*batch)->info.waitSemaphoreInfoCount + 1];
        VkSubmitInfo2 info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2};
        keep_waits(batches, segment->waited, false, &info, room);
        if (info.waitSemaphoreInfoCount &&
            !pt_check_result(pt_batches_submit(batch, &info, 1, VK_NULL_HANDLE), "vkQueueSubmit"))
            return false;
    }
    return pt_internal_drain(segment->device);
}

static bool go_back(void *segment)
{
    return pt_snapshot_restore(&((struct pt_segment *)segment)->snapshot, PT_AFTER, PT_RESTORE_ALL);
}

static bool repeat(void *segment)
{
    struct pt_run unused = {0};
    const bool ok =
        pt_loop(segment, &(struct pt_job){PT_MODE_STATISTICS, .loops = 1}, NULL, &unused);
    pt_run_free(&unused);
    return ok;
}

static bool execute_twice(struct pt_segment *segment)
{
    const struct pt_job counting = {PT_MODE_STATISTICS, .loops = 1, .picture = PT_PICTURE_PIXELS};
    struct pt_snapshot *snapshot = &segment->snapshot;
    if (!pt_snapshot_plan(snapshot, segment->helper, &segment->changes) ||
        !pt_snapshot_take(snapshot, PT_BEFORE) ||
        !pt_loop(segment, &counting, NULL, &segment->first) ||
        !pt_snapshot_take(snapshot, PT_AFTER))
        return false;
    segment->has_repeated = true;
    segment->incomplete_because = snapshot->incomplete_because;
    return segment->is_ready =
               pt_loop(segment, &counting, NULL, &segment->second) &&
               pt_snapshot_compare_buffers(snapshot, segment->second.wall_ns,
                                           &(struct pt_repeater){go_back, repeat, segment});
}

bool pt_segment_open(struct pt_segment *segment, pt_batches batches,
                     struct pt_frame_inventory *inventory, VkImage *shown)
{
    struct pt_vk_device *device = (*batches.items)->queue->device;
    *segment = (struct pt_segment){inventory->segments, inventory->works,
                                   .offers_counters = device->offers_counters, .device = device,
                                   .batches = batches};
    segment->helper = choose_helper(segment);
    pthread_mutex_lock(&device->objects->lifetime);
    bool ok =
        pt_state_restore_survey(&segment->changes, &batches) &&
        pt_ownership_plan(&segment->ownership, &batches, &segment->changes, segment->helper) &&
        add_undo(segment, segment->helper);
    PT_EACH (batch, &batches) {
        pt_batch_find_shown(*batch, shown);
        ok = ok && pt_works_add(&segment->works, inventory, *batch) &&
             add_undo(segment, (*batch)->queue);
    }
    inventory->segments++;
    segment->shown = readable(device, *shown);
    segment->has_picture = segment->shown;
    return ok && use_up_waits(segment) &&
           pt_ownership_gather(&segment->ownership, PT_BEFORE, NULL) && execute_twice(segment);
}

/* If the layer has failed before the first execution, the app's own buffers run after all. */
static void give_back(const struct pt_segment *segment, size_t index)
{
    struct pt_batch *const *batch = &segment->batches.items[index];
    VkSubmitInfo2 info = (*batch)->info;
    VkSemaphoreSubmitInfo room[info.waitSemaphoreInfoCount + 1];
    if (index < segment->waited)
        keep_waits(&segment->batches, index, true, &info, room);
    if (segment->has_executed) {
        info.pNext = NULL;
        info.commandBufferInfoCount = 0;
    }
    if (info.waitSemaphoreInfoCount || info.commandBufferInfoCount ||
        info.signalSemaphoreInfoCount || (*batch)->fence)
        pt_batches_submit(batch, &info, 1, (*batch)->fence);
}

void pt_segment_close(struct pt_segment *segment)
{
    const struct pt_vk_device *device = segment->device;
    if (!device)
        return;
    const bool is_whole = pt_job_leave_pass(segment);
    if (segment->has_repeated && (!go_back(segment) || !is_whole))
        pt_output_notice(PT_NOTICE_INFO,
                         "passtime could not restore the app's images and buffers: %s.",
                         pt_failure_take());
    pt_ownership_hand_out(&segment->ownership, segment->has_executed ? PT_AFTER : PT_BEFORE, NULL);
    pt_pacing_free(&segment->pacing);
    pt_ownership_free(&segment->ownership);
    PT_EACH (undo, &segment->undos)
        pt_internal_free(undo->queue, undo->commands);
    PT_VEC_FREE(&segment->undos);
    pt_substitutes_free(&segment->substitutes, device);
    pt_snapshot_free(&segment->snapshot);
    pt_state_restore_free(&segment->changes, device);
    for (size_t i = 0; i < segment->batches.count; i++)
        give_back(segment, i);
    PT_EACH (batch, &segment->batches)
        pt_batch_promise(*batch);
    segment->batches = (pt_batches){0};
    pthread_mutex_unlock(&device->objects->lifetime);
    segment->device = NULL;
}

void pt_segment_free(struct pt_segment *segment)
{
    pt_works_free(&segment->works);
    pt_run_free(&segment->first);
    pt_run_free(&segment->second);
}
