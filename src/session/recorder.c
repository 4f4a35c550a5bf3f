#include "session/recorder.h"

#include "base/clock.h"
#include "base/signals.h"
#include "session/parts.h"
#include "session/ticker.h"
#include "store/store.h"

#include <string.h>
#include <unistd.h>

enum {
    SAVE_MS = 500,
    LAST_WORDS_MS = 8000,
    LOADING_FRAMES = 10, /* these are slow in any app, and set off no capture */
};

struct pt_recorder {
    struct pt_session *session; /* runs no task of its own */
    enum pt_recorder_state state;
    int timer;
    bool news;
    uint64_t saved_ns;
    struct pt_store_sync sync;
    uint64_t capture_over_ns;
    uint32_t slow_captures;
};

static const struct pt_recording *recording_of(const struct pt_recorder *recorder)
{
    return &recorder->session->journal.profile->recording;
}

static void set_state(const struct pt_recorder *recorder, enum pt_task_state state,
                      const char *message)
{
    struct pt_session *session = recorder->session;
    struct pt_task_status status = {PT_TASK_CAPTURE, state, (char *)message,
                                    pt_now_ns() - session->started_ns};
    pt_journal_add(&session->journal, PT_RECORD(TASK, .task = status), &session->fault);
}

static bool save(struct pt_recorder *recorder, struct pt_error *err)
{
    struct pt_journal *journal = &recorder->session->journal;
    recorder->saved_ns = pt_now_ns();
    if (!recording_of(recorder)->last_ns)
        return true;
    return pt_journal_save_with(journal,
                                recorder->state < PT_RECORDER_ENDED ? &recorder->sync : NULL, err);
}

static void end(struct pt_recorder *recorder, enum pt_task_state state, const char *message)
{
    struct pt_session *session = recorder->session;
    struct pt_error unused;
    if (*session->fault.message) {
        state = PT_TASK_FAILED;
        message = session->fault.message;
    }
    recorder->state = PT_RECORDER_ENDED;
    pt_close(&recorder->timer);
    pt_journal_keep_log(&session->journal, &unused);
    set_state(recorder, state, message);
    /* A failure here is met again, and reported, by pt_recorder_finish. */
    save(recorder, &unused);
    pt_connection_close(&session->connection);
}

static bool ask(struct pt_session *session, const struct pt_recorder_plan *plan,
                struct pt_error *err)
{
    const struct pt_target *target = &session->journal.profile->settings.target;
    if (plan->method)
        return pt_connection_ask(&session->connection, plan->method, plan->schema, plan->argument,
                                 err);
    return pt_connection_ask(&session->connection, target->manual ? "capture" : "record",
                             &pt_target_schema, target, err);
}

struct pt_recorder *pt_recorder_start(const struct pt_recorder_plan *plan, struct pt_error *err)
{
    struct pt_recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        pt_error_set(err, "out of memory");
        return NULL;
    }
    recorder->capture_over_ns = plan->capture_over_ns;
    if ((recorder->timer = pt_ticker_start(err)) >= 0 &&
        (recorder->session = pt_session_begin(plan->settings, plan->path, plan->replace, err)) &&
        ask(recorder->session, plan, err)) {
        recorder->session->journal.profile->recording.most_bars = plan->most_bars;
        recorder->session->started_ns = pt_now_ns();
        set_state(recorder, PT_TASK_RUNNING, "");
        return recorder;
    }
    pt_recorder_free(recorder);
    return NULL;
}

/* False, with nothing sent, unless it is running. */
static bool notify(struct pt_recorder *recorder, const char *method)
{
    if (recorder->state == PT_RECORDER_RUNNING)
        pt_connection_notify(&recorder->session->connection, method, NULL, NULL);
    return recorder->state == PT_RECORDER_RUNNING;
}

void pt_recorder_stop(struct pt_recorder *recorder)
{
    if (notify(recorder, "finish"))
        recorder->state = PT_RECORDER_STOPPING;
    else if (recorder->state < PT_RECORDER_ENDED)
        end(recorder, PT_TASK_CANCELLED, "");
}

bool pt_recorder_finish(struct pt_recorder *recorder, struct pt_error *err)
{
    uint64_t deadline_ns = pt_now_ns() + LAST_WORDS_MS * PT_MS;
    if (recorder->state < PT_RECORDER_STOPPING)
        pt_recorder_stop(recorder);
    while (recorder->state < PT_RECORDER_ENDED) {
        struct pollfd sources[PT_RECORDER_SOURCES];
        pt_recorder_poll(recorder, sources);
        poll(sources, PT_COUNT(sources), -1);
        if (pt_recorder_pump(recorder) && pt_recorder_is_fetching(recorder))
            deadline_ns = pt_now_ns() + LAST_WORDS_MS * PT_MS;
        if (pt_now_ns() > deadline_ns || pt_signals_take())
            pt_recorder_stop(recorder);
    }
    return save(recorder, err);
}

void pt_recorder_free(struct pt_recorder *recorder)
{
    if (!recorder)
        return;
    pt_store_sync_await(&recorder->sync);
    pt_close(&recorder->timer);
    pt_session_free(recorder->session);
    free(recorder);
}

struct pt_session *pt_recorder_session(const struct pt_recorder *recorder)
{
    return recorder->session;
}

enum pt_recorder_state pt_recorder_state(const struct pt_recorder *recorder)
{
    return recorder->state;
}

static const struct pt_progress *progress_of(const struct pt_recorder *recorder)
{
    return &recorder->session->journal.profile->tasks[PT_TASK_CAPTURE].progress;
}

double pt_recorder_elapsed_s(const struct pt_recorder *recorder)
{
    const struct pt_recording *recording = recording_of(recorder);
    return strcmp(progress_of(recorder)->text, PT_PROGRESS_TRACING) == 0
               ? progress_of(recorder)->done / 1e3
               : (double)(recording->last_ns - recording->first_ns) / 1e9;
}

bool pt_recorder_is_fetching(const struct pt_recorder *recorder)
{
    return strcmp(progress_of(recorder)->text, PT_PROGRESS_FETCHING) == 0;
}

bool pt_recorder_has_file(const struct pt_recorder *recorder)
{
    return recorder->session->journal.exists;
}

bool pt_recorder_save_as(struct pt_recorder *recorder, const char *path, struct pt_error *err)
{
    struct pt_session *session = recorder->session;
    if (!save(recorder, err) ||
        !(session->journal.exists || PT_FAIL(err, "nothing has been recorded yet")))
        return false;
    if (strcmp(path, session->journal.path.text) == 0)
        return true;
    if (!pt_store_rename(session->journal.path.text, path, err))
        return false;
    session->first_path = session->journal.path = pt_path_of("%s", path);
    session->journal.replace = false;
    return true;
}

bool pt_recorder_trigger(struct pt_recorder *recorder)
{
    struct pt_session *session = recorder->session;
    bool sent = session->journal.profile->settings.target.manual && notify(recorder, "trigger");
    session->manual.asked += sent;
    return sent;
}

/* A capture stalls the app, so only frames that start a second after the last one count. */
static void capture_if_slow(struct pt_recorder *recorder, uint32_t window_id, size_t fresh)
{
    const struct pt_recording *recording = recording_of(recorder);
    const struct pt_window_bars *window =
        window_id ? pt_map_get(&recording->windows_by_id, window_id) : NULL;
    const struct pt_track_data *captures = pt_recording_captures(recording);
    const size_t over = captures ? captures->events.count : 0;
    if (!window || recorder->slow_captures == PT_MOST_SLOW_CAPTURES ||
        over < recorder->session->manual.asked)
        return;
    const struct pt_timed_event *last = over ? PT_LAST(&captures->events) : NULL;
    const uint64_t calm_ns = last ? last->start_ns + last->duration_ns + PT_SECOND : 0;
    for (size_t i = window->bars.count - fresh; i < window->bars.count; i++) {
        const struct pt_bar *bar = &window->bars.items[i];
        if (bar->time_ns > (double)recorder->capture_over_ns && bar->number > LOADING_FRAMES &&
            (double)bar->end_ns - bar->time_ns > (double)calm_ns) {
            recorder->slow_captures += pt_recorder_trigger(recorder);
            return;
        }
    }
}

/* False, with the session's fault set, if the recording cannot go on. */
static bool take_record(struct pt_recorder *recorder, struct pt_record *record)
{
    struct pt_session *session = recorder->session;
    const enum pt_record_type type = record->type;
    const bool progress = type == PT_RECORD_PROGRESS, is_part = pt_record_is_of_recording(type);
    if (progress && record->as.progress.announce)
        pt_session_announce(session, record->as.progress.text);
    else if (progress || is_part)
        recorder->state = PT_MAX(recorder->state, PT_RECORDER_RUNNING);
    if (type == PT_RECORD_CAPTURE && PT_APPEND(&session->manual.later, record->as.capture)) {
        session->manual.captured++;
        return true;
    }
    if (type == PT_RECORD_NOTICE)
        return pt_manual_take(session, record);
    if (!is_part && !progress && type != PT_RECORD_LOG && type != PT_RECORD_GPU) {
        pt_record_free(record);
        return true;
    }
    const uint32_t window = type == PT_RECORD_BARS ? record->as.bars.window : 0;
    const size_t fresh = window ? record->as.bars.end_ns.count : 0;
    if (!pt_journal_take(&session->journal, record, &session->fault))
        return false;
    if (recorder->capture_over_ns)
        capture_if_slow(recorder, window, fresh);
    return true;
}

static void take_event(struct pt_recorder *recorder, struct pt_event *event)
{
    struct pt_session *session = recorder->session;
    bool ok = true;
    recorder->news = true;
    session->lost = event->kind == PT_EVENT_LOST;
    if (event->kind == PT_EVENT_GREETED)
        ok = pt_journal_add(&session->journal,
                            PT_RECORD(MACHINE, .machine = session->connection.machine),
                            &session->fault);
    else if (event->kind == PT_EVENT_RECORD)
        ok = take_record(recorder, &event->record);
    else
        end(recorder, event->kind == PT_EVENT_DONE ? PT_TASK_DONE : PT_TASK_FAILED,
            event->why.message);
    if (!ok)
        end(recorder, PT_TASK_FAILED, "");
}

static void save_when_due(struct pt_recorder *recorder)
{
    struct pt_session *session = recorder->session;
    if (pt_now_ns() - recorder->saved_ns < SAVE_MS * PT_MS)
        return;
    if (!save(recorder, &session->fault)) {
        end(recorder, PT_TASK_FAILED, "");
    } else if (pt_limits_are_near(session->journal.profile) &&
               recorder->state == PT_RECORDER_RUNNING) {
        pt_session_announce(session, "the profile is as large as one can be, so it ends here");
        pt_recorder_stop(recorder);
    }
}

void pt_recorder_poll(const struct pt_recorder *recorder,
                      struct pollfd sources[PT_RECORDER_SOURCES])
{
    sources[0] = pt_connection_poll(&recorder->session->connection);
    sources[1] = (struct pollfd){recorder->timer, POLLIN, 0};
}

bool pt_recorder_pump(struct pt_recorder *recorder)
{
    for (struct pt_event event; pt_connection_next(&recorder->session->connection, &event);)
        take_event(recorder, &event);
    if (recorder->state == PT_RECORDER_ENDED)
        return true;
    if (!pt_ticker_take(recorder->timer))
        return false;
    save_when_due(recorder);
    bool news = recorder->news || recorder->state == PT_RECORDER_ENDED;
    recorder->news = false;
    return news;
}
