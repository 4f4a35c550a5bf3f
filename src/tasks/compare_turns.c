/* The turns that two frames take. */
#include "tasks/compare.h"
#include "tasks/hold.h"
#include "tasks/run.h"
#include "tasks/state.h"

bool pt_remeasure_blame(const struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    pt_error_prefix(err, "measuring %s%s", pt_session_path(run->sessions[side]),
                    side == PT_AFTER && run->replacements.count ? " with the new shader" : "");
    return false;
}

/* A new shader is tried in the launch that its baseline ran in. */
bool pt_remeasure_hold(struct pt_remeasure *run, enum pt_side side, struct pt_error *err)
{
    if (pt_session_holds(run->sessions[side]))
        return true;
    struct pt_session *session = run->sessions[run->replacements.count ? PT_BEFORE : side];
    if (!session->client->runner.connection.link) {
        *err = session->client->runner.loss;
        return pt_remeasure_blame(run, side, err);
    }
    pt_hold_start(session, PT_HOLD_ANY);
    return pt_remeasure_await(&session->client->runner, err) || pt_remeasure_blame(run, side, err);
}

bool pt_remeasure_run(struct pt_remeasure *run, enum pt_side side, struct pt_job job,
                      struct pt_error *err)
{
    struct pt_session *session = run->sessions[side];
    pt_jobs jobs = {0};
    if (!pt_remeasure_hold(run, side, err) || !(PT_APPEND(&jobs, job) || PT_FAIL_MEMORY(err)))
        return false;
    pt_run_start(session, jobs, true);
    return pt_remeasure_await(&session->client->runner, err) || pt_remeasure_blame(run, side, err);
}

/* A launch's first loop may compile, and is not measured. Its picture shows whether the app draws
 * the same in every launch. */
static bool take_turn(struct pt_remeasure *run, enum pt_side side, bool is_first,
                      struct pt_error *err)
{
    struct pt_job job = run->jobs[side];
    job.unmeasured = is_first;
    job.picture = is_first ? PT_PICTURE_HASH : PT_PICTURE_NONE;
    return pt_remeasure_run(run, side, job, err);
}

/* AB, BA, AB: neither side is always the later one. */
static enum pt_side side_at(uint32_t round, uint32_t place)
{
    return (round + place) % PT_SIDES;
}

static bool alternate_loops(struct pt_remeasure *run, struct pt_error *err)
{
    for (uint32_t place = 0; place < PT_SIDES; place++)
        if (!pt_remeasure_hold(run, side_at(run->done, place), err))
            return false;
    for (uint32_t turn = 0; turn < run->turns; turn++)
        for (uint32_t place = 0; place < PT_SIDES; place++)
            if (!take_turn(run, side_at(run->done + turn, place), turn == 0, err))
                return false;
    return true;
}

static bool alternate_launches(struct pt_remeasure *run, struct pt_error *err)
{
    for (uint32_t place = 0; place < PT_SIDES; place++)
        for (uint32_t turn = 0; turn < run->turns; turn++)
            if (!take_turn(run, side_at(run->done, place), turn == 0, err))
                return false;
    return true;
}

static void set_timing(struct pt_remeasure *run, enum pt_task_state state)
{
    for (enum pt_side side = 0; side < PT_SIDES; side++)
        if (run->sessions[side]->journal.profile->tasks[PT_TASK_TIMING].status.state != state)
            pt_session_set_state(run->sessions[side], PT_TASK_TIMING, state, "");
}

bool pt_remeasure_add_pair(struct pt_remeasure *run, struct pt_error *err)
{
    const bool at_once = run->replacements.count || pt_remeasure_holds_both(run);
    /* A frame is held with early jobs for Timing only while that task is not done. */
    set_timing(run, PT_TASK_CANCELLED);
    if (!run->fresh)
        run->clients[PT_BEFORE].holder = run->clients[PT_AFTER].holder = NULL;
    run->fresh = false;
    if (!(at_once ? alternate_loops : alternate_launches)(run, err))
        return false;
    run->done++;
    return true;
}

void pt_remeasure_pause(struct pt_remeasure *run)
{
    set_timing(run, PT_TASK_DONE);
}
