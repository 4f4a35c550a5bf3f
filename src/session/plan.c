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
    BUDGET_S = 20,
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

static struct sampling size_sampling(const struct pt_replay *pilot, uint32_t loops_wanted)
{
    if (loops_wanted) {
        uint32_t replays = PT_MAX((loops_wanted + LOOPS - 1) / LOOPS, FEWEST_REPLAYS);
        return (struct sampling){PT_MIN(replays, loops_wanted), loops_wanted, UNMEASURED};
    }
    double loop_ns = 0;
    PT_EACH (stamps, &pilot->stamps)
        loop_ns += (double)stamps->wall_ns / pilot->job.loops;
    double start_up_ns =
        (double)pilot->wall_ns - loop_ns * (pilot->job.loops + pilot->job.unmeasured);

    /* The margin comes from the replays, so loops give way first, unless they cost little. */
    uint32_t replays = REPLAYS, loops = LOOPS, unmeasured = UNMEASURED;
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
                             .picture = i == 0 ? PT_PICTURE_HASH : PT_PICTURE_NONE};
        if (!PT_APPEND(jobs, job))
            return false;
    }
    return true;
}

/* The number of further replays is fixed once, from the spread so far. Stopping whenever the
 * margin happened to look small would make margins too narrow. */
static bool plan_precision(const struct pt_profile *profile, pt_jobs *jobs)
{
    struct pt_summary *summary = pt_summary_new(profile);
    if (!summary)
        return false;
    double ratio = summary->total.margin / summary->total.mean / profile->settings.precision;
    double have = (double)summary->replays;
    pt_summary_free(summary);
    if (!(ratio > 1) || have >= MOST_REPLAYS)
        return true;
    const struct pt_job *like = &last_replay(profile)->job;
    return add(jobs, (uint32_t)(fmin(ceil(have * ratio * ratio), MOST_REPLAYS) - have),
               (struct pt_job){.mode = PT_MODE_TIMING,
                               .unmeasured = like->unmeasured,
                               .loops = like->loops,
                               .isolate = like->isolate});
}

static bool plan_timing(const struct pt_profile *profile, unsigned step, pt_jobs *jobs)
{
    if (step == 0)
        return PT_APPEND(jobs, (struct pt_job){.mode = PT_MODE_TIMING,
                                               .unmeasured = 1,
                                               .loops = 2,
                                               .isolate = profile->settings.isolate,
                                               .pilot = true});
    if (step == 1 && last_replay(profile)->stamps.count > 0)
        return plan_samples(profile, jobs);
    return step != 2 || profile->settings.precision == 0 || plan_precision(profile, jobs);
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
    if (step == 1)
        return !last_replay(profile)->outcome.hardware_counters ||
               !wants_hardware(&profile->settings.counters) || add(jobs, FEWEST_REPLAYS, hardware);
    hardware.mode = PT_MODE_HARDWARE_BUFFERS;
    PT_EACH (counter, &profile->counters)
        if (step == 2 && counter->whole_buffer)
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
