#include "session/plan.h"

#include "analysis/summary.h"
#include "base/clock.h"
#include "base/patterns.h"

enum {
    REPLAYS = 10,
    FEWEST_REPLAYS = 5,
    MOST_REPLAYS = 200,
    LOOPS = 10, /* in each replay */
    FEWEST_LOOPS = 2,
    UNMEASURED = 3,
    SETTLING_MS = 10,
    BUDGET_S = 20,
    STEADYING_S = 6, /* in all, for a device on which the default margin is out of reach */
};

struct sampling {
    uint32_t replays, loops, unmeasured; /* `loops` over all the replays */
};

static bool add(pt_jobs *jobs, uint32_t count, struct pt_job job)
{
    for (uint32_t i = 0; i < count; i++)
        if (!PT_APPEND(jobs, job))
            return false;
    return true;
}

static const struct pt_replay *last_replay(const struct pt_profile *profile)
{
    return PT_LAST(&profile->replays);
}

struct drift {
    bool found, curable, timed_with_cure;
};

/* Without memory to tell, the frame is left as it is, and stays flagged. */
static struct drift drift_of(const struct pt_profile *profile)
{
    struct pt_summary *summary = pt_summary_new(profile);
    struct drift drift = {0};
    if (summary)
        drift = (struct drift){summary->drift, summary->restoring_helps, summary->restored};
    pt_summary_free(summary);
    return drift;
}

struct pt_job pt_plan_timing_job(const struct pt_profile *profile)
{
    return (struct pt_job){.mode = PT_MODE_TIMING,
                           .isolate = profile->settings.isolate,
                           .restore = drift_of(profile).curable};
}

bool pt_plan_times_again(const struct pt_profile *profile)
{
    struct drift drift = drift_of(profile);
    return drift.curable && !drift.timed_with_cure;
}

static struct sampling size_sampling(const struct pt_replay *pilot, uint32_t loops_wanted)
{
    double loop_ns = 0;
    PT_EACH (stamps, &pilot->stamps)
        loop_ns += (double)stamps->wall_ns / pilot->job.loops;
    /* A short frame takes more loops to settle, and they cost little. */
    uint32_t unmeasured = (uint32_t)fmin(fmax(SETTLING_MS * PT_MS / loop_ns, UNMEASURED), LOOPS);
    if (loops_wanted) {
        uint32_t replays = PT_MAX((loops_wanted + LOOPS - 1) / LOOPS, FEWEST_REPLAYS);
        return (struct sampling){PT_MIN(replays, loops_wanted), loops_wanted, unmeasured};
    }
    double start_up_ns =
        (double)pilot->wall_ns - loop_ns * (pilot->job.loops + pilot->job.unmeasured);

    /* The margin comes from the replays, so loops give way first, unless they cost little. */
    uint32_t replays = REPLAYS, loops = LOOPS;
    while (replays * (start_up_ns + (loops + unmeasured) * loop_ns) > BUDGET_S * PT_SECOND) {
        bool loops_matter = (loops + unmeasured) * loop_ns > start_up_ns / 2;
        if (loops_matter && loops > FEWEST_LOOPS)
            loops--;
        else if (loops_matter && unmeasured > 1)
            unmeasured--;
        else if (replays > FEWEST_REPLAYS)
            replays--;
        else
            break;
    }
    return (struct sampling){replays, replays * loops, unmeasured};
}

static bool plan_samples(const struct pt_profile *profile, pt_jobs *jobs)
{
    struct sampling sampling = size_sampling(last_replay(profile), profile->settings.loops);
    for (uint32_t i = 0; i < sampling.replays; i++) {
        struct pt_job job = {.mode = PT_MODE_TIMING,
                             .unmeasured = sampling.unmeasured,
                             .loops = (sampling.loops + i) / sampling.replays,
                             .isolate = profile->settings.isolate,
                             .restore = last_replay(profile)->job.restore,
                             .picture = i == 0 ? PT_PICTURE_HASH : PT_PICTURE_NONE};
        if (!PT_APPEND(jobs, job))
            return false;
    }
    return true;
}

/* The number of further replays is fixed beforehand, from the spread so far. Stopping whenever the
 * margin happened to look small would make margins too narrow. */
static bool plan_more(const struct pt_profile *profile, pt_jobs *jobs)
{
    const double default_precision = 0.05, reserve = 1.5;
    const double asked = profile->settings.precision;
    struct pt_summary *summary = pt_summary_new(profile);
    if (!summary)
        return false;
    double ratio =
        summary->total.margin / summary->total.mean / (asked > 0 ? asked : default_precision);
    double have = (double)summary->replays, spent_ns = 0;
    pt_summary_free(summary);
    PT_EACH (replay, &profile->replays)
        spent_ns +=
            replay->task == PT_TASK_TIMING && !replay->job.pilot ? (double)replay->wall_ns : 0;
    double most =
        asked > 0 ? MOST_REPLAYS : fmin(have * STEADYING_S * PT_SECOND / spent_ns, MOST_REPLAYS);
    double wanted = fmin(ceil(have * ratio * ratio * reserve), floor(most));
    if (!(ratio > 1) || wanted <= have)
        return true;
    struct pt_job job = pt_plan_timing_job(profile);
    job.unmeasured = last_replay(profile)->job.unmeasured;
    job.loops = last_replay(profile)->job.loops;
    return add(jobs, (uint32_t)(wanted - have), job);
}

static bool plan_timing(const struct pt_profile *profile, unsigned step, pt_jobs *jobs)
{
    if (step == 0) {
        struct pt_job pilot = pt_plan_timing_job(profile);
        pilot.unmeasured = 1;
        pilot.loops = 2;
        pilot.pilot = true;
        return PT_APPEND(jobs, pilot);
    }
    if (step == 1 && last_replay(profile)->stamps.count > 0)
        return plan_samples(profile, jobs);
    /* A precision that was asked for gets a second try, in case the first guess fell short. */
    const unsigned last_step = profile->settings.precision > 0 ? 3
                               : profile->settings.loops       ? 1
                                                               : 2;
    return step > last_step || last_replay(profile)->job.pilot || plan_more(profile, jobs);
}

static bool wants_hardware(const pt_strings *patterns)
{
    PT_EACH (pattern, patterns)
        if (pt_pattern_may_be_hardware(*pattern))
            return true;
    return patterns->count == 0;
}

static bool plan_counters(const struct pt_profile *profile, unsigned step, pt_jobs *jobs)
{
    /* Two plain replays show what repeats, so that a change in the loops can be called drift. */
    struct pt_job plain = {.mode = PT_MODE_STATISTICS, .picture = PT_PICTURE_HASH};
    struct pt_job looped = {.mode = PT_MODE_STATISTICS, .loops = 3, .picture = PT_PICTURE_HASH};
    struct pt_job hardware = {.mode = PT_MODE_HARDWARE,
                              .unmeasured = 1,
                              .loops = 2,
                              .counters = profile->settings.counters};
    if (step == 0)
        return add(jobs, 2, plain) && add(jobs, 1, looped);
    const struct pt_replay *last = last_replay(profile);
    const struct drift drift = drift_of(profile);
    looped.restore = true;
    hardware.restore = drift.curable;
    if (last->job.mode == PT_MODE_STATISTICS && drift.found && !last->job.restore)
        return add(jobs, 1, looped);
    if (last->job.mode == PT_MODE_STATISTICS)
        return !last->outcome.hardware_counters || !wants_hardware(&profile->settings.counters) ||
               add(jobs, FEWEST_REPLAYS, hardware);
    hardware.mode = PT_MODE_HARDWARE_BUFFERS;
    PT_EACH (counter, &profile->counters)
        if (last->job.mode == PT_MODE_HARDWARE && counter->whole_buffer)
            return add(jobs, FEWEST_REPLAYS, hardware);
    return true;
}

bool pt_plan_step(const struct pt_profile *profile, enum pt_task_id task, unsigned step,
                  pt_jobs *jobs)
{
    bool ok = true;
    if (task == PT_TASK_TIMING)
        ok = plan_timing(profile, step, jobs);
    else if (task == PT_TASK_COUNTERS)
        ok = plan_counters(profile, step, jobs);
    else if (task == PT_TASK_SCREENSHOT && step == 0)
        ok = PT_APPEND(jobs, (struct pt_job){.mode = PT_MODE_PLAIN, .picture = PT_PICTURE_PIXELS});
    if (jobs->count > 0)
        jobs->items[0].describe = profile->replays.count == 0;
    return ok;
}
