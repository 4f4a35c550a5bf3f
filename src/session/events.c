/* What a session does with all that the agent sends. */
#include "model/text.h"
#include "session/parts.h"

#include <string.h>

void pt_session_announce(struct pt_session *session, const char *text)
{
    snprintf(session->announcement, sizeof session->announcement, "%s", text);
    pt_text_clean(session->announcement);
}

bool pt_session_take_announcement(struct pt_session *session, char *text, size_t size)
{
    snprintf(text, size, "%s", session->announcement);
    *session->announcement = '\0';
    return *text;
}

static void refuse_records(struct pt_session *session)
{
    pt_upload_drop(&session->upload);
    pt_connection_cancel(&session->connection);
}

/* A rerun may come after the driver was changed, and its figures must not join the old ones. A
 * capture can make several devices, so the last that a replay names counts. */
static void compare_gpu(struct pt_session *session, struct pt_record *record)
{
    const struct pt_gpu *was = &session->journal.profile->gpu, *is = &record->as.gpu;
    pt_record_edit_text(record, pt_text_clean);
    *session->other_gpu.message = '\0';
    if (strcmp(was->model, is->model) != 0 || strcmp(was->driver, is->driver) != 0)
        pt_error_set(&session->other_gpu,
                     "the profile was made on %s with %s, and the device now uses %s with %s; "
                     "make a new profile with --capture",
                     was->model, was->driver, is->model, is->driver);
}

/* A capture that was sent to the device keeps the name that it has here. */
static bool add_sent_capture(struct pt_session *session, struct pt_capture capture)
{
    const char *name = pt_path_base(session->journal.profile->settings.target.capture);
    const char *dot = strrchr(name, '.');
    struct pt_path app = pt_path_of("%.*s", (int)(dot > name ? dot - name : PATH_MAX), name);
    capture.app = app.text;
    return pt_journal_add(&session->journal, PT_RECORD(CAPTURE, .capture = capture),
                          &session->fault);
}

/* False, with the session's fault set, if the task cannot go on. */
static bool use_record(struct pt_session *session, struct pt_record *record)
{
    const struct pt_profile *profile = session->journal.profile;
    bool is_note = record->type == PT_RECORD_LOG || record->type == PT_RECORD_PROGRESS;
    bool ok = true;
    if (pt_session_awaits_trigger(session) && pt_manual_take(session, record))
        return true;
    if (profile->current == PT_TASK_EXPORT && !is_note) {
        ok = record->type != PT_RECORD_DATA ||
             pt_download_write(&session->download, &record->as.data.bytes, &session->fault);
    } else if (record->type == PT_RECORD_KEPT) {
        session->upload.kept = pt_path_of("%s", record->as.kept.path);
    } else if (record->type == PT_RECORD_CAPTURE && *session->upload.kept.text) {
        ok = add_sent_capture(session, record->as.capture);
    } else if (record->type == PT_RECORD_GPU && profile->replays.count) {
        compare_gpu(session, record);
    } else if (record->type == PT_RECORD_REPLAY_END && *session->other_gpu.message &&
               profile->current != PT_TASK_SHADERS) {
        ok = PT_FAIL(&session->fault, "%s", session->other_gpu.message);
    } else if (profile->current > PT_TASK_EXPORT) {
        ok = pt_on_request_take(session, record);
    } else if (record->type != PT_RECORD_SETTINGS && record->type != PT_RECORD_TASK) {
        /* The host alone says what a profile is for, and how its tasks stand. */
        return pt_journal_take(&session->journal, record, &session->fault);
    }
    pt_record_free(record);
    return ok;
}

static enum pt_change take_record(struct pt_session *session, struct pt_record *record)
{
    enum pt_record_type type = record->type;
    if (*session->fault.message)
        pt_record_free(record);
    else if (!use_record(session, record))
        refuse_records(session);
    if (type == PT_RECORD_DATA || type == PT_RECORD_DRAWS ||
        (pt_record_is_of_replay(type) && type != PT_RECORD_NOTICE))
        return PT_CHANGE_NONE;
    return type == PT_RECORD_LOG || type == PT_RECORD_PROGRESS || type == PT_RECORD_NOTICE
               ? PT_CHANGE_PROGRESS
               : PT_CHANGE_RESULTS;
}

static void validate(struct pt_session *session, struct pt_event *event)
{
    struct pt_error err;
    bool ended = event->kind != PT_EVENT_RECORD;
    bool ok =
        pt_validation_take(&session->validation, event, &err) &&
        (!ended ||
         pt_journal_add(
             &session->journal,
             PT_RECORD(PROGRESS, .progress = pt_validation_progress(&session->validation)), &err));
    if (!ok) {
        pt_connection_close(&session->connection);
        pt_session_give_up(session, PT_TASK_FAILED, err.message);
    } else if (!session->validation.connection) {
        session->checked = true;
        pt_session_take_step(session);
    }
}

static enum pt_change take_event(struct pt_session *session, struct pt_event *event)
{
    bool announces = event->kind == PT_EVENT_RECORD && event->record.type == PT_RECORD_PROGRESS &&
                     event->record.as.progress.announce;
    if (announces)
        pt_session_announce(session, event->record.as.progress.text);
    if (event->kind == PT_EVENT_LOST) {
        session->lost = true;
        pt_session_give_up(session, PT_TASK_FAILED, event->why.message);
    } else if (!session->running) {
        return PT_CHANGE_NONE; /* the greeting, for a task that was cancelled before it */
    } else if (session->validation.connection && session->cancelling &&
               event->kind != PT_EVENT_RECORD) {
        pt_session_end_task(session, PT_TASK_CANCELLED, "");
    } else if (session->validation.connection && !announces) {
        validate(session, event);
    } else if (event->kind == PT_EVENT_RECORD) {
        return take_record(session, &event->record);
    } else if (*session->fault.message) {
        pt_session_end_task(session, PT_TASK_FAILED, session->fault.message);
    } else if (event->kind == PT_EVENT_GREETED || event->kind == PT_EVENT_DONE) {
        pt_session_take_step(session);
    } else {
        pt_session_end_task(session,
                            event->kind == PT_EVENT_CANCELLED ? PT_TASK_CANCELLED : PT_TASK_FAILED,
                            event->why.message);
    }
    pt_session_run_next(session);
    return PT_CHANGE_RESULTS;
}

struct pollfd pt_session_poll(const struct pt_session *session)
{
    return pt_connection_poll(&session->connection);
}

enum pt_change pt_session_pump(struct pt_session *session)
{
    enum pt_change change = PT_CHANGE_NONE;
    for (struct pt_event event; pt_connection_next(&session->connection, &event);) {
        enum pt_change made = take_event(session, &event);
        change = PT_MAX(change, made);
    }
    if (!pt_upload_continue(&session->upload, &session->connection, &session->fault))
        refuse_records(session);
    return change;
}
