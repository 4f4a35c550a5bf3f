#include "agent/layer/measure/loop.h"

#include "agent/layer/core/output.h"
#include "agent/layer/measure/results.h"
#include "agent/layer/measure/warmup.h"
#include "base/clock.h"

enum {
    COLD_MS = 200, /* of idling, after which a GPU's clock may have fallen */
};

/* Leaves all as the segment's first execution found it, with the device idle. */
static bool rewind_segment(const struct pt_variant *variant, uint32_t pass, bool restores)
{
    struct pt_segment *segment = variant->segment;
    if (variant->is_first || segment->lone.played == PT_PLAY_PASS)
        return pt_variant_reset_queries(variant, pass) && pt_internal_drain(segment->device);
    pt_state_restore_undo_on_host(&segment->changes);
    PT_EACH (undo, &segment->undos)
        if (!pt_internal_submit(undo->queue, undo->commands, 0))
            return false;
    const enum pt_restore_scope scope = segment->is_spoiled ? PT_RESTORE_ALL
                                        : restores          ? PT_RESTORE_CHANGED
                                                            : PT_RESTORE_DRIFTING;
    segment->is_spoiled = false;
    return pt_variant_reset_queries(variant, pass) && pt_internal_drain(segment->device) &&
           (!segment->is_ready || pt_snapshot_restore(&segment->snapshot, PT_BEFORE, scope));
}

static bool execute(const struct pt_variant *variant, uint64_t *wall_ns,
                    struct pt_contention *contention)
{
    struct pt_segment *segment = variant->segment;
    struct pt_contention_monitor *monitor =
        variant->job->mode <= PT_MODE_TIMING ? segment->monitor : NULL;
    for (uint32_t pass = 0; pass < variant->passes; pass++) {
        pt_output_heartbeat();
        if (!rewind_segment(variant, pass, variant->job->restore || variant->job->loops == 0))
            return false;
        pt_contention_begin(monitor);
        const uint64_t start_ns = pt_now_ns();
        if (!pt_variant_submit(variant, pass) || !pt_internal_drain(segment->device))
            return false;
        *wall_ns = pt_now_ns() - start_ns;
        pt_contention_end(monitor, contention);
        if (segment->lone.played == PT_PLAY_PASS && !pt_lone_pass_rewind(&segment->lone))
            return false;
    }
    return true;
}

/* The frame's first segment stands for all, in telling the GPU's speed. */
static bool calibrates(const struct pt_segment *segment, const struct pt_job *job)
{
    return segment->index == 0 || job->experiment;
}

static void warm_up(struct pt_segment *segment, const struct pt_job *job, struct pt_run *run)
{
    const uint64_t start_ns = pt_now_ns();
    if (start_ns - segment->timed_until_ns < COLD_MS * PT_MS &&
        (segment->warmup || !calibrates(segment, job)))
        return;
    pt_contention_close(segment->monitor);
    segment->monitor = pt_contention_open(&segment->device->identity, "");
    if (!segment->warmup && calibrates(segment, job))
        segment->warmup = pt_warmup_new(segment->device);
    pt_warm_up(segment->warmup);
    pt_failure_take(); /* the loops can do without it */
    run->outcome.warmup_ns = pt_now_ns() - start_ns;
}

static bool run_loops(const struct pt_variant *variant, uint32_t unmeasured,
                      pt_interruption *interrupted, struct pt_run *run)
{
    const struct pt_segment *segment = variant->segment;
    const struct pt_job *job = variant->job;
    const bool is_timed = job->mode <= PT_MODE_TIMING && job->loops;
    const uint64_t start_ns = pt_now_ns();
    const uint32_t fewest = 10; /* that a budget leaves */
    for (uint32_t i = 0; i < unmeasured + PT_MAX(job->loops, 1); i++) {
        struct pt_contention contention = {0};
        struct pt_stamps stamps = {.segment = segment->index,
                                   .first_work = segment->first_work,
                                   .other_program = contention.name};
        if (job->budget_ns && run->loops >= fewest && pt_now_ns() - start_ns > job->budget_ns)
            break;
        if (interrupted && interrupted())
            return pt_fail("the job was interrupted");
        if (!execute(variant, &stamps.wall_ns, &contention))
            return false;
        run->wall_ns = stamps.wall_ns;
        /* Also before the first sample, so that every sample has the same before it. */
        const uint64_t executed_ns = pt_now_ns();
        if (is_timed && calibrates(segment, job) && i + 1 >= unmeasured)
            stamps.calibration_ns = pt_warmup_calibration_ns(segment->warmup);
        run->outcome.warmup_ns += pt_now_ns() - executed_ns;
        if (i < unmeasured)
            continue;
        stamps.contention_share = contention.share;
        if (job->experiment != PT_EXPERIMENT_COUNT_DRAWS &&
            !PT_ALLOCATED(job->mode > PT_MODE_TIMING
                              ? pt_results_add_counts(variant, run)
                              : !is_timed || pt_results_add_stamps(variant, &stamps, run)))
            return false;
        run->loops++;
    }
    return true;
}

static void finish_timing(struct pt_segment *segment, const struct pt_job *job, struct pt_run *run)
{
    if (job->mode == PT_MODE_TIMING && calibrates(segment, job))
        pt_gpu_clock_mhz(&segment->device->identity, "", &run->outcome.clock_mhz);
    if (job->mode <= PT_MODE_TIMING) {
        pt_contention_overall(segment->monitor, &run->contention);
        run->evidence = pt_contention_source_name(segment->monitor);
        run->unchecked_because = pt_contention_take_gap(segment->monitor);
    }
}

bool pt_loop(struct pt_segment *segment, const struct pt_job *job, pt_interruption *interrupted,
             struct pt_run *out)
{
    struct pt_variant variant = {segment, job, .is_first = !segment->has_executed};
    const size_t substitutes = segment->substitutes.count;
    const bool is_warmed = job->loops && job->mode != PT_MODE_STATISTICS;
    bool ok = pt_hardware_start(&variant.hardware, segment->device, job, &out->counter_records) &&
              pt_variant_record(&variant);
    if (ok && is_warmed)
        warm_up(segment, job, out);
    /* A driver may compile a new pipeline only when it first runs. */
    const bool compiles = is_warmed && segment->substitutes.count > substitutes;
    ok = ok && run_loops(&variant, job->unmeasured + compiles, interrupted, out) &&
         pt_results_add_last(&variant, out);
    segment->is_spoiled |= pt_job_changes_frame(job);
    if (ok && is_warmed)
        finish_timing(segment, job, out);
    if (ok && job->picture && segment->shown && segment->lone.played == PT_PLAY_ALL)
        ok = pt_picture_take(segment->helper, segment->shown, &out->screenshot);
    if (!ok)
        pt_internal_drain(segment->device);
    pt_variant_free(&variant);
    if (is_warmed)
        segment->timed_until_ns = pt_now_ns();
    return ok;
}

void pt_run_free(struct pt_run *run)
{
    PT_EACH (record, &run->records)
        pt_record_free(record);
    PT_VEC_FREE(&run->records);
    PT_VEC_FREE(&run->counter_records);
    PT_VEC_FREE(&run->last_records);
    PT_VEC_FREE(&run->screenshot.pixels);
    *run = (struct pt_run){0};
}
