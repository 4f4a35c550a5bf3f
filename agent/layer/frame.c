#include "agent/layer/frame.h"

#include "agent/layer/contents.h"
#include "agent/layer/loop.h"
#include "agent/layer/objects.h"
#include "agent/layer/renderdoc.h"
#include "wire/protocol.h"

#include <string.h>

static enum {
    BEFORE,
    INSIDE,
    AFTER,
} place;
static unsigned empty_submits;
static struct pt_segment segment = {.serial = 1};
static struct pt_meter meter;
static size_t left_out;

/* Submitted, but waiting for a timeline value that nothing has promised. Waiting for such a batch
 * would never end, so it joins a segment only once its signal has come. */
static PT_VEC(struct pt_batch) blocked;

const struct pt_segment *pt_frame_segment(void)
{
    return &segment;
}

bool pt_frame_has_ended(void)
{
    return place == AFTER;
}

void pt_frame_close_segment(void)
{
    bool can_drain = true;
    PT_EACH (batch, &segment.batches)
        can_drain &= batch->queue->blocked == 0;
    /* Barriers alone are not worth a segment, and a first-use barrier cannot be repeated. */
    if (segment.stages && !pt_layer_stopped()) {
        if (can_drain) {
            pt_contents_survey(&segment, meter.outcome.works);
            pt_loop_measure(&meter, &segment);
        } else {
            left_out += segment.works.count - segment.stages;
        }
    }
    if (segment.batches.count)
        pt_segment_clear(&segment);
}

static void end_frame(const struct pt_device *device)
{
    pt_frame_close_segment();
    PT_EACH (batch, &blocked)
        left_out += batch->in_frame && batch->recordings.count;
    if (left_out)
        pt_layer_notice(PT_NOTICE_UNSOUND,
                        "Left out: %zu submit%s on a queue that still waited for the app when it "
                        "had to be measured. The frame costs more than is shown.",
                        left_out, left_out == 1 ? "" : "s");
    pt_contents_finish(device);
    pt_renderdoc_end(device->instance);
    pt_loop_finish(&meter);
}

void pt_frame_note_submit(const struct pt_queue *queue, bool is_empty)
{
    pt_layer_pulse();
    empty_submits = is_empty ? empty_submits + 1 : 0;
    if (empty_submits < PT_MARKER_SUBMITS || place == AFTER)
        return;
    empty_submits = 0;
    if (place == INSIDE)
        end_frame(queue->device);
    else
        pt_renderdoc_begin(queue->device->instance);
    place++;
}

static bool can_run(const struct pt_batch *batch)
{
    for (size_t i = 0; i < batch->waits.handles.count; i++) {
        const struct pt_timeline *timeline =
            pt_map_get(&batch->queue->device->timelines, PT_KEY(batch->waits.handles.items[i]));
        if (timeline && timeline->promised < batch->waits.values.items[i])
            return false;
    }
    return true;
}

static void admit(struct pt_batch *batch)
{
    if (pt_segment_excludes(&segment, batch))
        pt_frame_close_segment();
    pt_segment_add(batch->in_frame && place == INSIDE ? &segment : NULL, batch);
}

static bool is_first_on_its_queue(size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (blocked.items[i].queue == blocked.items[index].queue)
            return false;
    return true;
}

static struct pt_batch unblock(size_t index)
{
    struct pt_batch batch = blocked.items[index];
    memmove(&blocked.items[index], &blocked.items[index + 1],
            (--blocked.count - index) * sizeof batch);
    batch.queue->blocked--;
    return batch;
}

static void admit_unblocked(void)
{
    for (size_t i = 0; i < blocked.count;) {
        if (!can_run(&blocked.items[i]) || !is_first_on_its_queue(i)) {
            i++;
            continue;
        }
        struct pt_batch batch = unblock(i);
        admit(&batch);
        i = 0; /* its signals may free an earlier one */
    }
}

VkResult pt_frame_submit(struct pt_batch *batch)
{
    bool must_wait = batch->queue->blocked || !can_run(batch);
    batch->in_frame = place == INSIDE;
    /* Once a queue is blocked, the work before it can no longer be looped. */
    if ((must_wait && !batch->queue->blocked) || pt_segment_excludes(&segment, batch))
        pt_frame_close_segment();
    pt_batch_reset_queries(batch);
    bool keeps = pt_layer_job()->restore && batch->in_frame && batch->recordings.count &&
                 !must_wait && !pt_layer_stopped();
    VkResult result =
        keeps ? pt_backup_submit(&segment.backup, batch) : pt_batch_submit(batch, 1, 0);
    if (result == VK_SUCCESS && !must_wait) {
        admit(batch);
        admit_unblocked();
    } else if (result == VK_SUCCESS && PT_ALLOCATED(PT_APPEND(&blocked, *batch))) {
        batch->queue->blocked++;
    } else {
        pt_batch_free(batch);
    }
    return result;
}

void pt_frame_promise(const struct pt_device *device, VkSemaphore semaphore, uint64_t value)
{
    struct pt_timeline *timeline = pt_map_get(&device->timelines, PT_KEY(semaphore));
    if (timeline)
        timeline->promised = PT_MAX(timeline->promised, value);
    admit_unblocked();
}

void pt_frame_forget_device(const struct pt_device *device)
{
    pt_frame_close_segment();
    for (size_t i = blocked.count; i-- > 0;) {
        if (blocked.items[i].queue->device == device) {
            struct pt_batch batch = unblock(i);
            pt_batch_free(&batch);
        }
    }
}
