/* The task Hardware, which loops a pass alone while the driver's counters are sampled. */
#include "analysis/summary.h"
#include "base/clock.h"
#include "tasks/caveat.h"
#include "tasks/plan.h"
#include "tasks/run.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

static bool save(struct pt_session *session, struct pt_error *err)
{
    struct pt_pass_sampling *sampling = &session->sampling;
    if (!sampling->loops.count)
        return PT_FAIL(err, "the device did not loop that pass");
    PT_EACH (loop, &sampling->loops) {
        const bool is_first = loop == sampling->loops.items;
        const struct pt_pass_loop saved = {sampling->work, is_first, *loop,
                                           is_first ? sampling->caveat.message : ""};
        if (!pt_session_add(session, PT_RECORD(PASS_LOOP, .pass_loop = saved), err))
            return false;
    }
    return pt_session_save(session, err);
}

/* 0 if it is not known. */
static uint64_t time_of(const struct pt_profile *profile, uint32_t work)
{
    struct pt_summary *summary = pt_summary_new(profile);
    double time_ns = 0;
    for (size_t i = 0; summary && i < summary->stages.count; i++)
        if (summary->stages.items[i].work == &profile->works.items[work])
            time_ns = fmax(summary->stages.items[i].duration.mean, 0);
    pt_summary_free(summary);
    return (uint64_t)fmin(time_ns, 60.0 * PT_SECOND);
}

static bool sample_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_pass_sampling *sampling = &session->sampling;
    const struct pt_profile *profile = session->journal.profile;
    const uint32_t round = session->task.step++;
    if (round == 0)
        sampling->caveat = session->client->caveat;
    else if (round >= sampling->rounds)
        return save(session, err);
    struct pt_job job = pt_plan_sampled_job(profile, time_of(profile, sampling->work), round);
    job.work = sampling->work;
    job.alone = true;
    job.experiment = PT_EXPERIMENT_FIRST_DRAWS;
    job.draws = UINT32_MAX;
    pt_jobs jobs = {0};
    if (!PT_APPEND(&jobs, job))
        return PT_FAIL_MEMORY(err);
    pt_run_start(session, jobs, false);
    return true;
}

static bool take_outcome(struct pt_pass_sampling *sampling, const struct pt_outcome *outcome,
                         struct pt_error *err)
{
    sampling->rounds = PT_MIN(outcome->counter_rounds, PT_MOST_COUNTER_ROUNDS);
    if (!outcome->alone)
        return PT_FAIL(err, "that pass does other work without the rest of its frame, or that "
                            "cannot be ruled out, so only the frame has the driver's counters");
    return sampling->rounds ||
           PT_FAIL(err, "%s",
                   *outcome->unsampled_because ? outcome->unsampled_because
                                               : "this device samples no such counters");
}

static enum pt_taking sample_take(struct pt_operation *operation, struct pt_record *record,
                                  struct pt_error *err)
{
    enum {
        MOST_LOOPS = 1000
    };
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_pass_sampling *sampling = &session->sampling;
    if (record->type == PT_RECORD_NOTICE)
        pt_caveat_add(&sampling->caveat, session->journal.profile, record->as.notice.text);
    if (record->type == PT_RECORD_OUTCOME)
        return pt_taken_if(take_outcome(sampling, &record->as.outcome, err));
    if (record->type != PT_RECORD_SAMPLED_LOOP)
        return PT_PASSED;
    if (sampling->loops.count == MOST_LOOPS)
        return pt_taken_if(PT_FAIL(err, "the agent sent too many loops"));
    if (!PT_APPEND(&sampling->loops, record->as.sampled_loop))
        return pt_taken_if(PT_FAIL_MEMORY(err));
    record->type = PT_RECORD_UNKNOWN;
    return PT_TAKEN;
}

static void sample_end(struct pt_operation *operation, const struct pt_result *result)
{
    (void)result;
    pt_sampled_loops_free(&PT_SESSION_OF(operation, task)->sampling.loops);
}

const struct pt_operation_ops pt_hardware_task = {
    .step = sample_step, .take = sample_take, .end = sample_end};
