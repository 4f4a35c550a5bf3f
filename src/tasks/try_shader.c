/* The task Trial. Its loops and its verdict stay out of the profile. */
#include "tasks/run.h"
#include "tasks/tasks.h"

static bool trial_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    const struct pt_client *client = session->client;
    pt_jobs jobs = {0};
    if (operation->steps > 0)
        return pt_trial_judge(&session->trial, err);
    if (!pt_trial_plan(&session->trial, session->journal.profile, &client->held,
                       client->caveat.message, &jobs, err)) {
        PT_VEC_FREE(&jobs);
        return false;
    }
    pt_run_start(session, jobs, false);
    return true;
}

static enum pt_taking trial_take(struct pt_operation *operation, struct pt_record *record,
                                 struct pt_error *err)
{
    if (record->type == PT_RECORD_LOG || record->type == PT_RECORD_PROGRESS)
        return PT_PASSED;
    return pt_taken_if(pt_trial_take(&PT_SESSION_OF(operation, task)->trial, record, err));
}

const struct pt_operation_ops pt_trial_task = {.step = trial_step, .take = trial_take};
