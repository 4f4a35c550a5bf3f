#include "agent/layer/measure/jobs.h"

#include <math.h>

static bool run_once(struct pt_segment *segment)
{
    struct pt_run unused = {0};
    const bool ok = pt_loop(segment, &(struct pt_job){.restore = true}, NULL, &unused);
    pt_run_free(&unused);
    return ok;
}

bool pt_job_leave_pass(struct pt_segment *segment)
{
    if (segment->lone.played == PT_PLAY_ALL)
        return true;
    const bool ok = pt_lone_pass_skip_rest(&segment->lone);
    pt_lone_pass_free(&segment->lone);
    segment->is_spoiled = true;
    return ok && run_once(segment);
}

/* Whether a repeat of the pass alone counts what it did for the app. */
static bool does_the_same(struct pt_segment *segment, bool *is_same)
{
    const struct pt_job twice = {PT_MODE_STATISTICS, .unmeasured = 1, .loops = 1};
    const size_t stage = segment->lone.stage;
    struct pt_run run = {0};
    const bool ok = pt_loop(segment, &twice, NULL, &run);
    bool has_evidence = false, differs = false;
    for (size_t i = 0; ok && i < run.records.count; i++) {
        const double first = segment->first.records.items[i].as.counts.values.items[stage];
        const double alone = run.records.items[i].as.counts.values.items[stage];
        has_evidence |= first == alone;
        differs |= islessgreater(first, alone);
    }
    *is_same = has_evidence && !differs;
    pt_run_free(&run);
    return ok;
}

/* Leaves the segment whole where the pass cannot loop alone. */
static bool go_to_pass(struct pt_segment *segment, size_t stage)
{
    struct pt_lone_pass *lone = &segment->lone;
    bool is_same = false;
    segment->needs_company = stage;
    if (segment->incomplete_because ||
        !pt_lone_pass_plan(lone, &segment->batches, &segment->changes, stage)) {
        pt_failure_take();
        pt_lone_pass_free(lone);
        return true;
    }
    lone->played = PT_PLAY_UP_TO_PASS;
    bool ok = run_once(segment) && pt_snapshot_take(&lone->loaded, PT_BEFORE);
    lone->played = PT_PLAY_PASS;
    ok = ok && does_the_same(segment, &is_same);
    if (!is_same)
        return pt_job_leave_pass(segment) && ok;
    segment->needs_company = 0;
    return true;
}

bool pt_job_run(struct pt_segment *segment, const struct pt_job *job, pt_interruption *interrupted,
                struct pt_run *out)
{
    const size_t stage = job->work - segment->first_work;
    const bool may_be_alone = job->alone && job->experiment && pt_job_takes_stamps(job) &&
                              !pt_ownership_changes(&segment->ownership) &&
                              !job->replacements.count && stage != segment->needs_company;
    if ((!may_be_alone || stage != segment->lone.stage) &&
        (!pt_job_leave_pass(segment) || (may_be_alone && !go_to_pass(segment, stage))))
        return false;
    out->outcome.alone = segment->lone.played == PT_PLAY_PASS;
    return pt_loop(segment, job, interrupted, out);
}
