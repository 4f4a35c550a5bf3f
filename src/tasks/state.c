#include "tasks/state.h"

#include "base/clock.h"
#include "config/catalogue.h"
#include "config/device.h"
#include "store/inputs.h"

#include <string.h>
#include <sys/random.h>

struct pt_session *pt_session_new(struct pt_error *err)
{
    struct pt_session *session = calloc(1, sizeof *session);
    if (!session) {
        pt_error_set(err, "out of memory");
        return NULL;
    }
    session->journal.fd = session->handover = -1;
    session->client = &session->own_client;
    session->frame_of = session;
    session->following.capture.type = PT_RECORD_UNKNOWN;
    return session;
}

static bool add_counter(void *journal, const struct pt_counter *counter, struct pt_error *err)
{
    return pt_journal_add(journal, PT_RECORD(COUNTER, .counter = *counter), err);
}

struct pt_session *pt_session_create(struct pt_settings settings, const char *path, bool replace,
                                     struct pt_error *err)
{
    struct pt_session *session = pt_session_new(err);
    if (!session)
        return NULL;
    session->device = pt_path_of("%s", settings.device);
    session->first_path = pt_path_of("%s", path ? path : "");
    session->in_memory = !path;
    session->trusted = session->made_here = true;
    settings.version = PACKAGE_VERSION;
    settings.created_unix_s = (uint64_t)time(NULL);
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        session->wanted[task] = settings.kind == PT_KIND_FRAME;
    if ((getentropy(&settings.id, sizeof settings.id) == 0 ||
         PT_FAIL_ERRNO(err, "cannot get random bytes")) &&
        pt_journal_new(&session->journal, path, replace, err) &&
        pt_journal_add(&session->journal, PT_RECORD(SETTINGS, .settings = settings), err) &&
        (settings.kind != PT_KIND_FRAME || pt_catalogue_visit(add_counter, &session->journal, err)))
        return session;
    pt_session_free(session);
    return NULL;
}

struct pt_session *pt_session_begin(const struct pt_settings *wanted, const char *path,
                                    bool replace, struct pt_error *err)
{
    struct pt_settings settings = *wanted;
    struct pt_device_config device;
    if (!pt_config_device(settings.device ? settings.device : "", &device, err))
        return NULL;
    settings.device = (char *)device.name;
    pt_inputs_add_target(&settings.target);
    struct pt_session *session = pt_session_create(settings, path, replace, err);
    if (session && pt_session_connect(session, err))
        return session;
    pt_session_free(session);
    return NULL;
}

static void free_one(struct pt_session *session)
{
    PT_VEC_FREE(&session->following.later);
    pt_record_free(&session->following.capture);
    pt_record_free(&session->following.preview);
    pt_draft_drop(&session->export.draft);
    pt_stage_picture_free(&session->pictures.shown.picture);
    pt_study_free(&session->explain.study);
    pt_strings_free(&session->shaders.missing);
    pt_strings_free(&session->inspection.shaders);
    PT_VEC_FREE(&session->inspection.pipelines);
    pt_shader_facts_free(&session->inspection.facts);
    pt_trial_free(&session->trial);
    for (size_t i = 0; i < PT_SETTINGS; i++)
        free(session->suggestions[i].advice);
    pt_journal_free(&session->journal);
    free(session);
}

void pt_session_free(struct pt_session *session)
{
    if (!session)
        return;
    pt_client_free(&session->own_client);
    PT_EACH (later, &session->following.later)
        free_one(*later);
    free_one(session);
}

bool pt_session_connect(struct pt_session *session, struct pt_error *err)
{
    return pt_client_open(session->client, session->device.text,
                          session->journal.profile->settings.gpu, err);
}

static void note_change(struct pt_session *session, enum pt_record_type type)
{
    enum pt_change change = PT_CHANGE_RESULTS;
    if (type == PT_RECORD_LOG || type == PT_RECORD_PROGRESS)
        change = PT_CHANGE_PROGRESS;
    else if (pt_record_is_of_replay(type))
        change = PT_CHANGE_NONE;
    session->change = PT_MAX(session->change, change);
}

bool pt_session_add(struct pt_session *session, const struct pt_record *record,
                    struct pt_error *err)
{
    note_change(session, record->type);
    return pt_journal_add(&session->journal, record, err);
}

enum pt_taking pt_session_take(struct pt_session *session, struct pt_record *record,
                               struct pt_error *err)
{
    note_change(session, record->type);
    const bool ok = pt_journal_take(&session->journal, record, err);
    record->type = PT_RECORD_UNKNOWN;
    return pt_taken_if(ok);
}

enum pt_taking pt_session_take_note(struct pt_session *session, struct pt_record *record,
                                    struct pt_error *err)
{
    if (record->type == PT_RECORD_SUGGESTION) {
        struct pt_suggestion *kept = &session->suggestions[record->as.suggestion.setting];
        const struct pt_suggestion before = *kept;
        *kept = record->as.suggestion;
        record->as.suggestion = before;
    }
    return record->type == PT_RECORD_LOG || record->type == PT_RECORD_PROGRESS
               ? pt_session_take(session, record, err)
               : PT_TAKEN;
}

bool pt_session_note_machine(struct pt_session *session, struct pt_error *err)
{
    const struct pt_machine *was = &session->journal.profile->machine;
    const struct pt_machine *is = &session->client->runner.connection.machine;
    if (!*was->name)
        return pt_session_add(session, PT_RECORD(MACHINE, .machine = *is), err);
    return strcmp(was->name, is->name) == 0 ||
           PT_FAIL(err, "the profile was made on %s, and %s is %s", was->name, session->device.text,
                   is->name);
}

bool pt_session_note_launch(struct pt_session *session, struct pt_error *err)
{
    struct pt_client *client = session->client;
    if (session->noted_hold == client->holds)
        return true;
    session->noted_hold = client->holds;
    if (!pt_session_add(session, PT_RECORD(HELD, .held = client->held), err))
        return false;
    if (!*client->caveat.message || session->noted_caveat)
        return true;
    session->noted_caveat = true;
    return pt_session_add(
        session, PT_RECORD(NOTICE, .notice = {PT_NOTICE_INFO, client->caveat.message}), err);
}

void pt_session_use_capture(struct pt_session *session, const struct pt_capture *capture)
{
    session->capture =
        (struct pt_usable_capture){pt_path_of("%s", capture->path), capture->frame,
                                   .submits = capture->submits, .bytes = capture->bytes};
    snprintf(session->capture.hash, sizeof session->capture.hash, "%s", capture->hash);
}

const struct pt_suggestion *pt_session_suggestion(const struct pt_session *session,
                                                  enum pt_setting setting)
{
    return session->suggestions[setting].advice ? &session->suggestions[setting] : NULL;
}

bool pt_session_has_frame(const struct pt_session *session)
{
    return session->journal.profile->tasks[PT_TASK_CAPTURE].status.state == PT_TASK_DONE;
}

bool pt_session_save(struct pt_session *session, struct pt_error *err)
{
    if (session->in_memory || !pt_session_has_frame(session))
        return true;
    const bool saved = pt_journal_save(&session->journal, err);
    if (!session->running && !memchr(session->wanted, true, sizeof session->wanted))
        pt_journal_yield(&session->journal);
    return saved;
}

/* A failure here is met again, and reported, by pt_session_finish. */
static void set_state(struct pt_session *session, struct pt_task_status status)
{
    struct pt_error unused;
    session->wanted[status.task] = status.state == PT_TASK_QUEUED;
    if (pt_session_add(session, PT_RECORD(TASK, .task = status), &unused) &&
        status.state > PT_TASK_RUNNING)
        pt_session_save(session, &unused);
    if (status.task == PT_TASK_EXPORT && status.state > PT_TASK_RUNNING)
        pt_draft_drop(&session->export.draft);
}

void pt_session_set_state(struct pt_session *session, enum pt_task_id task,
                          enum pt_task_state state, const char *message)
{
    set_state(session, (struct pt_task_status){task, state, .message = (char *)message});
    if (state == PT_TASK_RUNNING) {
        session->running = true;
        session->started_ns = pt_now_ns();
    }
}

void pt_session_end_task(struct pt_session *session, enum pt_task_state state, const char *message)
{
    if (!session->running)
        return;
    session->running = false;
    set_state(session, (struct pt_task_status){session->journal.profile->current, state,
                                               (char *)message, pt_now_ns() - session->started_ns});
}

void pt_session_cancel_queued(struct pt_session *session, const char *message)
{
    for (enum pt_task_id task = 0; task < PT_TASK_SLOTS; task++)
        if (session->wanted[task])
            pt_session_set_state(session, task, PT_TASK_CANCELLED, message);
}

enum pt_task_state pt_task_state_after(const struct pt_result *result)
{
    return result->ending == PT_ENDED_DONE        ? PT_TASK_DONE
           : result->ending == PT_ENDED_CANCELLED ? PT_TASK_CANCELLED
                                                  : PT_TASK_FAILED;
}
