#include "session/remeasure.h"

#include "base/clock.h"
#include "session/plan.h"

#include <string.h>
#include <unistd.h>

/* Whole processes differ more than the loops of one, so replays are many and short. */
enum {
    LOOPS = 4,
    UNMEASURED = 1,
    BUDGET_S = 10,
    PATIENCE_S = 60, /* a slow frame gets fewer pairs, to fit this */
    FEWEST_SLOW = 12,
    FEWEST_PLANNED = 30, /* pairs */
    MOST_PLANNED = 60,
    BASELINE_PICTURES = 3, /* to learn which pixels vary by themselves */
};

static struct pt_profile *profile_of(const struct pt_remeasure *run, enum pt_side side)
{
    return run->sessions[side]->journal.profile;
}

static bool take(void *profile, struct pt_record *record, struct pt_error *err)
{
    if (record->type != PT_RECORD_SETTINGS && record->type != PT_RECORD_TASK)
        return pt_profile_add(profile, record, err);
    pt_record_free(record);
    return true;
}

static bool replay(struct pt_remeasure *run, enum pt_side side, pt_jobs jobs, struct pt_error *err)
{
    struct pt_profile *profile = profile_of(run, side);
    struct pt_replay_request request = {.capture = run->captures[side].text,
                                        .frame = profile->capture.frame,
                                        .submits = profile->capture.submits,
                                        .watchdog_s = profile->settings.target.watchdog_s,
                                        .jobs = jobs};
    const size_t expected = profile->replays.count + jobs.count;
    PT_EACH (job, &jobs)
        if (side == PT_AFTER)
            job->replacements = run->replacements;
    if (pt_connection_ask(&run->connection, "replay", &pt_replay_request_schema, &request, err) &&
        pt_venue_await(run, take, profile, err) &&
        (profile->replays.count == expected ||
         PT_FAIL(err, "the agent sent too few or too many replays")))
        return true;
    pt_error_prefix(err, "replaying %s%s", pt_session_path(run->sessions[side]),
                    side == PT_AFTER && run->replacements.count ? " with the new shader" : "");
    return false;
}

/* To start a task discards what it gave before. */
static bool set_state(struct pt_remeasure *run, enum pt_side side, enum pt_task_id task,
                      enum pt_task_state state, struct pt_error *err)
{
    return pt_journal_add(&run->sessions[side]->journal,
                          PT_RECORD(TASK, .task = {task, .state = state}), err);
}

/* As in a profile, but for at most so many steps. */
static bool run_task(struct pt_remeasure *run, enum pt_side side, enum pt_task_id task,
                     unsigned steps, struct pt_error *err)
{
    bool ok = set_state(run, side, task, PT_TASK_RUNNING, err), more = true;
    run->tell(run->context, pt_path_of("%s of %c", pt_task_names[task], "AB"[side]).text, false);
    for (unsigned step = 0; ok && more && step < steps; step++) {
        pt_jobs jobs = {0};
        ok = pt_plan_step(profile_of(run, side), task, step, &jobs) || PT_FAIL_MEMORY(err);
        more = jobs.count > 0;
        ok = ok && (!more || replay(run, side, jobs, err));
        PT_VEC_FREE(&jobs);
    }
    return ok && set_state(run, side, task, PT_TASK_DONE, err);
}

static bool start_afresh(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    struct pt_job picture = {.mode = PT_MODE_PLAIN, .picture = PT_PICTURE_PIXELS};
    bool ok = true;
    for (enum pt_task_id task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        ok = ok && set_state(run, side, task, PT_TASK_RUNNING, err);
    ok = ok && run_task(run, side, PT_TASK_SCREENSHOT, UINT_MAX, err);
    for (int i = 1; run->replacements.count && side == PT_BEFORE && i < BASELINE_PICTURES; i++)
        ok = ok && replay(run, side, (pt_jobs){&picture, 1, 1}, err);
    return ok && run_task(run, side, PT_TASK_COUNTERS, UINT_MAX, err);
}

static struct pt_path gpu_of(const struct pt_profile *profile)
{
    return pt_path_of("%s (%s, %s)", profile->gpu.model, profile->gpu.driver, profile->gpu.serial);
}

/* The saved counters and the check for drift still hold on the GPU and driver that made them. */
static bool run_pilot(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    const struct pt_profile *profile = profile_of(run, side);
    const struct pt_machine *machine = &run->connection.machine;
    struct pt_path saved_gpu = gpu_of(profile);
    bool reuse = !run->replacements.count && pt_profile_complete(profile) &&
                 strcmp(profile->machine.fingerprint, machine->fingerprint) == 0;
    if (!pt_journal_add(&run->sessions[side]->journal, PT_RECORD(MACHINE, .machine = *machine),
                        err) ||
        (reuse && !run_task(run, side, PT_TASK_TIMING, 1, err)))
        return false;
    return (reuse && strcmp(saved_gpu.text, gpu_of(profile).text) == 0) ||
           (start_afresh(run, side, err) && run_task(run, side, PT_TASK_TIMING, 1, err));
}

/* A profile's own timed replay, shortened. Adds its likely length to *pair_ns. */
static bool plan_job(struct pt_remeasure *run, enum pt_side side, double *pair_ns,
                     struct pt_error *err)
{
    const struct pt_profile *profile = profile_of(run, side);
    const struct pt_replay *pilot = PT_LAST(&profile->replays);
    if (!pilot->stamps.count)
        return PT_FAIL(err, "the frame of %s has nothing to time",
                       pt_session_path(run->sessions[side]));
    struct pt_job *job = &run->jobs[side];
    *job = pt_plan_timing_job(profile);
    job->unmeasured = UNMEASURED;
    job->loops = LOOPS;
    double more_loops = LOOPS + UNMEASURED - (double)(pilot->job.loops + pilot->job.unmeasured);
    *pair_ns += (double)pilot->wall_ns;
    PT_EACH (stamps, &pilot->stamps)
        *pair_ns += more_loops * (double)stamps->wall_ns / pilot->job.loops;
    return true;
}

/* An even number, so that each side goes first as often. */
static uint32_t plan_pairs(double pair_s)
{
    double fewest = fmin(fmax(PATIENCE_S / pair_s, FEWEST_SLOW), FEWEST_PLANNED);
    return 2 * (uint32_t)(fmin(fmax(BUDGET_S / pair_s, fewest), MOST_PLANNED) / 2);
}

bool pt_remeasure_start(struct pt_remeasure *run, struct pt_error *err)
{
    double pair_ns = 0;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        if (!pt_session_has_capture(run->sessions[side]))
            return PT_FAIL(err, "%s has no capture", pt_session_path(run->sessions[side]));
        run->isolate |= profile_of(run, side)->settings.isolate;
    }
    if (!pt_venue_prepare(run, err))
        return false;
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        struct pt_settings *settings = &profile_of(run, side)->settings;
        settings->isolate = run->isolate;
        settings->precision = 0;
        if (!run_pilot(run, side, err) || !plan_job(run, side, &pair_ns, err))
            return false;
    }
    struct pt_path a = gpu_of(profile_of(run, PT_BEFORE)), b = gpu_of(profile_of(run, PT_AFTER));
    if (strcmp(a.text, b.text) != 0)
        return PT_FAIL(err, "A replays on %s, and B on %s; choose one with --gpu", a.text, b.text);
    if (!run->pairs)
        run->pairs = plan_pairs(pair_ns / PT_SECOND);
    return true;
}

bool pt_remeasure_sample(struct pt_remeasure *run, uint32_t pairs, struct pt_error *err)
{
    for (uint32_t last = run->done + pairs; run->done < last; run->done++) {
        run->tell(run->context, pt_path_of("pair %u/%u", run->done + 1, last).text, false);
        /* AB, BA, AB: neither side is always the later one. */
        for (uint32_t turn = 0; turn < PT_SIDES; turn++) {
            enum pt_side side = (run->done + turn) % PT_SIDES;
            if (!replay(run, side, (pt_jobs){&run->jobs[side], 1, 1}, err))
                return false;
        }
    }
    return true;
}

void pt_remeasure_end(struct pt_remeasure *run)
{
    pt_connection_close(&run->connection);
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        if (*run->fetched[side].text)
            unlink(run->fetched[side].text);
}
