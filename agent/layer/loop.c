#include "agent/layer/loop.h"

#include "agent/layer/abilities.h"
#include "agent/layer/own.h"
#include "agent/layer/probes.h"
#include "agent/layer/results.h"
#include "agent/layer/warmup.h"
#include "base/clock.h"

#include <string.h>

struct undo {
    struct pt_queue *queue;
    VkCommandBuffer commands;
};

struct loop {
    struct pt_meter *meter;
    struct pt_segment *segment;
    struct pt_device *device;
    PT_VEC(VkSemaphore) semaphores;
    PT_VEC(struct pt_recording *) stamps; /* our buffers round each batch */
    PT_VEC(struct undo) undos;            /* one for each of the segment's queues */
    struct pt_warmup *warmup;             /* only for the first segment */
    uint32_t passes;                      /* of hardware counters; at least 1 */
};

/* The app's semaphores have been used up, so each pair inside the segment gets one of ours, also
 * on one queue: submission order alone does not make one batch wait for another. */
static bool replace_semaphores(struct loop *loop)
{
    const struct pt_device *device = loop->device;
    struct pt_batch *batches = loop->segment->batches.items;
    PT_EACH (batch, &loop->segment->batches)
        pt_batch_drop_signals(batch);
    PT_EACH (dependency, &loop->segment->dependencies) {
        VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
        VkSemaphore semaphore;
        if (!PT_SUCCEEDS(device->vk.CreateSemaphore(device->handle, &info, NULL, &semaphore)) ||
            !PT_ALLOCATED(PT_APPEND(&loop->semaphores, semaphore)) ||
            !pt_semaphores_add(&batches[dependency->from].signals, semaphore, 0) ||
            !pt_semaphores_add(&batches[dependency->to].waits, semaphore, 0))
            return false;
    }
    return true;
}

static bool add_stamp(struct loop *loop, struct pt_batch *batch, bool is_end)
{
    struct pt_family *family = batch->queue->family;
    struct pt_recording *stamp = malloc(sizeof *stamp);
    if (!PT_ALLOCATED(stamp && PT_APPEND(&loop->stamps, stamp))) {
        free(stamp);
        return false;
    }
    *stamp = (struct pt_recording){pt_own_begin(loop->device, family), loop->device, family,
                                   .is_primary = true};
    if (!stamp->handle)
        return false;
    struct pt_measured *submit = &loop->segment->works.items[batch->work];
    struct pt_probe probe = {PT_QUERY_TIMESTAMP, pt_probe_stamp(stamp, is_end), is_end};
    if (!PT_SUCCEEDS(loop->device->vk.EndCommandBuffer(stamp->handle)) ||
        !PT_ALLOCATED(PT_APPEND(&batch->recordings, stamp) &&
                      (!probe.query.pool || PT_APPEND(&submit->probes, probe))))
        return false;
    if (!is_end) {
        struct pt_recording **first = batch->recordings.items;
        memmove(first + 1, first, (batch->recordings.count - 1) * sizeof *first);
        *first = stamp;
    }
    return true;
}

static bool add_undo(struct loop *loop, struct pt_queue *queue)
{
    PT_EACH (undo, &loop->undos)
        if (undo->queue == queue)
            return true;
    VkCommandBuffer commands = pt_own_begin(loop->device, queue->family);
    return commands && PT_ALLOCATED(PT_APPEND(&loop->undos, (struct undo){queue, commands})) &&
           pt_changes_record_undo(&loop->segment->changes, loop->segment->serial, queue,
                                  commands) &&
           PT_SUCCEEDS(loop->device->vk.EndCommandBuffer(commands));
}

static bool set_up(struct loop *loop)
{
    bool stamped = pt_layer_job()->mode == PT_MODE_TIMING;
    PT_EACH (batch, &loop->segment->batches) {
        loop->passes = PT_MAX(loop->passes, batch->queue->family->passes);
        if (!add_undo(loop, batch->queue))
            return false;
        if (stamped && batch->recordings.count &&
            !(add_stamp(loop, batch, false) &&
              (loop->device->is_lavapipe || add_stamp(loop, batch, true))))
            return false;
    }
    return replace_semaphores(loop) &&
           pt_backup_prepare(&loop->segment->backup, loop->segment->serial);
}

static void tear_down(struct loop *loop)
{
    struct pt_device *device = loop->device;
    PT_EACH (semaphore, &loop->semaphores)
        device->vk.DestroySemaphore(device->handle, *semaphore, NULL);
    PT_EACH (stamp, &loop->stamps) {
        pt_recording_clear(*stamp);
        pt_own_free(device, (*stamp)->family, (*stamp)->handle);
        free(*stamp);
    }
    PT_EACH (undo, &loop->undos)
        pt_own_free(device, undo->queue->family, undo->commands);
    pt_warmup_free(loop->warmup);
    PT_VEC_FREE(&loop->semaphores);
    PT_VEC_FREE(&loop->stamps);
    PT_VEC_FREE(&loop->undos);
}

/* A family that needs fewer counter passes than another does its own last. */
static uint32_t pass_of(const struct loop *loop, const struct pt_batch *batch, uint32_t pass)
{
    uint32_t spare = loop->passes - PT_MAX(batch->queue->family->passes, 1);
    return pass > spare ? pass - spare : 0;
}

static bool restore(const struct loop *loop, uint32_t pass)
{
    pt_changes_undo_on_host(&loop->segment->changes);
    PT_EACH (undo, &loop->undos)
        if (!pt_own_submit(undo->queue, undo->commands, 0))
            return false;
    PT_EACH (batch, &loop->segment->batches)
        if (pass_of(loop, batch, pass) == 0 && !pt_batch_reset_queries(batch))
            return false;
    return pt_own_drain(loop->device) && pt_backup_restore(&loop->segment->backup);
}

static bool submit_all(const struct loop *loop, uint32_t pass)
{
    const struct pt_batch *batches = loop->segment->batches.items;
    size_t count = loop->segment->batches.count;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && batches[end].call == batches[first].call)
            end++;
        if (!pt_layer_check(
                pt_batch_submit(&batches[first], end - first, pass_of(loop, &batches[first], pass)),
                "vkQueueSubmit"))
            return false;
    }
    return pt_own_drain(loop->device);
}

static bool run_once(const struct loop *loop, struct pt_stamps *stamps, struct pt_rival_use *rival)
{
    for (uint32_t pass = 0; pass < loop->passes; pass++) {
        pt_layer_pulse();
        if (!restore(loop, pass))
            return false;
        pt_rivals_begin(loop->meter->rivals);
        uint64_t start_ns = pt_now_ns();
        if (!submit_all(loop, pass))
            return false;
        stamps->wall_ns = pt_now_ns() - start_ns;
        pt_rivals_end(loop->meter->rivals, rival);
    }
    return true;
}

static void run_all(const struct loop *loop)
{
    const struct pt_job *job = pt_layer_job();
    struct pt_outcome *outcome = &loop->meter->outcome;
    for (uint32_t i = 0; i < job->unmeasured + job->loops; i++) {
        struct pt_rival_use rival = {0};
        struct pt_stamps stamps = {
            .segment = outcome->segments, .first_work = outcome->works, .rival = rival.name};
        if (!run_once(loop, &stamps, &rival))
            return;
        /* Also before the first sample, so that every sample has the same before it. */
        uint64_t start_ns = pt_now_ns();
        if (job->mode <= PT_MODE_TIMING && i + 1 >= job->unmeasured)
            stamps.yardstick_ns = pt_warmup_yardstick_ns(loop->warmup);
        outcome->warmup_ns += pt_now_ns() - start_ns;
        if (i < job->unmeasured)
            continue;
        stamps.loop = i - job->unmeasured;
        stamps.rival_share = rival.share;
        if (job->mode <= PT_MODE_TIMING)
            pt_results_send_stamps(loop->device, loop->segment, &stamps);
        else
            pt_results_send_counts(loop->device, loop->segment, outcome->works, false);
    }
    if (job->mode == PT_MODE_TIMING && outcome->segments == 0)
        pt_gpu_clock_mhz(&loop->device->identity, "", &outcome->clock_mhz);
}

static void begin_frame(struct loop *loop)
{
    struct pt_meter *meter = loop->meter;
    struct pt_device *device = loop->device;
    const struct pt_job *job = pt_layer_job();
    pt_abilities_report(device); /* again, since a capture may make several devices */
    meter->outcome.hardware_counters = device->offers_counters;
    if (job->loops == 0 || job->mode == PT_MODE_STATISTICS)
        return;
    if (job->mode <= PT_MODE_TIMING)
        meter->rivals = pt_rivals_open(&device->identity, "");
    uint64_t start_ns = pt_now_ns();
    loop->warmup = pt_warm_up(device);
    meter->outcome.warmup_ns = pt_now_ns() - start_ns;
}

void pt_loop_measure(struct pt_meter *meter, struct pt_segment *segment)
{
    const struct pt_job *job = pt_layer_job();
    struct loop loop = {meter, segment, segment->batches.items->queue->device, .passes = 1};
    if (!pt_own_drain(loop.device))
        return;
    if (meter->outcome.segments == 0)
        begin_frame(&loop);
    PT_EACH (measured, &segment->works) {
        measured->work.segment = meter->outcome.segments;
        if (job->describe)
            pt_layer_send(PT_RECORD(WORK, .work = measured->work));
    }
    if (job->mode == PT_MODE_STATISTICS)
        pt_results_send_counts(loop.device, segment, meter->outcome.works, true);
    if (job->unmeasured + job->loops > 0 && set_up(&loop))
        run_all(&loop);
    tear_down(&loop);
    meter->outcome.works += (uint32_t)segment->works.count;
    meter->outcome.segments++;
}

void pt_loop_finish(struct pt_meter *meter)
{
    struct pt_rival_use rival = {0};
    struct pt_outcome outcome = meter->outcome;
    pt_rivals_overall(meter->rivals, &rival);
    outcome.evidence = (char *)pt_rivals_source(meter->rivals);
    outcome.rival_share = rival.share;
    outcome.rival = rival.name;
    if (!pt_layer_stopped())
        pt_layer_send(PT_RECORD(OUTCOME, .outcome = outcome));
    pt_layer_flush();
    pt_rivals_close(meter->rivals);
    meter->rivals = NULL;
}
