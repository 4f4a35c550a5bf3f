#include "tasks/compare.h"

#include "base/clock.h"
#include "tasks/hold.h"
#include "tasks/plan.h"
#include "tasks/queue.h"
#include "tasks/run.h"
#include "tasks/state.h"

#include <string.h>
#include <unistd.h>

/* Launches differ more than the loops of one, so they are many and short. */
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

static bool blame(const struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    pt_error_prefix(err, "measuring %s%s", pt_session_path(run->sessions[side]),
                    side == PT_AFTER && run->replacements.count ? " with the new shader" : "");
    return false;
}

/* A new shader is tried in the launch that its baseline ran in. */
static bool hold(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    if (pt_session_holds(run->sessions[side]))
        return true;
    if (run->replacements.count)
        side = PT_BEFORE;
    pt_hold_start(run->sessions[side], PT_HOLD_ANY);
    return pt_remeasure_await(&run->client.runner, err) || blame(run, side, err);
}

static bool run_job(struct pt_remeasure *run, enum pt_side side, struct pt_job job,
                    struct pt_error *err)
{
    pt_jobs jobs = {0};
    if (!hold(run, side, err) || !(PT_APPEND(&jobs, job) || PT_FAIL_MEMORY(err)))
        return false;
    pt_run_start(run->sessions[side], jobs, true);
    return pt_remeasure_await(&run->client.runner, err) || blame(run, side, err);
}

/* To start a task discards what it gave before. */
static void discard(struct pt_session *session, enum pt_task_id task)
{
    pt_session_set_state(session, task, PT_TASK_RUNNING, "");
    pt_session_end_task(session, PT_TASK_DONE, "");
}

static bool run_task(struct pt_remeasure *run, enum pt_side side, enum pt_task_id task,
                     struct pt_error *err)
{
    const struct pt_task_status *status = &profile_of(run, side)->tasks[task].status;
    run->tell(run->context, pt_path_of("%s of %c", pt_task_names[task], "AB"[side]).text, false);
    pt_session_set_state(run->sessions[side], task, PT_TASK_QUEUED, "");
    pt_queue_start(run->sessions[side]);
    return (pt_remeasure_await(&run->client.runner, err) &&
            (status->state == PT_TASK_DONE || PT_FAIL(err, "%s", status->message))) ||
           blame(run, side, err);
}

static bool start_afresh(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    const struct pt_job picture = {.restore = true, .picture = PT_PICTURE_PIXELS};
    for (enum pt_task_id task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        discard(run->sessions[side], task);
    pt_session_set_state(run->sessions[side], PT_TASK_TIMING, PT_TASK_CANCELLED, "");
    bool ok = run_task(run, side, PT_TASK_SCREENSHOT, err);
    for (int i = 1; run->replacements.count && side == PT_BEFORE && i < BASELINE_PICTURES; i++)
        ok = ok && run_job(run, side, picture, err);
    return ok && run_task(run, side, PT_TASK_COUNTERS, err);
}

static struct pt_path gpu_of(const struct pt_profile *profile)
{
    return pt_path_of("%s (%s, %s)", profile->gpu.model, profile->gpu.driver, profile->gpu.serial);
}

/* Fixes the side's job, which is a profile's own timed block, shortened. */
static bool run_pilot(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    struct pt_job *job = &run->jobs[side];
    *job = pt_plan_timing_job(profile_of(run, side));
    job->unmeasured = UNMEASURED;
    job->loops = LOOPS;
    struct pt_job pilot = *job;
    pilot.pilot = true;
    discard(run->sessions[side], PT_TASK_TIMING);
    if (!run_job(run, side, pilot, err))
        return false;
    return PT_LAST(&profile_of(run, side)->replays)->stamps.count ||
           PT_FAIL(err, "the frame of %s has nothing to time",
                   pt_session_path(run->sessions[side]));
}

/* The saved counters and the check for drift still hold on the GPU and driver that made them. Adds
 * the likely length of the side's turn to *pair_ns. */
static bool prepare_side(struct pt_remeasure *run, enum pt_side side, uint64_t *pair_ns,
                         struct pt_error *err)
{
    struct pt_session *session = run->sessions[side];
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_machine *machine = &run->client.runner.connection.machine;
    const struct pt_path saved_gpu = gpu_of(profile);
    const bool reuse = !run->replacements.count && pt_profile_complete(profile) &&
                       strcmp(profile->machine.fingerprint, machine->fingerprint) == 0;
    const uint64_t start_ns = pt_now_ns();
    pt_session_set_state(session, PT_TASK_TIMING, PT_TASK_CANCELLED, "");
    if (!pt_session_add(session, PT_RECORD(MACHINE, .machine = *machine), err) ||
        !hold(run, side, err))
        return false;
    *pair_ns += pt_now_ns() - start_ns;
    if (reuse && !run_pilot(run, side, err))
        return false;
    if ((!reuse || strcmp(saved_gpu.text, gpu_of(profile).text) != 0) &&
        !(start_afresh(run, side, err) && run_pilot(run, side, err)))
        return false;
    *pair_ns += PT_LAST(&profile->replays)->wall_ns;
    return true;
}

/* An even number, so that each side goes first as often. */
static uint32_t plan_pairs(double pair_s)
{
    double fewest = fmin(fmax(PATIENCE_S / pair_s, FEWEST_SLOW), FEWEST_PLANNED);
    return 2 * (uint32_t)(fmin(fmax(BUDGET_S / pair_s, fewest), MOST_PLANNED) / 2);
}

static bool enlist(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    struct pt_session *session = run->sessions[side];
    struct pt_settings *settings = &session->journal.profile->settings;
    session->client = &run->client;
    session->in_memory = true;
    if (run->relaunch)
        pt_session_allow_relaunch(session);
    settings->isolate = run->isolate;
    settings->precision = 0;
    settings->launches = 0;
    settings->loops = 2 * LOOPS; /* for two pilots */
    if (side == PT_AFTER && run->replacements.count) {
        session->frame_of = run->sessions[PT_BEFORE];
        session->replacements = run->replacements;
    }
    if (!pt_session_has_frame(session))
        return PT_FAIL(err, "%s has no frame", pt_session_path(session));
    return pt_hold_is_possible(session, PT_HOLD_ANY, err) || blame(run, side, err);
}

bool pt_remeasure_start(struct pt_remeasure *run, struct pt_error *err)
{
    uint64_t pair_ns = 0;
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        run->isolate |= profile_of(run, side)->settings.isolate;
    if (!enlist(run, PT_BEFORE, err) || !enlist(run, PT_AFTER, err) ||
        !pt_remeasure_prepare(run, err) || !prepare_side(run, PT_BEFORE, &pair_ns, err) ||
        !prepare_side(run, PT_AFTER, &pair_ns, err))
        return false;
    struct pt_path a = gpu_of(profile_of(run, PT_BEFORE)), b = gpu_of(profile_of(run, PT_AFTER));
    if (strcmp(a.text, b.text) != 0)
        return PT_FAIL(err, "A runs on %s, and B on %s; choose one with --gpu", a.text, b.text);
    if (!run->pairs)
        run->pairs = plan_pairs((double)pair_ns / PT_SECOND);
    return true;
}

bool pt_remeasure_sample(struct pt_remeasure *run, uint32_t pairs, struct pt_error *err)
{
    /* A frame is held with early jobs for Timing only while that task is not done. */
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        pt_session_set_state(run->sessions[side], PT_TASK_TIMING, PT_TASK_CANCELLED, "");
    for (uint32_t last = run->done + pairs; run->done < last; run->done++) {
        run->tell(run->context, pt_path_of("pair %u/%u", run->done + 1, last).text, false);
        run->client.holder = NULL;
        /* AB, BA, AB: neither side is always the later one. */
        for (uint32_t turn = 0; turn < PT_SIDES; turn++) {
            enum pt_side side = (run->done + turn) % PT_SIDES;
            if (!run_job(run, side, run->jobs[side], err))
                return false;
        }
    }
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        pt_session_set_state(run->sessions[side], PT_TASK_TIMING, PT_TASK_DONE, "");
    return true;
}

void pt_remeasure_end(struct pt_remeasure *run)
{
    pt_client_free(&run->client);
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        run->sessions[side]->client = &run->sessions[side]->own_client;
        if (*run->fetched[side].text)
            unlink(run->fetched[side].text);
    }
}
