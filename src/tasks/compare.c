/* Makes two frames ready to take turns. */
#include "tasks/compare.h"

#include "base/clock.h"
#include "tasks/hold.h"
#include "tasks/plan.h"
#include "tasks/queue.h"
#include "tasks/state.h"

#include <string.h>
#include <unistd.h>

enum {
    PILOT_LOOPS = 2,
    EARLY_LOOPS = 8, /* of a segment that cannot be held, in each launch */
    TURN_MS = 5,     /* at least, for the evidence of other programs */
    MOST_TURN_LOOPS = 16,
    FEWEST_TURNS = 4, /* in a launch */
    MOST_TURNS = 64,
    ALL_TURNS = 9000,      /* under a profile's limit on replays */
    BASELINE_PICTURES = 3, /* to learn which pixels vary by themselves */
};

/* Of the memory, the most that A may use if B is to join it, and the most that B may use of the
 * rest. A GPU that is short of memory moves some out, and then runs slower without a word. */
static const double most_memory_shares[PT_SIDES] = {0.45, 0.9};

static struct pt_profile *profile_of(const struct pt_remeasure *run, enum pt_side side)
{
    return run->sessions[side]->journal.profile;
}

struct pt_session *pt_session_of_command(const struct pt_settings *settings, const char *name,
                                         struct pt_error *err)
{
    struct pt_session *session = pt_session_create(*settings, NULL, false, err);
    if (!session)
        return NULL;
    memset(session->wanted, false, sizeof session->wanted);
    session->journal.path = pt_path_of("'%s'", name);
    return session;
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
    struct pt_session *session = run->sessions[side];
    const struct pt_task_status *status = &profile_of(run, side)->tasks[task].status;
    run->tell(run->context, pt_path_of("%s of %c", pt_task_names[task], "AB"[side]).text, false);
    pt_session_set_state(session, task, PT_TASK_QUEUED, "");
    pt_queue_start(session);
    return (pt_remeasure_await(&session->client->runner, err) &&
            (status->state == PT_TASK_DONE || PT_FAIL(err, "%s", status->message))) ||
           pt_remeasure_blame(run, side, err);
}

static bool start_afresh(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    const struct pt_job picture = {.restore = true, .picture = PT_PICTURE_PIXELS};
    for (enum pt_task_id task = PT_TASK_SCREENSHOT; task < PT_TASK_COUNT; task++)
        discard(run->sessions[side], task);
    pt_session_set_state(run->sessions[side], PT_TASK_TIMING, PT_TASK_CANCELLED, "");
    bool ok = run_task(run, side, PT_TASK_SCREENSHOT, err);
    for (int i = 1; run->replacements.count && side == PT_BEFORE && i < BASELINE_PICTURES; i++)
        ok = ok && pt_remeasure_run(run, side, picture, err);
    return ok && run_task(run, side, PT_TASK_COUNTERS, err);
}

static struct pt_path gpu_of(const struct pt_profile *profile)
{
    return pt_path_of("%s (%s, %s)", profile->gpu.model, profile->gpu.driver, profile->gpu.serial);
}

/* Fixes the side's job, which is a profile's own timed block, shortened. */
static bool run_pilot(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    struct pt_job pilot = run->jobs[side] = pt_plan_timing_job(profile_of(run, side));
    pilot.pilot = true;
    pilot.loops = PILOT_LOOPS;
    discard(run->sessions[side], PT_TASK_TIMING);
    if (!pt_remeasure_run(run, side, pilot, err))
        return false;
    return PT_LAST(&profile_of(run, side)->replays)->stamps.count ||
           PT_FAIL(err, "the frame of %s has nothing to time",
                   pt_session_path(run->sessions[side]));
}

/* What a side's launch and loop take. */
struct costs {
    uint64_t launch_ns, loop_ns;
    bool has_early_segments;
};

/* The saved counters and the check for drift still hold on the GPU and driver that made them. */
static bool prepare_side(struct pt_remeasure *run, enum pt_side side, struct costs *costs,
                         struct pt_error *err)
{
    struct pt_session *session = run->sessions[side];
    const struct pt_profile *profile = session->journal.profile;
    const struct pt_machine *machine = &run->clients->runner.connection.machine;
    const struct pt_path saved_gpu = gpu_of(profile);
    const bool reuse = !run->replacements.count && pt_profile_complete(profile) &&
                       strcmp(profile->machine.fingerprint, machine->fingerprint) == 0;
    const uint64_t start_ns = pt_now_ns();
    pt_session_set_state(session, PT_TASK_TIMING, PT_TASK_CANCELLED, "");
    if (!pt_session_add(session, PT_RECORD(MACHINE, .machine = *machine), err) ||
        !(pt_session_has_frame(session) ? pt_remeasure_hold(run, side, err)
                                        : run_task(run, side, PT_TASK_CAPTURE, err)))
        return false;
    costs->launch_ns = pt_now_ns() - start_ns;
    if (reuse && !run_pilot(run, side, err))
        return false;
    if ((!reuse || strcmp(saved_gpu.text, gpu_of(profile).text) != 0) &&
        !(start_afresh(run, side, err) && run_pilot(run, side, err)))
        return false;
    costs->loop_ns = PT_MAX(session->client->held.frame_ns, 1);
    costs->has_early_segments = session->client->held.segments > 1;
    return true;
}

static void part_if_crowded(struct pt_remeasure *run, enum pt_side side)
{
    if (pt_remeasure_holds_both(run) &&
        run->clients[side].held.memory_share > most_memory_shares[side])
        pt_remeasure_part(run, "the memory is too short for both");
}

/* An app may allow only one of itself, as by a lock or a port. */
static bool prepare_sides(struct pt_remeasure *run, struct costs costs[PT_SIDES],
                          struct pt_error *err)
{
    if (!prepare_side(run, PT_BEFORE, &costs[PT_BEFORE], err))
        return false;
    part_if_crowded(run, PT_BEFORE);
    if (prepare_side(run, PT_AFTER, &costs[PT_AFTER], err)) {
        part_if_crowded(run, PT_AFTER);
        return true;
    }
    if (!pt_remeasure_holds_both(run) ||
        run->clients[PT_AFTER].runner.result.ending == PT_ENDED_CANCELLED)
        return false;
    pt_remeasure_part(run, "B does not run while A is held");
    return prepare_side(run, PT_AFTER, &costs[PT_AFTER], err);
}

/* More turns cannot tell what differs from launch to launch. The best number is the root of two
 * ratios: a turn's variance over a launch's, and a launch's cost over a turn's. */
static void plan_turns(struct pt_remeasure *run, const struct costs costs[PT_SIDES])
{
    const struct costs *a = &costs[PT_BEFORE], *b = &costs[PT_AFTER];
    const bool is_early = a->has_early_segments || b->has_early_segments;
    const uint64_t loop_ns = (a->loop_ns + b->loop_ns) / 2;
    uint64_t loops = PT_MIN((TURN_MS * PT_MS + loop_ns - 1) / loop_ns, MOST_TURN_LOOPS);
    const double variances = run->replacements.count ? 100 : 10; /* one launch has both shaders */
    const double cost = (double)(a->launch_ns + b->launch_ns) / (double)(2 * loops * loop_ns);
    uint64_t turns = (uint64_t)sqrt(variances * cost);
    turns = PT_MIN(PT_MAX(turns, FEWEST_TURNS), MOST_TURNS);
    if (is_early) {
        turns = PT_MIN(turns, EARLY_LOOPS / PT_MIN(loops, 2));
        loops = EARLY_LOOPS / turns;
    }
    /* Such a frame is played again for each turn of a new shader. */
    if (is_early && run->replacements.count) {
        turns = 2;
        loops = EARLY_LOOPS / turns;
    }
    turns = PT_MIN(turns, ALL_TURNS / PT_MAX(run->fewest_pairs, 1));
    run->turns = (uint32_t)(turns - turns % 2);
    run->jobs[PT_BEFORE].loops = run->jobs[PT_AFTER].loops = (uint32_t)loops;
    run->most = ALL_TURNS / run->turns;
    run->fresh = !is_early && pt_remeasure_holds_both(run);
}

static bool enlist(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    struct pt_session *session = run->sessions[side];
    struct pt_settings *settings = &session->journal.profile->settings;
    session->client = run->clients;
    session->in_memory = true;
    if (run->relaunch || session->made_here)
        pt_session_allow_relaunch(session);
    settings->isolate = run->isolate;
    settings->precision = 0;
    settings->launches = 0;
    settings->loops = EARLY_LOOPS;
    if (side == PT_AFTER && run->replacements.count) {
        session->frame_of = run->sessions[PT_BEFORE];
        session->replacements = run->replacements;
    }
    if (session->made_here)
        return true;
    if (!pt_session_has_frame(session))
        return PT_FAIL(err, "%s has no frame", pt_session_path(session));
    return pt_hold_is_possible(session, PT_HOLD_ANY, err) || pt_remeasure_blame(run, side, err);
}

bool pt_remeasure_start(struct pt_remeasure *run, struct pt_error *err)
{
    struct costs costs[PT_SIDES] = {0};
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        run->isolate |= profile_of(run, side)->settings.isolate;
    if (!enlist(run, PT_BEFORE, err) || !enlist(run, PT_AFTER, err) ||
        !pt_remeasure_prepare(run, err) || !prepare_sides(run, costs, err))
        return false;
    /* Two commands may well choose two drivers. */
    struct pt_path a = gpu_of(profile_of(run, PT_BEFORE)), b = gpu_of(profile_of(run, PT_AFTER));
    if (!run->sessions[PT_BEFORE]->made_here && strcmp(a.text, b.text) != 0)
        return PT_FAIL(err, "A runs on %s, and B on %s; choose one with --gpu", a.text, b.text);
    if (*run->apart_because.message)
        run->tell(run->context,
                  pt_path_of("%s, so they take turns by launch, which is less exact",
                             run->apart_because.message)
                      .text,
                  true);
    plan_turns(run, costs);
    return true;
}

void pt_remeasure_end(struct pt_remeasure *run)
{
    for (enum pt_side side = PT_SIDES; side-- > 0;) {
        pt_client_free(&run->clients[side]);
        run->sessions[side]->client = &run->sessions[side]->own_client;
        if (*run->fetched[side].text)
            unlink(run->fetched[side].text);
    }
}
