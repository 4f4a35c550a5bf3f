#include "tasks/run.h"

#include "model/text.h"
#include "tasks/hold.h"
#include "tasks/state.h"

static bool run_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, run);
    struct pt_running_task *run = &session->run;
    if (operation->steps > 0)
        return run->ended == run->jobs.count ||
               PT_FAIL(err, "the agent sent %s", run->ended ? "too few replays" : "no replay");
    run->jobs.items->describe |= run->for_profile && !session->journal.profile->replays.count;
    PT_EACH (job, &run->jobs) {
        if (session->replacements.count)
            job->replacements = session->replacements;
        /* The first execution had the app's own shaders. */
        job->restore |= session->replacements.count && !job->loops;
    }
    return (!run->for_profile || pt_session_note_launch(session, err)) &&
           pt_runner_ask(operation->runner, "run", &pt_job_list_schema,
                         &(struct pt_job_list){run->jobs}, err);
}

/* A rerun may come after the driver was changed, and its figures must not join the old ones. */
static enum pt_taking take_gpu(struct pt_session *session, struct pt_record *record,
                               struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    if (session->run.for_profile && (session->in_memory || !profile->replays.count))
        return pt_session_take(session, record, err);
    pt_record_edit_text(record, pt_text_clean);
    if (profile->current == PT_TASK_SHADERS ||
        pt_hold_is_same_gpu(&profile->gpu, &record->as.gpu, &session->run.other_gpu))
        *session->run.other_gpu.message = '\0';
    return PT_TAKEN;
}

static enum pt_taking run_take(struct pt_operation *operation, struct pt_record *record,
                               struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, run);
    struct pt_running_task *run = &session->run;
    const enum pt_record_type type = record->type;
    if (type == PT_RECORD_GPU)
        return take_gpu(session, record, err);
    if (type == PT_RECORD_REPLAY_END && *run->other_gpu.message)
        return pt_taken_if(PT_FAIL(err, "%s", run->other_gpu.message));
    if (type == PT_RECORD_REPLAY_END && run->ended++ == run->jobs.count)
        return pt_taken_if(PT_FAIL(err, "the agent sent too many replays"));
    const bool is_result =
        pt_record_is_of_replay(type) || type == PT_RECORD_REPLAY_END || type == PT_RECORD_COUNTER;
    return run->for_profile && is_result ? pt_session_take(session, record, err) : PT_PASSED;
}

static void run_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_session *session = PT_SESSION_OF(operation, run);
    PT_VEC_FREE(&session->run.jobs);
    if (result->not_held) {
        session->client->holder = NULL;
        pt_error_set(&session->client->gone, "%s",
                     *result->why.message ? result->why.message : "no frame is held");
    }
}

void pt_run_start(struct pt_session *session, pt_jobs jobs, bool for_profile)
{
    static const struct pt_operation_ops ops = {.step = run_step, .take = run_take, .end = run_end};
    session->run = (struct pt_running_task){.jobs = jobs, .for_profile = for_profile};
    pt_runner_start(&session->client->runner, &session->run.operation, &ops);
}
