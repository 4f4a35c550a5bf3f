#include "tasks/follow.h"

#include "base/clock.h"
#include "model/text.h"
#include "store/inputs.h"
#include "tasks/hold.h"
#include "tasks/queue.h"
#include "tasks/state.h"

#include <string.h>
#include <unistd.h>

static bool is_live(const struct pt_session *session)
{
    return session->journal.profile->settings.kind != PT_KIND_FRAME;
}

static bool has_pending(const struct pt_following *following)
{
    return following->captured + following->missed < following->asked;
}

/* A trigger waits until the app runs. Once told to finish, the agent gives up on a trigger within
 * seconds, which is too soon for an app that is still loading. */
static void catch_up(struct pt_session *session)
{
    struct pt_following *following = &session->following;
    struct pt_connection *connection = &session->client->runner.connection;
    if (following->phase != PT_FOLLOWING_AWAITS_FRAME || !following->listening ||
        !connection->asking)
        return;
    for (; following->sent < following->asked; following->sent++)
        pt_connection_notify(connection, "trigger", NULL, NULL);
    if (following->finishing && !following->finished &&
        (is_live(session) || !has_pending(following))) {
        pt_connection_notify(connection, "finish", NULL, NULL);
        following->finished = true;
    }
}

/* The agent never lets go by itself, since the next request would start the app anew. */
static bool await_frame(struct pt_session *session, struct pt_error *err)
{
    const struct pt_profile *profile = session->journal.profile;
    struct pt_hold_request request = {profile->settings.target,
                                      .keeps_capture = !profile->settings.no_capture};
    request.target.manual = true;
    session->following.phase = PT_FOLLOWING_AWAITS_FRAME;
    if (!pt_hold_ask(session->client, request, profile, err))
        return false;
    catch_up(session);
    return true;
}

/* Live bars start at once unless frames are expected, and then go by the checks on record. */
static bool begin(struct pt_session *session, struct pt_error *err)
{
    struct pt_client *client = session->client;
    const struct pt_settings *settings = &session->journal.profile->settings;
    const bool validated = session->following.phase == PT_FOLLOWING_VALIDATES;
    if (!validated && settings->target.manual &&
        pt_validation_start_if_due(&session->validation, client, settings, PT_TASK_CAPTURE)) {
        session->following.phase = PT_FOLLOWING_VALIDATES;
        return true;
    }
    if (!validated && !client->checked && !settings->no_validate)
        pt_checklist_load(&client->runner.connection, &client->checklist);
    client->checked = true;
    return (is_live(session) ||
            pt_checklist_allows(&client->checklist, &settings->target, PT_TASK_CAPTURE, err)) &&
           await_frame(session, err);
}

/* NAME.passtime is followed by NAME-2.passtime. A folder stays as it is. */
static struct pt_path numbered_path(const char *first, uint32_t number)
{
    const char *name = pt_path_base(first), *dot = strrchr(name, '.');
    const char *suffix = dot && dot > name ? dot : name + strlen(name);
    return *name && number > 1
               ? pt_path_of("%.*s-%u%s", (int)(suffix - first), first, number, suffix)
               : pt_path_of("%s", first);
}

static bool is_taken(const struct pt_session *session, const char *path)
{
    return session->journal.replace ? !pt_inputs_allow_output(path, &(struct pt_error){""})
                                    : access(path, F_OK) == 0;
}

/* A frame cannot be taken a second time, so a name that is in use is passed over. */
static struct pt_path next_path(struct pt_session *session)
{
    struct pt_path path;
    do
        path = numbered_path(session->first_path.text, ++session->number);
    while (*pt_path_base(path.text) && is_taken(session, path.text));
    return path;
}

static bool fill(struct pt_session *taken, struct pt_session *session, struct pt_error *err)
{
    const struct pt_record *capture = &session->following.capture;
    bool ok = pt_session_note_machine(taken, err);
    pt_session_set_state(taken, PT_TASK_CAPTURE, PT_TASK_RUNNING, "");
    PT_EACH (line, &session->journal.profile->tasks[PT_TASK_CAPTURE].log)
        ok = ok && pt_session_add(taken, PT_RECORD(LOG, .log.text = *line), err);
    if (capture->type == PT_RECORD_CAPTURE) {
        pt_session_use_capture(taken, &capture->as.capture);
        ok = ok && pt_session_add(taken, capture, err);
    }
    return ok && pt_session_note_launch(taken, err);
}

/* Gives the held frame a session. NULL, with *err set, on failure. */
static struct pt_session *take_frame(struct pt_session *session, struct pt_error *err)
{
    struct pt_settings settings = session->journal.profile->settings;
    settings.kind = PT_KIND_FRAME;
    settings.launches = 0;
    settings.target.manual = true;
    settings.target.live = false;
    settings.target.duration_s = 0;
    struct pt_session *taken =
        pt_session_create(settings, next_path(session).text, session->journal.replace, err);
    if (!taken)
        return NULL;
    taken->client = session->client;
    if (!fill(taken, session, err) ||
        !(PT_APPEND(&session->following.later, taken) || PT_FAIL_MEMORY(err))) {
        pt_session_free(taken);
        return NULL;
    }
    taken->client->holder = taken;
    pt_session_end_task(taken, PT_TASK_DONE, "");
    return taken;
}

static void miss(struct pt_session *session, const char *why)
{
    struct pt_error unused;
    session->following.missed++;
    pt_session_add(session, PT_RECORD(LOG, .log.text = (char *)why), &unused);
    pt_runner_announce(&session->client->runner, "%s", why);
}

static bool let_go(struct pt_session *session)
{
    struct pt_following *following = &session->following;
    following->phase = PT_FOLLOWING_RELEASES;
    pt_release_start(following->taken ? following->taken : session, following->runs_on);
    return true;
}

static bool after_measuring(struct pt_session *session)
{
    struct pt_following *following = &session->following;
    const struct pt_client *client = session->client;
    following->loss = client->gone;
    /* Live bars still have their last records to get. */
    following->runs_on =
        client->holder && (!following->finishing || has_pending(following) || is_live(session));
    if (!following->runs_on || !*client->held.incomplete_because)
        return let_go(session);
    if (following->finishing) {
        following->runs_on = false;
        return let_go(session);
    }
    following->phase = PT_FOLLOWING_ASKS;
    session->change = PT_CHANGE_RESULTS;
    pt_runner_pause(&session->client->runner);
    return true;
}

/* A device that holds a capture in place of the app measures it once the app has stopped. */
static bool measure(struct pt_session *session)
{
    struct pt_following *following = &session->following;
    struct pt_error err;
    following->phase = PT_FOLLOWING_MEASURES;
    following->taken = take_frame(session, &err);
    following->captured += following->taken != NULL;
    pt_record_free(&following->capture);
    following->capture.type = PT_RECORD_UNKNOWN;
    session->change = PT_CHANGE_RESULTS;
    if (!following->taken)
        miss(session, err.message);
    if (!following->taken || session->client->held.source != PT_SOURCE_APP)
        return after_measuring(session);
    pt_queue_start(following->taken);
    return true;
}

/* The user may go on taking frames for long, and must not think that they are safe. */
static void tell_if_unsaved(struct pt_session *session)
{
    struct pt_error err;
    if (session->following.taken && !pt_session_save(session->following.taken, &err))
        pt_runner_announce(&session->client->runner, "%s", err.message);
}

static void set_apart(struct pt_following *following)
{
    if (following->taken) {
        following->taken->client = &following->taken->own_client;
        following->taken->noted_hold = 0;
    }
    following->taken = NULL;
}

static bool follow_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, following);
    struct pt_following *following = &session->following;
    switch (following->phase) {
    case PT_FOLLOWING_AWAITS_FRAME:
        return !pt_session_holds(session) || measure(session);
    case PT_FOLLOWING_MEASURES:
        return after_measuring(session);
    case PT_FOLLOWING_ASKS:
        return let_go(session);
    case PT_FOLLOWING_RELEASES:
        tell_if_unsaved(session);
        set_apart(following);
        if (*following->loss.message)
            return PT_FAIL(err, "%s", following->loss.message);
        return !following->runs_on || await_frame(session, err);
    default:
        return begin(session, err);
    }
}

static bool take_preview(struct pt_session *session, struct pt_record *record, struct pt_error *err)
{
    const struct pt_preview *preview = &record->as.preview;
    if (preview->width > PT_PREVIEW_WIDTH || preview->height > PT_PREVIEW_HEIGHT ||
        preview->rgb.count != (size_t)preview->width * preview->height * 3)
        return PT_FAIL(err, "the agent sent a thumbnail of a wrong size");
    pt_record_edit_text(record, pt_text_clean);
    pt_record_free(&session->following.preview);
    session->following.preview = *record;
    session->following.preview_ns = pt_now_ns();
    session->change = PT_MAX(session->change, PT_CHANGE_PROGRESS);
    record->type = PT_RECORD_UNKNOWN;
    return true;
}

static enum pt_taking follow_take(struct pt_operation *operation, struct pt_record *record,
                                  struct pt_error *err)
{
    struct pt_session *session = PT_SESSION_OF(operation, following);
    struct pt_following *following = &session->following;
    enum pt_taking taking = PT_TAKEN;
    if (following->phase != PT_FOLLOWING_AWAITS_FRAME)
        return PT_PASSED;
    if (record->type == PT_RECORD_PREVIEW)
        return pt_taken_if(take_preview(session, record, err));
    if (record->type == PT_RECORD_HELD) {
        pt_client_take_held(session->client, session, record);
    } else if (record->type == PT_RECORD_CAPTURE) {
        const struct pt_record before = following->capture;
        following->capture = *record;
        *record = before;
    } else if (record->type == PT_RECORD_NOTICE) {
        miss(session, record->as.notice.text);
    } else {
        following->listening |=
            pt_record_is_of_recording(record->type) ||
            (record->type == PT_RECORD_PROGRESS && !record->as.progress.announce);
        taking = PT_PASSED;
    }
    catch_up(session);
    return taking;
}

static void follow_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_session *session = PT_SESSION_OF(operation, following);
    (void)result;
    set_apart(&session->following);
    session->following.phase = PT_FOLLOWING_ENDED;
    pt_client_let_go(session->client);
}

void pt_follow_start(struct pt_session *session)
{
    static const struct pt_operation_ops ops = {
        .step = follow_step, .take = follow_take, .end = follow_end};
    pt_runner_start(&session->client->runner, &session->following.operation, &ops);
}

bool pt_follow_is_active(const struct pt_session *session)
{
    return session->following.operation.ops && session->following.phase != PT_FOLLOWING_ENDED;
}

void pt_follow_trigger(struct pt_session *session)
{
    session->following.asked += !session->following.finishing;
    catch_up(session);
}

void pt_follow_finish(struct pt_session *session)
{
    session->following.finishing = true;
    pt_session_answer(session, false);
    catch_up(session);
}

const char *pt_session_question(const struct pt_session *session)
{
    return session->following.phase == PT_FOLLOWING_ASKS ? session->client->held.incomplete_because
                                                         : NULL;
}

void pt_session_answer(struct pt_session *session, bool runs_on)
{
    if (session->following.phase != PT_FOLLOWING_ASKS)
        return;
    session->following.runs_on = runs_on;
    pt_runner_resume(&session->client->runner);
}

const struct pt_preview *pt_session_preview(const struct pt_session *session, uint64_t *came_ns)
{
    const struct pt_following *following = &session->following;
    if (came_ns)
        *came_ns = following->preview_ns;
    return following->preview_ns && pt_follow_is_active(session) ? &following->preview.as.preview
                                                                 : NULL;
}

struct pt_triggers pt_session_triggers(const struct pt_session *session)
{
    const struct pt_following *following = &session->following;
    const uint32_t answered = following->captured + following->missed;
    return (struct pt_triggers){following->captured,
                                following->missed,
                                following->asked - PT_MIN(answered, following->asked),
                                (uint32_t)following->later.count,
                                following->finishing,
                                following->taken != NULL};
}
