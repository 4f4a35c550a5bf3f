#include "tasks/plan.h"

#include "analysis/summary.h"
#include "base/clock.h"
#include "base/patterns.h"

enum {
    LOOPS = 100, /* in a profile */
    FEWEST_LOOPS = 10,
    FEWEST_LAUNCH_LOOPS = 4,
    BLOCK_LOOPS = 10,
    FEWEST_BLOCKS = 5,
    MOST_BLOCKS = 200,
    PRECISION_EARLY_LOOPS = 4, /* times the loops */
    UNMEASURED = 2,
    MOST_UNMEASURED = 10,
    SETTLING_MS = 10,
    BUDGET_S = 20,
    HARDWARE_BLOCKS = 5,
    HARDWARE_LOOPS = 2,
    FEWEST_SAMPLED_LOOPS = 10,
    MOST_SAMPLED_LOOPS = 50,
    SAMPLING_BUDGET_S = 2,
    MOST_LOOP_SAMPLES = 200, /* of one counter; longer work gets a longer period */
};

static bool add(pt_jobs *jobs, uint32_t count, struct pt_job job)
{
    for (uint32_t i = 0; i < count; i++)
        if (!PT_APPEND(jobs, job))
            return false;
    return true;
}

struct drift {
    bool curable, timed_with_cure;
};

/* Without memory to tell, the frame is left as it is, and stays flagged. */
static struct drift drift_of(const struct pt_profile *profile)
{
    struct pt_summary *summary = pt_summary_new(profile);
    struct drift drift = {0};
    if (summary)
        drift = (struct drift){summary->restoring_helps, summary->restored};
    pt_summary_free(summary);
    return drift;
}

struct pt_job pt_plan_timing_job(const struct pt_profile *profile)
{
    const struct drift drift = drift_of(profile);
    return (struct pt_job){.mode = PT_MODE_TIMING,
                           .isolate = profile->settings.isolate,
                           .restore = drift.curable || drift.timed_with_cure};
}

bool pt_plan_times_again(const struct pt_profile *profile)
{
    const struct drift drift = drift_of(profile);
    return drift.curable && !drift.timed_with_cure;
}

static const struct pt_job thumbnails = {.restore = true, .look = PT_LOOK_THUMBNAILS};

bool pt_plan_screenshot(pt_jobs *jobs)
{
    return PT_APPEND(jobs, (struct pt_job){.picture = PT_PICTURE_PIXELS}) &&
           PT_APPEND(jobs, thumbnails);
}

/* ---- Timing ---- */

/* The samples that one launch takes. `frame_ns` is 0 where it is not known. */
static uint32_t loops_of(const struct pt_settings *settings, uint64_t frame_ns, uint32_t launch)
{
    const uint32_t launches = PT_MAX(settings->launches, 1);
    if (settings->loops)
        return PT_MAX((settings->loops + launches - 1 - launch) / launches, 1);
    const uint64_t fitting = frame_ns ? BUDGET_S * PT_SECOND / frame_ns : LOOPS;
    const uint32_t loops = (uint32_t)PT_MIN(PT_MAX(fitting, FEWEST_LOOPS), LOOPS);
    return PT_MAX((loops + launches - 1 - launch) / launches, FEWEST_LAUNCH_LOOPS);
}

/* An app's earlier segments have only the loops of the early jobs. */
static uint32_t most_loops(const struct pt_held *held)
{
    return held->source == PT_SOURCE_APP && held->segments > 1 && held->early_loops
               ? held->early_loops
               : UINT32_MAX;
}

/* A short frame takes more loops to settle, and they cost little. */
static uint32_t settling_loops(const struct pt_held *held)
{
    const uint64_t loops = held->frame_ns ? SETTLING_MS * PT_MS / held->frame_ns : 1;
    return (uint32_t)PT_MIN(loops, MOST_UNMEASURED);
}

static bool plan_samples(const struct pt_profile *profile, const struct pt_held *held,
                         uint32_t launch, pt_jobs *jobs)
{
    const struct pt_settings *settings = &profile->settings;
    const uint32_t loops = PT_MIN(loops_of(settings, held->frame_ns, launch), most_loops(held));
    const uint32_t fewest_blocks = settings->launches > 1 ? 1 : FEWEST_BLOCKS;
    const uint32_t blocks =
        PT_MIN(PT_MAX((loops + BLOCK_LOOPS - 1) / BLOCK_LOOPS, fewest_blocks), loops);
    struct pt_job job = pt_plan_timing_job(profile);
    for (uint32_t i = 0; i < blocks; i++) {
        job.unmeasured = i == 0 ? PT_MAX(settling_loops(held), UNMEASURED) : 0;
        job.loops = (loops + i) / blocks;
        job.picture = i == 0 ? PT_PICTURE_HASH : PT_PICTURE_NONE;
        if (!PT_APPEND(jobs, job))
            return false;
    }
    return true;
}

/* The number of further blocks is fixed beforehand, from the spread so far. Stopping whenever the
 * margin happened to look small would make margins too narrow. They narrow only the loops' part of
 * the margin, so that is taken no further than to half of what was asked for. */
static bool plan_more(const struct pt_profile *profile, const struct pt_held *held, pt_jobs *jobs)
{
    const double reserve = 1.5, asked = profile->settings.precision;
    struct pt_summary *summary = pt_summary_new(profile);
    if (!summary)
        return false;
    const double margin = summary->total.margin / summary->total.mean;
    const double of_launch = pow(PT_NORMAL_LIMIT * summary->launch_spread, 2);
    const double excess =
        (margin * margin - of_launch) / fmax(asked * asked - of_launch, asked * asked / 4);
    const double have = (double)summary->replays;
    const double left = (double)most_loops(held) - (double)summary->samples.count;
    pt_summary_free(summary);
    const double more =
        fmin(fmin(ceil(have * excess * reserve), MOST_BLOCKS) - have, floor(left / BLOCK_LOOPS));
    if (!(excess > 1 && more > 0))
        return true;
    struct pt_job job = pt_plan_timing_job(profile);
    job.loops = BLOCK_LOOPS;
    return add(jobs, (uint32_t)more, job);
}

bool pt_plan_timing(const struct pt_profile *profile, const struct pt_held *held, uint32_t launch,
                    unsigned step, pt_jobs *jobs)
{
    const struct pt_settings *settings = &profile->settings;
    if (step == 0)
        return plan_samples(profile, held, launch, jobs);
    /* A precision gets a second try, in case the first guess fell short. */
    return step > 2 || !(settings->precision > 0) || settings->launches > 1 ||
           plan_more(profile, held, jobs);
}

/* ---- Counters ---- */

static struct pt_job hardware_job(const struct pt_profile *profile)
{
    return (struct pt_job){.mode = PT_MODE_HARDWARE,
                           .unmeasured = 1,
                           .loops = HARDWARE_LOOPS,
                           .counters = profile->settings.counters};
}

/* The first execution and a fresh repeat of it show what is steady, so that a change in a loop can
 * be called drift. A loop with the contents restored shows whether that cures it. */
static bool plan_statistics(pt_jobs *jobs)
{
    for (unsigned i = 0; i < 4; i++) {
        const struct pt_job job = {.mode = PT_MODE_STATISTICS,
                                   .loops = i / 2,
                                   .restore = i % 2,
                                   .picture = PT_PICTURE_HASH};
        if (!PT_APPEND(jobs, job))
            return false;
    }
    return true;
}

struct pt_job pt_plan_sampled_job(const struct pt_profile *profile, uint64_t time_ns,
                                  uint32_t round)
{
    const uint64_t period_ns =
        PT_MAX(pt_profile_sampling_period_ns(profile), time_ns / MOST_LOOP_SAMPLES);
    const uint64_t fitting =
        SAMPLING_BUDGET_S * PT_SECOND / (time_ns + period_ns * 2 * PT_REST_PERIODS + 1);
    const uint64_t loops = profile->settings.loops ? profile->settings.loops : fitting;
    struct pt_job job = pt_plan_timing_job(profile);
    job.mode = PT_MODE_SAMPLED;
    job.unmeasured = 1;
    job.loops = (uint32_t)PT_MIN(PT_MAX(loops, FEWEST_SAMPLED_LOOPS), MOST_SAMPLED_LOOPS);
    job.counters = profile->settings.counters;
    job.period_ns = period_ns;
    job.round = round;
    return job;
}

/* The first round tells how many there are. */
static bool plan_sampling(const struct pt_profile *profile, uint32_t round, pt_jobs *jobs)
{
    const struct pt_replay *last = PT_LAST(&profile->replays);
    const struct pt_held *held = pt_profile_launch(profile, last);
    return (round > 0 && round >= PT_MIN(last->outcome.counter_rounds, PT_MOST_COUNTER_ROUNDS)) ||
           PT_APPEND(jobs, pt_plan_sampled_job(profile, held ? held->frame_ns : 0, round));
}

bool pt_plan_counters(const struct pt_profile *profile, unsigned step, pt_jobs *jobs)
{
    if (step == 0)
        return plan_statistics(jobs);
    if (!pt_patterns_want_hardware(&profile->settings.counters))
        return true;
    if (pt_profile_sampling_period_ns(profile))
        return plan_sampling(profile, step - 1, jobs);
    if (!PT_LAST(&profile->replays)->outcome.hardware_counters)
        return true;
    struct pt_job hardware = hardware_job(profile);
    hardware.restore = drift_of(profile).curable;
    if (step == 1)
        return add(jobs, HARDWARE_BLOCKS, hardware);
    hardware.mode = PT_MODE_HARDWARE_BUFFERS;
    PT_EACH (counter, &profile->counters)
        if (step == 2 && counter->whole_buffer)
            return add(jobs, HARDWARE_BLOCKS, hardware);
    return true;
}

bool pt_plan_early_jobs(const struct pt_profile *profile, pt_jobs *jobs)
{
    const struct pt_settings *settings = &profile->settings;
    const bool counts = profile->tasks[PT_TASK_COUNTERS].status.state != PT_TASK_DONE;
    struct pt_job timing = {.mode = PT_MODE_TIMING,
                            .unmeasured = UNMEASURED,
                            .loops = loops_of(settings, 0, 0) *
                                     (settings->precision > 0 ? PRECISION_EARLY_LOOPS : 1),
                            .budget_ns = settings->loops ? 0 : BUDGET_S * PT_SECOND / 4,
                            .isolate = settings->isolate};
    struct pt_job hardware = hardware_job(profile);
    hardware.loops *= HARDWARE_BLOCKS;
    if (!add(jobs, profile->tasks[PT_TASK_SCREENSHOT].status.state != PT_TASK_DONE, thumbnails))
        return false;
    if (!counts && profile->tasks[PT_TASK_TIMING].status.state == PT_TASK_DONE)
        return true;
    if (!PT_APPEND(jobs, timing))
        return false;
    timing.restore = true;
    return PT_APPEND(jobs, timing) && (!counts || !pt_patterns_want_hardware(&settings->counters) ||
                                       PT_APPEND(jobs, hardware));
}
