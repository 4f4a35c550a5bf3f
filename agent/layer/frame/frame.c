#include "agent/layer/frame/frame.h"

#include "agent/layer/core/device_features.h"
#include "agent/layer/core/hash.h"
#include "agent/layer/measure/lifecycle.h"
#include "agent/layer/measure/order.h"
#include "base/text.h"
#include "wire/rpc.h"

#include <stdarg.h>

void pt_frame_init(struct pt_measured_frame *frame)
{
    static uint32_t serials;
    *frame = (struct pt_measured_frame){.inventory = {.serial = ++serials, .usage.followed = true}};
}

static bool has_failed(const struct pt_measured_frame *frame)
{
    return *frame->failure.message;
}

static void need(struct pt_measured_frame *frame, bool ok)
{
    if (!ok && !has_failed(frame))
        pt_error_set(&frame->failure, "%s", pt_failure_take());
}

void pt_frame_add_notice(struct pt_measured_frame *frame, enum pt_notice_kind kind,
                         const char *format, ...)
{
    char text[512];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    need(frame,
         PT_ALLOCATED(pt_pack_record(&frame->about, PT_RECORD(NOTICE, .notice = {kind, text}))));
}

static void note_gpu(struct pt_measured_frame *frame, const struct pt_vk_device *device)
{
    struct pt_serial serial;
    if (frame->has_gpu) {
        frame->has_several_gpus |=
            memcmp(frame->gpu.uuid, device->identity.uuid, sizeof frame->gpu.uuid) != 0;
        return;
    }
    frame->has_gpu = true;
    frame->gpu = device->identity;
    need(frame, PT_ALLOCATED(pt_pack_record(
                    &frame->about, PT_RECORD(GPU, .gpu = pt_device_describe(device, &serial)))));
    if (device->no_counters_because)
        pt_frame_add_notice(frame, PT_NOTICE_INFO, "There are no hardware counters: %s.",
                            device->no_counters_because);
}

static void pass_on(struct pt_measured_frame *frame, const pt_batches *batches)
{
    PT_EACH (batch, batches) {
        pt_batch_find_shown(*batch, &frame->shown);
        pt_batch_track(*batch);
        pt_batch_promise(*batch);
        pt_batches_submit(batch, &(*batch)->info, 1, (*batch)->fence);
    }
}

void pt_frame_add_segment(struct pt_measured_frame *frame, pt_batches batches,
                          const pt_jobs *early_jobs)
{
    /* Barriers alone are not worth a segment, and a first-use barrier cannot be repeated. */
    bool has_stages = false;
    PT_EACH (batch, &batches)
        has_stages = has_stages || pt_batch_has_stages(*batch);
    struct pt_frame_segment *added = NULL;
    if (has_stages && !has_failed(frame))
        need(frame, PT_ALLOCATED(!pt_has_lost_track() && PT_RESERVE(&frame->segments, 1) &&
                                 (added = calloc(1, sizeof *added))));
    if (!added) {
        pass_on(frame, &batches);
        return;
    }
    frame->segments.items[frame->segments.count++] = added;
    note_gpu(frame, (*batches.items)->queue->device);
    need(frame, pt_segment_open(&added->segment, batches, &frame->inventory, &frame->shown) &&
                    (!early_jobs ||
                     pt_early_results_fill(&added->early_results, &added->segment, early_jobs)));
    if (early_jobs)
        pt_segment_close(&added->segment);
}

void pt_frame_leave_out(struct pt_measured_frame *frame, const struct pt_batch *batch,
                        const char *because)
{
    if (pt_batch_has_stages(batch) && frame->left_out++ == 0)
        snprintf(frame->left_out_because, sizeof frame->left_out_because, "%s", because);
}

void pt_frame_finish(struct pt_measured_frame *frame, const struct pt_vk_device *device)
{
    struct pt_held *held = &frame->held;
    uint32_t early_loops = UINT32_MAX;
    if (!frame->has_gpu)
        note_gpu(frame, device);
    held->memory_share = pt_device_memory_share(device);
    held->segments = (uint32_t)frame->segments.count;
    PT_EACH (each, &frame->segments) {
        held->frame_ns += (*each)->segment.second.wall_ns;
        early_loops = PT_MIN(early_loops, pt_early_results_timed_loops(&(*each)->early_results));
        if ((*each)->segment.incomplete_because)
            held->incomplete_because = (char *)(*each)->segment.incomplete_because;
    }
    held->early_loops = early_loops == UINT32_MAX ? 0 : early_loops;
    if (frame->left_out)
        pt_frame_add_notice(frame, PT_NOTICE_UNSOUND,
                            "Left out: %u submit%s %s. The frame costs more than is shown.",
                            frame->left_out, pt_plural(frame->left_out), frame->left_out_because);
    if (frame->has_several_gpus)
        pt_frame_add_notice(frame, PT_NOTICE_INFO,
                            "The frame runs on more than one GPU. Total adds up their times, and "
                            "only the first is named.");
    if (frame->host_copies)
        pt_frame_add_notice(frame, PT_NOTICE_INFO,
                            "The app made %u host image cop%s, in %llu µs of CPU time. That is "
                            "timed once, and is not in Total.",
                            frame->host_copies, frame->host_copies == 1 ? "y" : "ies",
                            (unsigned long long)(frame->host_copy_ns + 999) / 1000);
    if (frame->inventory.generates_commands)
        pt_frame_add_notice(frame, PT_NOTICE_INFO,
                            "The frame has generated commands. They are timed and counted, but "
                            "each call is shown as one draw or one stage.");
    PT_EACH (obstacle, &frame->inventory.obstacles)
        pt_frame_add_notice(frame, PT_NOTICE_INFO,
                            "A command buffer is timed as a whole, with no counters, since it %s.",
                            *obstacle);
}

uint64_t pt_frame_shape(const struct pt_measured_frame *frame)
{
    uint64_t hash = 0;
    PT_EACH (each, &frame->segments) {
        PT_EACH (known, &(*each)->segment.works) {
            const struct pt_work *work = &known->work;
            hash = pt_hash(hash, work->command, strlen(work->command));
            if (work->kind == PT_WORK_RENDER)
                hash = pt_hash(hash, (uint32_t[]){work->width, work->height}, 2 * sizeof(uint32_t));
        }
    }
    return hash;
}

void pt_frame_free(struct pt_measured_frame *frame)
{
    PT_EACH (each, &frame->segments) {
        pt_segment_close(&(*each)->segment);
        pt_segment_free(&(*each)->segment);
        pt_early_results_free(&(*each)->early_results);
        free(*each);
    }
    PT_VEC_FREE(&frame->segments);
    PT_VEC_FREE(&frame->about);
    pt_strings_free(&frame->held.others);
    pt_frame_inventory_free(&frame->inventory);
}
