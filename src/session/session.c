/* A session's life, and what the user can ask of it. */
#include "config/catalogue.h"
#include "config/device.h"
#include "session/history.h"
#include "session/parts.h"

#include <string.h>
#include <time.h>

static bool add_counter(void *journal, const struct pt_counter *counter, struct pt_error *err)
{
    return pt_journal_add(journal, PT_RECORD(COUNTER, .counter = *counter), err);
}

static struct pt_session *create(struct pt_settings settings, const char *path, bool replace,
                                 struct pt_error *err)
{
    struct pt_session *session = calloc(1, sizeof *session);
    if (!session) {
        pt_error_set(err, "out of memory");
        return NULL;
    }
    session->device = pt_path_of("%s", settings.device);
    session->trusted = true;
    settings.version = PACKAGE_VERSION;
    settings.created_unix_s = (uint64_t)time(NULL);
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        session->wanted[task] = settings.kind == PT_KIND_FRAME;
    if (pt_journal_new(&session->journal, path, replace, err) &&
        pt_journal_add(&session->journal, PT_RECORD(SETTINGS, .settings = settings), err) &&
        (settings.kind != PT_KIND_FRAME || pt_catalogue_visit(add_counter, &session->journal, err)))
        return session;
    pt_session_free(session);
    return NULL;
}

struct pt_session *pt_session_begin(const struct pt_settings *wish, const char *path, bool replace,
                                    struct pt_error *err)
{
    struct pt_settings settings = *wish;
    struct pt_device_config device;
    if (!pt_config_device(settings.device ? settings.device : "", &device, err))
        return NULL;
    settings.device = (char *)device.name;
    struct pt_session *session = create(settings, path, replace, err);
    if (!session || !pt_session_connect(session, err)) {
        pt_session_free(session);
        return NULL;
    }
    session->first_path = pt_path_of("%s", path);
    session->number = 1;
    return session;
}

struct pt_session *pt_session_start(const struct pt_settings *settings, const char *path,
                                    bool replace, struct pt_error *err)
{
    struct pt_session *session = pt_session_begin(settings, path, replace, err);
    if (session)
        pt_session_run_next(session);
    return session;
}

/* NAME.passtime is followed by NAME-2.passtime. A folder stays as it is. */
static struct pt_path later_path(const char *first, uint32_t number)
{
    const char *name = pt_path_base(first), *dot = strrchr(name, '.');
    const char *suffix = dot && dot > name ? dot : name + strlen(name);
    return *name ? pt_path_of("%.*s-%u%s", (int)(suffix - first), first, number, suffix)
                 : pt_path_of("%s", first);
}

struct pt_session *pt_session_next(struct pt_session *before, bool measure, struct pt_error *err)
{
    const struct pt_profile *profile = before->journal.profile;
    struct pt_record capture = {PT_RECORD_CAPTURE, {.capture = before->manual.later.items[0]}};
    memmove(before->manual.later.items, before->manual.later.items + 1,
            --before->manual.later.count * sizeof capture.as.capture);
    struct pt_path path = later_path(before->first_path.text, before->number + 1);
    struct pt_settings settings = profile->settings;
    settings.kind = PT_KIND_FRAME;
    settings.target.live = false;
    settings.target.duration_s = 0;
    struct pt_session *session = create(settings, path.text, before->journal.replace, err);
    bool ok =
        session &&
        pt_journal_add(&session->journal, PT_RECORD(MACHINE, .machine = profile->machine), err) &&
        pt_journal_add(&session->journal, &capture, err);
    if (!ok)
        pt_error_append(err, "; the capture stays on the device as %s", capture.as.capture.path);
    pt_record_free(&capture);
    if (!ok) {
        pt_session_free(session);
        return NULL;
    }
    session->first_path = before->first_path;
    session->number = before->number + 1;
    session->manual.later = before->manual.later;
    before->manual = (struct pt_manual){0};
    pt_session_set_state(session, PT_TASK_CAPTURE, PT_TASK_DONE, "", 0);
    /* An agent that is at work cannot change hands, so the new session then starts its own. */
    if (!before->running && before->connection.link) {
        session->connection = before->connection;
        session->validation = before->validation;
        session->checked = before->checked;
        before->connection = (struct pt_connection){0};
        before->validation = (struct pt_validation){0};
    }
    session->lost = before->lost;
    pt_session_give_up(before, PT_TASK_CANCELLED, "");
    pt_connection_close(&before->connection);
    if (measure && !session->lost)
        pt_session_run_next(session);
    return session;
}

struct pt_session *pt_session_open(const char *path, struct pt_error *err)
{
    struct pt_session *session = calloc(1, sizeof *session);
    if (!(session ? pt_journal_load(&session->journal, path, err) : PT_FAIL_MEMORY(err))) {
        pt_session_free(session);
        return NULL;
    }
    const struct pt_profile *profile = session->journal.profile;
    struct pt_device_config device;
    session->device =
        pt_path_of("%s", *profile->settings.device ? profile->settings.device : "local");
    /* A profile may be from anyone, and must not send us to a host of its choice. */
    session->trusted =
        pt_config_device(session->device.text, &device, err) &&
        (strcmp(device.address, "local") == 0 ? pt_link_is_local_name(profile->machine.name)
                                              : pt_history_knows_device(session->device.text));
    return session;
}

static bool is_of_frame(const struct pt_session *session, struct pt_error *err)
{
    const enum pt_profile_kind kind = session->journal.profile->settings.kind;
    return kind == PT_KIND_FRAME ||
           PT_FAIL(err,
                   "%s is a %s profile, and this needs a frame profile; `passtime frame` makes one",
                   pt_session_path(session), pt_profile_kind_names[kind]);
}

struct pt_session *pt_session_open_frame(const char *path, struct pt_error *err)
{
    struct pt_session *session = pt_session_open(path, err);
    if (!session || is_of_frame(session, err))
        return session;
    pt_session_free(session);
    return NULL;
}

void pt_session_set_budget(struct pt_session *session, uint64_t budget_ns)
{
    session->journal.profile->settings.budget_ns = budget_ns;
    pt_recording_set_budget(&session->journal.profile->recording, budget_ns);
}

void pt_session_set_classic(struct pt_session *session, bool classic)
{
    session->journal.profile->recording.classic = classic;
}

bool pt_session_use_device(struct pt_session *session, const char *name, struct pt_error *err)
{
    struct pt_device_config device;
    if (!pt_config_device(name, &device, err))
        return false;
    session->device = pt_path_of("%s", device.name);
    session->trusted = true;
    return true;
}

bool pt_session_finish(struct pt_session *session, struct pt_error *err)
{
    pt_session_give_up(session, PT_TASK_CANCELLED, "");
    pt_connection_close(&session->connection);
    return !pt_session_has_capture(session) || pt_journal_save(&session->journal, err);
}

void pt_session_free(struct pt_session *session)
{
    if (!session)
        return;
    pt_connection_close(&session->connection);
    pt_validation_free(&session->validation);
    pt_download_drop(&session->download);
    pt_upload_drop(&session->upload);
    pt_manual_free(&session->manual);
    pt_study_free(&session->study);
    pt_strings_free(&session->saving.missing);
    pt_journal_free(&session->journal);
    free(session);
}

const struct pt_profile *pt_session_profile(const struct pt_session *session)
{
    return session->journal.profile;
}

bool pt_session_busy(const struct pt_session *session)
{
    return session->running;
}

const char *pt_session_path(const struct pt_session *session)
{
    return session->journal.path.text;
}

const char *pt_session_device_name(const struct pt_session *session)
{
    return session->device.text;
}

enum pt_device_state pt_session_device(const struct pt_session *session)
{
    if (session->lost)
        return PT_DEVICE_LOST;
    if (!session->trusted)
        return PT_DEVICE_ELSEWHERE;
    return session->connection.link || strcmp(session->device.text, "local") == 0
               ? PT_DEVICE_CONNECTED
               : PT_DEVICE_OFFLINE;
}

bool pt_session_may_connect(const struct pt_session *session, struct pt_error *err)
{
    const char *machine = session->journal.profile->machine.name;
    if (!is_of_frame(session, err))
        return false;
    if (!pt_session_has_capture(session))
        return PT_FAIL(err, "there is no capture; start a new profile");
    if (session->trusted)
        return true;
    if (strcmp(session->device.text, "local") == 0)
        return PT_FAIL(err,
                       "the capture is on %s; open the profile there, or name that machine with -d",
                       machine);
    return PT_FAIL(err,
                   "the capture is on %s (%s), which you have not used before; name it with -d",
                   session->device.text, machine);
}

void pt_session_cancel(struct pt_session *session, enum pt_task_id task)
{
    if (session->wanted[task]) {
        pt_session_set_state(session, task, PT_TASK_CANCELLED, "", 0);
    } else if (session->running && session->journal.profile->current == task) {
        session->cancelling = true;
        pt_upload_drop(&session->upload);
        pt_connection_cancel(&session->connection);
    }
}

bool pt_session_can_queue(const struct pt_session *session, enum pt_task_id task,
                          struct pt_error *err)
{
    if (session->wanted[task] || (session->running && session->journal.profile->current == task))
        return PT_FAIL(err, "%s is already under way", pt_task_names[task]);
    return pt_session_may_connect(session, err);
}

void pt_session_queue(struct pt_session *session, enum pt_task_id task)
{
    pt_session_set_state(session, task, PT_TASK_QUEUED, "", 0);
    pt_session_run_next(session);
}

bool pt_session_rerun(struct pt_session *session, enum pt_task_id task, struct pt_error *err)
{
    if (task >= PT_TASK_COUNT)
        return PT_FAIL(err, "ask for %s again", pt_task_names[task]);
    if (session->journal.profile->tasks[task].status.state == PT_TASK_DONE)
        return PT_FAIL(err, "%s is done; only a task that did not finish can be rerun",
                       pt_task_names[task]);
    if (!pt_session_can_queue(session, task, err) || !pt_journal_open(&session->journal, err))
        return false;
    pt_session_queue(session, task);
    return true;
}

bool pt_session_resume(struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    if (pt_profile_complete(profile))
        return true;
    if (!pt_session_may_connect(session, err) || !pt_journal_open(&session->journal, err) ||
        !pt_session_connect(session, err))
        return false;
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (profile->tasks[task].status.state != PT_TASK_DONE)
            pt_session_set_state(session, task, PT_TASK_QUEUED, "", 0);
    pt_session_run_next(session);
    return true;
}

bool pt_session_export(struct pt_session *session, enum pt_export what, const char *path,
                       bool replace, struct pt_error *err)
{
    if (!pt_session_can_queue(session, PT_TASK_EXPORT, err) ||
        !pt_download_begin(&session->download, what, path, replace, err))
        return false;
    pt_session_queue(session, PT_TASK_EXPORT);
    return true;
}
