/* Runs a session's tasks in turn: their states, and the requests that each makes. */
#include "base/clock.h"
#include "session/parts.h"
#include "session/plan.h"

#include <string.h>
#include <sys/stat.h>

bool pt_session_has_capture(const struct pt_session *session)
{
    return session->journal.profile->tasks[PT_TASK_CAPTURE].status.state == PT_TASK_DONE;
}

/* A failure here is met again, and reported, by pt_session_finish. */
void pt_session_set_state(struct pt_session *session, enum pt_task_id task,
                          enum pt_task_state state, const char *message, uint64_t elapsed_ns)
{
    struct pt_error unused;
    struct pt_task_status status = {task, state, (char *)message, elapsed_ns};
    session->wanted[task] = state == PT_TASK_QUEUED;
    if (pt_journal_add(&session->journal, PT_RECORD(TASK, .task = status), &unused) &&
        state > PT_TASK_RUNNING && pt_session_has_capture(session))
        pt_journal_save(&session->journal, &unused);
    if (task == PT_TASK_EXPORT && state > PT_TASK_RUNNING)
        pt_download_drop(&session->download);
}

void pt_session_end_task(struct pt_session *session, enum pt_task_state state, const char *message)
{
    const struct pt_profile *profile = session->journal.profile;
    struct pt_error unused;
    if (!session->running)
        return;
    /* Frames that were taken by hand stay good, whatever became of the app or the link. */
    if (profile->current == PT_TASK_CAPTURE && session->manual.captured) {
        state = PT_TASK_DONE;
        message = "";
    }
    session->running = false;
    pt_upload_drop(&session->upload);
    if (session->validation.connection)
        pt_validation_free(&session->validation);
    pt_journal_keep_log(&session->journal, &unused);
    pt_session_set_state(session, profile->current, state, message,
                         pt_now_ns() - session->started_ns);
    if (profile->current == PT_TASK_COUNTERS && state == PT_TASK_DONE &&
        profile->tasks[PT_TASK_TIMING].status.state == PT_TASK_DONE &&
        pt_plan_times_again(profile)) {
        pt_session_announce(session,
                            "the frame drifts, so it is timed again with its contents restored");
        pt_session_set_state(session, PT_TASK_TIMING, PT_TASK_QUEUED, "", 0);
    }
}

static void cancel_queued(struct pt_session *session, const char *message)
{
    for (enum pt_task_id task = 0; task < PT_TASK_SLOTS; task++)
        if (session->wanted[task])
            pt_session_set_state(session, task, PT_TASK_CANCELLED, message, 0);
}

void pt_session_give_up(struct pt_session *session, enum pt_task_state state, const char *message)
{
    pt_session_end_task(session, state, message);
    cancel_queued(session, state == PT_TASK_FAILED ? "the device was lost" : "");
}

bool pt_session_connect(struct pt_session *session, struct pt_error *err)
{
    if (session->connection.link)
        return true;
    pt_validation_free(&session->validation);
    session->checked =
        session->journal.profile->settings.no_validate || getenv("PASSTIME_NO_VALIDATE");
    session->lost = !pt_connection_open(&session->connection, session->device.text,
                                        session->journal.profile->settings.gpu, err);
    return !session->lost;
}

/* A cached failure may have been put right since, so only a fresh one blocks a task. */
static bool recall_checklist(struct pt_session *session)
{
    const struct pt_target *target = &session->journal.profile->settings.target;
    struct pt_checklist *list = &session->validation.list;
    struct pt_error unused;
    bool good = pt_validation_recall(&session->connection, list);
    for (enum pt_task_id task = session->journal.profile->current; task < PT_TASK_COUNT; task++)
        good = good && pt_checklist_allows(list, target, task, &unused);
    if (!good)
        pt_checklist_free(list);
    return good;
}

static bool is_upload(const struct pt_session *session)
{
    struct stat status;
    return session->connection.remote &&
           stat(session->journal.profile->settings.target.capture, &status) == 0 &&
           S_ISREG(status.st_mode);
}

/* Each of these three asks nothing if the task is complete. */

static bool ask_capture(struct pt_session *session, unsigned step, struct pt_error *err)
{
    struct pt_target target = session->journal.profile->settings.target;
    if (*session->journal.profile->capture.path)
        return true;
    if (step == 0 && is_upload(session))
        return pt_upload_begin(&session->upload, &session->connection, target.capture, err);
    if (*session->upload.kept.text)
        target.capture = session->upload.kept.text;
    return (step <= (*session->upload.kept.text ? 1U : 0U) ||
            PT_FAIL(err, "the agent named no capture")) &&
           pt_connection_ask(&session->connection, "capture", &pt_target_schema, &target, err);
}

struct pt_replay_request pt_session_replay_request(const struct pt_profile *profile)
{
    return (struct pt_replay_request){.capture = profile->capture.path,
                                      .frame = profile->capture.frame,
                                      .submits = profile->capture.submits,
                                      .watchdog_s = profile->settings.target.watchdog_s};
}

static bool ask_export(struct pt_session *session, unsigned step, struct pt_error *err)
{
    struct pt_replay_request request = pt_session_replay_request(session->journal.profile);
    if (step > 0)
        return pt_download_commit(&session->download, err);
    if (session->download.what == PT_EXPORT_RENDERDOC)
        return pt_connection_ask(&session->connection, "renderdoc", &pt_replay_request_schema,
                                 &request, err);
    return pt_connection_ask(&session->connection, "fetch", &pt_transfer_schema,
                             &(struct pt_transfer){.capture = request.capture}, err);
}

static bool ask_replay(struct pt_session *session, unsigned step, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    struct pt_replay_request request = pt_session_replay_request(profile);
    if (step > 0 &&
        (!profile->replays.count || PT_LAST(&profile->replays)->task != profile->current))
        return PT_FAIL(err, "the agent sent no replay");
    bool ok =
        (pt_plan_step(profile, profile->current, step, &request.jobs) || PT_FAIL_MEMORY(err)) &&
        (!request.jobs.count || pt_connection_ask(&session->connection, "replay",
                                                  &pt_replay_request_schema, &request, err));
    PT_VEC_FREE(&request.jobs);
    return ok;
}

static bool is_same_machine(struct pt_session *session, struct pt_error *err)
{
    const struct pt_machine *was = &session->journal.profile->machine;
    const struct pt_machine *is = &session->connection.machine;
    if (!*was->name)
        return pt_journal_add(&session->journal, PT_RECORD(MACHINE, .machine = *is), err);
    return strcmp(was->name, is->name) == 0 ||
           PT_FAIL(err, "the profile was made on %s, and %s is %s", was->name, session->device.text,
                   is->name);
}

static bool ask_next(struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    if (profile->current == PT_TASK_EXPORT)
        return ask_export(session, session->step++, err);
    if (profile->current == PT_TASK_SHADERS)
        return pt_shaders_ask(session, session->step++, err);
    if (!is_same_machine(session, err))
        return false;
    if (profile->current == PT_TASK_EXPLAIN)
        return pt_explain_ask(session, err);
    if (!session->checked && !recall_checklist(session)) {
        pt_session_announce(session, "validating the device, which is new or has changed");
        return pt_validation_start(&session->validation, &session->connection, err);
    }
    session->checked = true;
    return pt_checklist_allows(&session->validation.list, &profile->settings.target,
                               profile->current, err) &&
           (profile->current == PT_TASK_CAPTURE ? ask_capture : ask_replay)(session,
                                                                            session->step++, err);
}

/* The message of a task that is done. */
static const char *product_of(const struct pt_session *session)
{
    enum pt_task_id task = session->journal.profile->current;
    if (task == PT_TASK_EXPORT)
        return session->download.path.text;
    return task == PT_TASK_SHADERS ? session->saving.folder.text : "";
}

void pt_session_take_step(struct pt_session *session)
{
    struct pt_error err;
    if (!pt_session_connect(session, &err))
        pt_session_give_up(session, PT_TASK_FAILED, err.message);
    else if (!session->connection.greeted)
        return;
    else if (!ask_next(session, &err))
        pt_session_end_task(session, PT_TASK_FAILED, err.message);
    else if (!session->connection.asking)
        pt_session_end_task(session, PT_TASK_DONE, product_of(session));
    else if (session->cancelling)
        pt_connection_cancel(&session->connection);
}

void pt_session_run_next(struct pt_session *session)
{
    for (enum pt_task_id task = 0; task < PT_TASK_SLOTS && !session->running; task++) {
        if (task != PT_TASK_CAPTURE && !pt_session_has_capture(session))
            cancel_queued(session, "there is no capture");
        if (!session->wanted[task])
            continue;
        pt_session_set_state(session, task, PT_TASK_RUNNING, "", 0);
        session->running = true;
        session->cancelling = false;
        *session->fault.message = *session->other_gpu.message = '\0';
        session->step = 0;
        session->started_ns = pt_now_ns();
        pt_session_take_step(session);
    }
}
