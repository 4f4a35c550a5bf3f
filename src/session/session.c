#include "session/session.h"

#include "base/clock.h"
#include "config/catalogue.h"
#include "link/link.h"
#include "session/journal.h"
#include "session/plan.h"
#include "wire/rpc.h"

#include <string.h>

enum {
    HELLO_ID = 1,
};

struct pt_session {
    struct pt_journal journal;
    struct pt_link *link; /* NULL until a task needs it */
    struct pt_reader reader;
    bool lost;
    bool wanted[PT_TASK_COUNT]; /* queued by us, unlike a task that a file merely says is queued */

    /* The running task is the profile's current one. */
    bool running, cancelling;
    unsigned step;
    uint32_t request_id;
    uint64_t started_ns;
    struct pt_error fault; /* why its records were refused; empty if they were not */
};

static bool has_capture(const struct pt_session *session)
{
    return session->journal.profile->tasks[PT_TASK_CAPTURE].status.state == PT_TASK_DONE;
}

/* A failure here is met again, and reported, by pt_session_finish. */
static void set_state(struct pt_session *session, enum pt_task_id task, enum pt_task_state state,
                      const char *message, uint64_t elapsed_ns)
{
    struct pt_error unused;
    struct pt_task_status status = {task, state, (char *)message, elapsed_ns};
    session->wanted[task] = state == PT_TASK_QUEUED;
    if (pt_journal_add(&session->journal, PT_RECORD(TASK, .task = status), &unused) &&
        state > PT_TASK_RUNNING && has_capture(session))
        pt_journal_save(&session->journal, &unused);
}

static void end_task(struct pt_session *session, enum pt_task_state state, const char *message)
{
    struct pt_error unused;
    if (!session->running)
        return;
    session->running = false;
    pt_journal_keep_log(&session->journal, &unused);
    set_state(session, session->journal.profile->current, state, message,
              pt_now_ns() - session->started_ns);
}

static void cancel_queued(struct pt_session *session, const char *message)
{
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        if (session->wanted[task])
            set_state(session, task, PT_TASK_CANCELLED, message, 0);
}

static bool connect_agent(struct pt_session *session, struct pt_error *err)
{
    if (session->link)
        return true;
    session->link = pt_link_open_local(err);
    if (!session->link)
        return false;
    session->lost = false;
    session->request_id = HELLO_ID;
    struct pt_hello hello = {PT_PROTOCOL_VERSION, PACKAGE_VERSION,
                             .gpu = session->journal.profile->settings.gpu};
    return pt_pack_request(&session->link->outgoing, HELLO_ID, "hello", &pt_hello_schema, &hello) ||
           PT_FAIL_MEMORY(err);
}

static void disconnect(struct pt_session *session, struct pt_error *ending)
{
    pt_link_close(session->link, ending);
    session->link = NULL;
    pt_reader_free(&session->reader);
}

static bool ask(struct pt_session *session, const char *method, const struct pt_schema *schema,
                const void *argument, struct pt_error *err)
{
    return connect_agent(session, err) &&
           (pt_pack_request(&session->link->outgoing, ++session->request_id, method, schema,
                            argument) ||
            PT_FAIL_MEMORY(err));
}

/* Sends the running task's next request, or ends the task. */
static void take_step(struct pt_session *session)
{
    const struct pt_profile *profile = session->journal.profile;
    struct pt_replay_request request = {.capture = profile->capture.path,
                                        .frame = profile->capture.frame,
                                        .submits = profile->capture.submits,
                                        .watchdog_s = profile->settings.target.watchdog_s};
    struct pt_error err;
    unsigned step = session->step++;
    bool ok = pt_plan_step(profile, profile->current, step, &request.jobs) || PT_FAIL_MEMORY(&err);
    if (ok && profile->current == PT_TASK_CAPTURE && step == 0)
        ok = ask(session, "capture", &pt_target_schema, &profile->settings.target, &err);
    else if (ok && request.jobs.count == 0)
        end_task(session, PT_TASK_DONE, "");
    else if (ok && session->cancelling)
        end_task(session, PT_TASK_CANCELLED, "");
    else if (ok)
        ok = ask(session, "replay", &pt_replay_request_schema, &request, &err);
    if (!ok)
        end_task(session, PT_TASK_FAILED, err.message);
    PT_VEC_FREE(&request.jobs);
}

static void run_next_task(struct pt_session *session)
{
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT && !session->running; task++) {
        if (task != PT_TASK_CAPTURE && !has_capture(session))
            cancel_queued(session, "there is no capture");
        if (!session->wanted[task])
            continue;
        set_state(session, task, PT_TASK_RUNNING, "", 0);
        session->running = true;
        session->cancelling = false;
        session->fault.message[0] = '\0';
        session->step = 0;
        session->started_ns = pt_now_ns();
        take_step(session);
    }
}

static bool add_counter(void *journal, const struct pt_counter *counter, struct pt_error *err)
{
    return pt_journal_add(journal, PT_RECORD(COUNTER, .counter = *counter), err);
}

struct pt_session *pt_session_start(const struct pt_settings *settings, const char *path,
                                    bool replace, struct pt_error *err)
{
    struct pt_session *session = calloc(1, sizeof *session);
    if (!session) {
        pt_error_set(err, "out of memory");
        return NULL;
    }
    struct pt_record first = {PT_RECORD_SETTINGS, {.settings = *settings}};
    first.as.settings.version = PACKAGE_VERSION;
    first.as.settings.created_unix_s = (uint64_t)time(NULL);
    if (!pt_journal_new(&session->journal, path, replace, err) ||
        !pt_journal_add(&session->journal, &first, err) ||
        !pt_catalogue_visit(add_counter, &session->journal, err) || !connect_agent(session, err)) {
        pt_session_free(session);
        return NULL;
    }
    for (enum pt_task_id task = 0; task < PT_TASK_COUNT; task++)
        session->wanted[task] = true;
    run_next_task(session);
    return session;
}

struct pt_session *pt_session_open(const char *path, struct pt_error *err)
{
    struct pt_session *session = calloc(1, sizeof *session);
    if (session ? pt_journal_load(&session->journal, path, err) : PT_FAIL_MEMORY(err))
        return session;
    pt_session_free(session);
    return NULL;
}

bool pt_session_finish(struct pt_session *session, struct pt_error *err)
{
    end_task(session, PT_TASK_CANCELLED, "");
    cancel_queued(session, "");
    disconnect(session, NULL);
    return !has_capture(session) || pt_journal_save(&session->journal, err);
}

void pt_session_free(struct pt_session *session)
{
    if (!session)
        return;
    disconnect(session, NULL);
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

enum pt_device_state pt_session_device(const struct pt_session *session)
{
    if (session->lost)
        return PT_DEVICE_LOST;
    return session->link || pt_link_is_local_name(session->journal.profile->machine.name)
               ? PT_DEVICE_CONNECTED
               : PT_DEVICE_ELSEWHERE;
}

static void stop_request(struct pt_session *session)
{
    session->cancelling = true;
    pt_pack_notification(&session->link->outgoing, "cancel", &pt_cancel_schema,
                         &(struct pt_cancel){session->request_id});
}

void pt_session_cancel(struct pt_session *session, enum pt_task_id task)
{
    if (session->wanted[task])
        set_state(session, task, PT_TASK_CANCELLED, "", 0);
    else if (session->running && session->journal.profile->current == task)
        stop_request(session);
}

bool pt_session_rerun(struct pt_session *session, enum pt_task_id task, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    const char *name = pt_task_names[task];
    if (session->wanted[task] || (session->running && profile->current == task))
        return PT_FAIL(err, "%s is already under way", name);
    if (profile->tasks[task].status.state == PT_TASK_DONE)
        return PT_FAIL(err, "%s is done; only a task that did not finish can be rerun", name);
    if (!has_capture(session))
        return PT_FAIL(err, "there is no capture; start a new profile");
    if (pt_session_device(session) == PT_DEVICE_ELSEWHERE)
        return PT_FAIL(err, "the capture is on %s; open the profile there", profile->machine.name);
    if (!pt_journal_open(&session->journal, err))
        return false;
    set_state(session, task, PT_TASK_QUEUED, "", 0);
    run_next_task(session);
    return true;
}

struct pollfd pt_session_poll(const struct pt_session *session)
{
    return session->link ? pt_link_poll(session->link) : (struct pollfd){.fd = -1};
}

static bool take_response(struct pt_session *session, const struct pt_message *message,
                          struct pt_error *err)
{
    struct pt_refusal refusal;
    if (!pt_schema_unpack(&pt_refusal_schema, message->error, &refusal, err))
        return false;
    bool ok = true;
    if (message->id == HELLO_ID)
        ok = !message->error || PT_FAIL(err, "%s", refusal.message);
    else if (message->id != session->request_id || !session->running)
        ok = PT_FAIL(err, "the agent answered a request that was not made");
    else if (*session->fault.message)
        end_task(session, PT_TASK_FAILED, session->fault.message);
    else if (message->error)
        end_task(session, refusal.cancelled ? PT_TASK_CANCELLED : PT_TASK_FAILED, refusal.message);
    else
        take_step(session);
    pt_schema_free(&pt_refusal_schema, &refusal);
    if (ok)
        run_next_task(session);
    return ok;
}

static bool take_record(struct pt_session *session, const struct pt_message *message,
                        enum pt_change *change, struct pt_error *err)
{
    struct pt_record record;
    if (!pt_record_unpack(message, &record, err))
        return false;
    /* The host alone says what a profile is for, and how its tasks stand. */
    if (!session->running || *session->fault.message || record.type == PT_RECORD_SETTINGS ||
        record.type == PT_RECORD_TASK) {
        pt_record_free(&record);
        return true;
    }
    if (record.type == PT_RECORD_LOG || record.type == PT_RECORD_PROGRESS)
        *change = PT_MAX(*change, PT_CHANGE_PROGRESS);
    else if (!pt_record_is_of_replay(record.type))
        *change = PT_CHANGE_RESULTS;
    if (!pt_journal_take(&session->journal, &record, &session->fault))
        stop_request(session);
    return true;
}

static bool take_messages(struct pt_session *session, enum pt_change *change, struct pt_error *err)
{
    struct pt_message message;
    enum pt_read result;
    while ((result = pt_reader_next(&session->reader, &message, err)) == PT_READ_MESSAGE) {
        if (message.type == PT_RESPONSE)
            *change = PT_CHANGE_RESULTS;
        if (!(message.type == PT_RESPONSE ? take_response(session, &message, err)
                                          : take_record(session, &message, change, err)))
            return false;
    }
    return result == PT_READ_MORE;
}

enum pt_change pt_session_pump(struct pt_session *session)
{
    enum pt_change change = PT_CHANGE_NONE;
    struct pt_error err;
    uint8_t buffer[65536];
    ssize_t got = session->link ? pt_link_exchange(session->link, buffer, sizeof buffer) : 0;
    if (got == 0 || (got > 0 && pt_reader_feed(&session->reader, buffer, (size_t)got, &err) &&
                     take_messages(session, &change, &err)))
        return change;
    if (got < 0)
        pt_error_set(&err, "passtime-agent ");
    else
        pt_error_prefix(&err, "cannot work with passtime-agent");
    disconnect(session, got < 0 ? &err : NULL);
    session->lost = true;
    end_task(session, PT_TASK_FAILED, err.message);
    cancel_queued(session, "the agent had gone");
    return PT_CHANGE_RESULTS;
}
