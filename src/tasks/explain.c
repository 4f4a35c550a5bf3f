/* The task Explain. Its loops stay out of the profile; only what they show goes in. */
#include "tasks/run.h"
#include "tasks/state.h"
#include "tasks/tasks.h"

#include <math.h>
#include <stdio.h>

static bool explain_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_study *study = &session->explain.study;
    pt_jobs jobs = {0};
    if (operation->steps == 0) {
        pt_study_begin(study, session->explain.work, session->explain.rounds,
                       session->explain.of_each);
        study->caveat = session->client->caveat;
    }
    if (!pt_study_plan(study, session->journal.profile, &jobs, err) ||
        (jobs.count && !pt_session_add(session, PT_RECORD(LOG, .log.text = study->doing), err))) {
        PT_VEC_FREE(&jobs);
        return false;
    }
    if (!jobs.count)
        return pt_session_add(session, PT_RECORD(EXPERIMENTS, .experiments = study->result), err) &&
               pt_session_save(session, err);
    pt_run_start(session, jobs, false);
    return true;
}

static enum pt_taking explain_take(struct pt_operation *operation, struct pt_record *record,
                                   struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, task);
    struct pt_study *study = &session->explain.study;
    if (record->type == PT_RECORD_PROGRESS && !record->as.progress.announce) {
        struct pt_progress progress = record->as.progress;
        const double left_s = pt_study_left_ns(study) / 1e9;
        char text[sizeof study->doing + 48];
        snprintf(text, sizeof text, "about %.0f s left; %s", fmin(ceil(left_s), 1e6), study->doing);
        progress.text = isnan(left_s) ? study->doing : text;
        return pt_taken_if(pt_session_add(session, PT_RECORD(PROGRESS, .progress = progress), err));
    }
    return pt_study_take(study, session->journal.profile, record, err) ? PT_PASSED : PT_REJECTED;
}

const struct pt_operation_ops pt_explain_task = {.step = explain_step, .take = explain_take};
