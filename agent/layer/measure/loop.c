#include "agent/layer/measure/loop.h"

#include "agent/layer/core/output.h"
#include "agent/layer/measure/results.h"
#include "agent/layer/measure/warmup.h"
#include "base/clock.h"

static bool is_timed(const struct pt_job *job)
{
    return (job->mode == PT_MODE_PLAIN || job->mode == PT_MODE_TIMING) && job->loops;
}

/* NULL unless the host may run ahead of the GPU. */
static struct pt_meeting *meeting_of(const struct pt_variant *variant)
{
    struct pt_pacing *pacing = &variant->segment->pacing;
    return pacing->overlaps && is_timed(variant->job) ? &pacing->meeting : NULL;
}

/* All work that follows waits for all before it, on every queue. */
static bool separate(const struct pt_variant *variant)
{
    return pt_meeting_or_drain(meeting_of(variant), variant->segment->device);
}

/* What is submitted next finds all as the segment's first execution did. */
static bool rewind_segment(const struct pt_variant *variant, uint32_t pass, bool restores)
{
    struct pt_segment *segment = variant->segment;
    if (variant->is_first || segment->lone.played == PT_PLAY_PASS)
        return pt_variant_reset_queries(variant, pass) && separate(variant);
    pt_state_restore_undo_on_host(&segment->changes);
    PT_EACH (undo, &segment->undos)
        if (!pt_internal_submit(undo->queue, undo->commands, 0))
            return false;
    const enum pt_restore_scope scope = segment->is_spoiled ? PT_RESTORE_ALL
                                        : restores          ? PT_RESTORE_CHANGED
                                                            : PT_RESTORE_DRIFTING;
    segment->is_spoiled = false;
    return pt_variant_reset_queries(variant, pass) && separate(variant) &&
           (!segment->is_ready || pt_snapshot_restore(&segment->snapshot, PT_BEFORE, scope));
}

/* Returns once the segment has run. A filler then keeps the GPU busy, while the host reads the
 * results and submits the next loop. */
static bool run_segment(const struct pt_variant *variant, uint32_t pass)
{
    struct pt_segment *segment = variant->segment;
    struct pt_meeting *meeting = meeting_of(variant);
    if (!pt_ownership_hand_out(&segment->ownership, PT_BEFORE, meeting) ||
        !pt_variant_submit(variant, pass) ||
        !pt_ownership_gather(&segment->ownership, PT_AFTER, meeting))
        return false;
    if (!meeting)
        return pt_internal_drain(segment->device);
    if (!pt_meeting_submit(meeting, true))
        return false;
    if (segment->lone.played == PT_PLAY_ALL)
        pt_warmup_fill(segment->pacing.warmup);
    return pt_meeting_await(meeting);
}

static bool execute(const struct pt_variant *variant, struct pt_stamps *stamps,
                    struct pt_contention *contention)
{
    struct pt_segment *segment = variant->segment;
    struct pt_contention_monitor *monitor = is_timed(variant->job) ? segment->pacing.monitor : NULL;
    for (uint32_t pass = 0; pass < variant->passes; pass++) {
        pt_output_heartbeat();
        if (!rewind_segment(variant, pass, variant->job->restore || variant->job->loops == 0))
            return false;
        pt_contention_begin(monitor);
        stamps->began_ns = pt_now_ns();
        if (!run_segment(variant, pass))
            return false;
        stamps->wall_ns = pt_now_ns() - stamps->began_ns;
        pt_contention_end(monitor, contention);
        if (segment->lone.played == PT_PLAY_PASS && !pt_lone_pass_rewind(&segment->lone))
            return false;
    }
    return true;
}

/* Nothing but the segment runs from the start of one rest to the end of the other, so that samples
 * which are taken by the clock hold none of our own work. */
static bool execute_between_rests(const struct pt_variant *variant, struct pt_sampled_loop *out)
{
    struct pt_segment *segment = variant->segment;
    const uint64_t rest_ns = PT_REST_PERIODS * PT_MIN(variant->job->period_ns, PT_SECOND);
    pt_output_heartbeat();
    pt_pacing_make_up_for(&segment->pacing, 2 * rest_ns);
    if (!rewind_segment(variant, 0, variant->job->restore) || !pt_internal_drain(segment->device))
        return false;
    out->began_ns = pt_now_ns();
    pt_pacing_rest(rest_ns);
    out->start_ns = pt_now_ns() - out->began_ns;
    if (!run_segment(variant, 0))
        return false;
    out->end_ns = pt_now_ns() - out->began_ns;
    pt_pacing_rest(rest_ns);
    out->length_ns = pt_now_ns() - out->began_ns;
    return segment->lone.played != PT_PLAY_PASS || pt_lone_pass_rewind(&segment->lone);
}

static bool run_sampled_loop(const struct pt_variant *variant, bool is_measured, struct pt_run *run)
{
    struct pt_sampled_loop loop = {.segment = variant->segment->index};
    if (!execute_between_rests(variant, &loop))
        return false;
    run->wall_ns = loop.end_ns - loop.start_ns;
    run->loops += is_measured;
    return !is_measured || PT_ALLOCATED(pt_results_add_sampled(variant, loop, run));
}

/* The frame's first segment stands for all, in telling the GPU's speed. It does so also before the
 * first sample, so that every sample has the same before it. */
static double calibrate(const struct pt_variant *variant, bool precedes_sample, struct pt_run *run)
{
    struct pt_segment *segment = variant->segment;
    struct pt_pacing *pacing = &segment->pacing;
    const bool tells = segment->index == 0 || variant->job->experiment;
    const uint64_t start_ns = pt_now_ns();
    if (!pacing->overlaps && !(tells && precedes_sample))
        return 0;
    if (!pacing->overlaps || segment->lone.played != PT_PLAY_ALL)
        pt_warmup_fill(pacing->warmup);
    if (precedes_sample)
        pt_pacing_read_clock(pacing, &run->outcome);
    const double calibration_ns = pt_warmup_calibration_ns(pacing->warmup, !pacing->overlaps);
    run->outcome.warmup_ns += pt_now_ns() - start_ns;
    return tells ? calibration_ns : 0;
}

static bool run_loops(const struct pt_variant *variant, uint32_t unmeasured,
                      pt_interruption *interrupted, struct pt_run *run)
{
    const struct pt_segment *segment = variant->segment;
    const struct pt_job *job = variant->job;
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
        if (job->mode == PT_MODE_SAMPLED) {
            if (!run_sampled_loop(variant, i >= unmeasured, run))
                return false;
            continue;
        }
        if (!execute(variant, &stamps, &contention))
            return false;
        run->wall_ns = stamps.wall_ns;
        if (is_timed(job))
            stamps.calibration_ns = calibrate(variant, i + 1 >= unmeasured, run);
        if (i < unmeasured)
            continue;
        stamps.contention_share = contention.share;
        if (job->experiment != PT_EXPERIMENT_COUNT_DRAWS &&
            !PT_ALLOCATED(job->mode > PT_MODE_TIMING
                              ? pt_results_add_counts(variant, run)
                              : !is_timed(job) || pt_results_add_stamps(variant, &stamps, run)))
            return false;
        run->loops++;
    }
    return true;
}

static void judge_others(struct pt_contention_monitor *monitor, struct pt_run *run)
{
    pt_contention_overall(monitor, &run->contention);
    run->evidence = pt_contention_source_name(monitor);
    run->unchecked_because = pt_contention_take_gap(monitor);
}

bool pt_loop(struct pt_segment *segment, const struct pt_job *job, pt_interruption *interrupted,
             struct pt_run *out)
{
    struct pt_variant variant = {segment, job, .is_first = !segment->has_executed};
    const size_t substitutes = segment->substitutes.count;
    const bool is_warmed = job->loops && job->mode != PT_MODE_STATISTICS;
    bool ok = pt_hardware_start(&variant.hardware, segment->device, job, &out->counter_records) &&
              pt_variant_record(&variant);
    ok = ok && (!is_warmed || pt_pacing_begin(&segment->pacing, &segment->batches, segment->helper,
                                              &out->outcome));
    /* A driver may compile a new pipeline only when it first runs. */
    const bool compiles = is_warmed && segment->substitutes.count > substitutes;
    ok = ok && run_loops(&variant, job->unmeasured + compiles, interrupted, out) &&
         pt_results_add_last(&variant, out);
    segment->is_spoiled |= pt_job_changes_frame(job);
    if (ok && is_timed(job))
        judge_others(segment->pacing.monitor, out);
    if (ok && job->picture && segment->shown && segment->lone.played == PT_PLAY_ALL)
        ok = pt_picture_take(segment->helper, segment->shown, &out->screenshot);
    if (!ok)
        pt_internal_drain(segment->device);
    pt_variant_free(&variant);
    if (is_warmed)
        pt_pacing_end(&segment->pacing, &out->outcome);
    return ok;
}

void pt_run_free(struct pt_run *run)
{
    PT_EACH (record, &run->records)
        pt_record_free(record);
    PT_VEC_FREE(&run->records);
    PT_VEC_FREE(&run->counter_records);
    PT_VEC_FREE(&run->last_records);
    PT_VEC_FREE(&run->outcome.warmup_speeds);
    PT_VEC_FREE(&run->outcome.warmup_ends_ns);
    PT_VEC_FREE(&run->screenshot.pixels);
    *run = (struct pt_run){0};
}
