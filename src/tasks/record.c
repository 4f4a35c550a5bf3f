#include "tasks/record.h"

#include "base/clock.h"
#include "base/signals.h"
#include "store/store.h"
#include "tasks/follow.h"
#include "tasks/slow_capture.h"
#include "tasks/state.h"

#include <string.h>

enum {
    TICK_MS = 67, /* between two calls of the pump that may give news */
    SAVE_MS = 500,
    LAST_WORDS_MS = 8000,
};

struct pt_trace_recorder {
    struct pt_operation operation;
    struct pt_error fault;      /* why it could not be saved */
    struct pt_session *session; /* runs no task of its own */
    enum pt_recorder_state state;
    uint64_t tick_due_ns;
    bool news;
    uint64_t saved_ns;
    struct pt_store_sync sync;
    struct pt_slow_captures slow;
    bool is_full; /* it was stopped at the limit of a profile */
};

static const struct pt_trace *recording_of(const struct pt_trace_recorder *recorder)
{
    return &recorder->session->journal.profile->trace;
}

static const struct pt_progress *progress_of(const struct pt_trace_recorder *recorder)
{
    return &recorder->session->journal.profile->tasks[PT_TASK_CAPTURE].progress;
}

static bool save(struct pt_trace_recorder *recorder, struct pt_error *err)
{
    struct pt_journal *journal = &recorder->session->journal;
    recorder->saved_ns = pt_now_ns();
    if (!recording_of(recorder)->last_ns)
        return true;
    return pt_journal_save_with(journal,
                                recorder->state < PT_RECORDER_ENDED ? &recorder->sync : NULL, err);
}

static struct pt_runner *runner_of(const struct pt_trace_recorder *recorder)
{
    return &recorder->session->client->runner;
}

static bool recorder_step(struct pt_operation *operation, struct pt_error *err)
{
    struct pt_session *session = ((struct pt_trace_recorder *)operation)->session;
    const struct pt_settings *settings = &session->journal.profile->settings;
    if (operation->steps > 0)
        return true;
    if (!pt_session_note_machine(session, err))
        return false;
    if (settings->kind == PT_KIND_SYSTEM)
        return pt_runner_ask(operation->runner, "system", &pt_target_schema, &settings->target,
                             err);
    pt_follow_start(session);
    return true;
}

bool pt_recorder_trigger(struct pt_trace_recorder *recorder)
{
    struct pt_session *session = recorder->session;
    if (recorder->state != PT_RECORDER_RUNNING)
        return false;
    if (pt_follow_is_active(session)) {
        pt_follow_trigger(session);
        return true;
    }
    if (!session->journal.profile->settings.target.manual)
        return false;
    pt_connection_notify(&runner_of(recorder)->connection, "trigger", NULL, NULL);
    session->following.asked++;
    return true;
}

static enum pt_taking recorder_take(struct pt_operation *operation, struct pt_record *record,
                                    struct pt_error *err)
{
    struct pt_trace_recorder *recorder = (struct pt_trace_recorder *)operation;
    struct pt_session *session = recorder->session;
    const enum pt_record_type type = record->type;
    const bool progress = type == PT_RECORD_PROGRESS, is_part = pt_record_is_of_recording(type);
    recorder->news = true;
    if (pt_follow_is_active(session) ? session->following.listening
                                     : is_part || (progress && !record->as.progress.announce))
        recorder->state = PT_MAX(recorder->state, PT_RECORDER_RUNNING);
    if (!is_part && type != PT_RECORD_GPU)
        return pt_session_take_note(session, record, err);
    const bool has_frames =
        type == PT_RECORD_BARS && !record->as.bars.tentative && !record->as.bars.unfinished;
    const uint32_t window = has_frames ? record->as.bars.window : 0;
    const size_t fresh = window ? record->as.bars.end_ns.count : 0;
    const enum pt_taking taking = pt_session_take(session, record, err);
    if (taking == PT_TAKEN && recorder->slow.over_ns &&
        pt_slow_captures_want(&recorder->slow, session, window, fresh))
        recorder->slow.taken += pt_recorder_trigger(recorder);
    return taking;
}

/* The agent tells of the other early ends, since it keeps the time. */
static void note_early_end(const struct pt_trace_recorder *recorder)
{
    const struct pt_following *following = &recorder->session->following;
    const bool is_timed = recorder->session->journal.profile->settings.target.duration_s > 0;
    struct pt_error unused;
    char *text = NULL;
    if (recorder->is_full)
        text = "The run ended early, because the profile reached its size limit.";
    else if (is_timed && following->captured && !following->runs_on)
        text = "The run ended early, because the app was stopped at a frame that was taken.";
    if (text)
        pt_session_add(recorder->session, PT_RECORD(REMARK, .remark = {PT_EARLY_END_REMARK, text}),
                       &unused);
}

static void recorder_end(struct pt_operation *operation, const struct pt_result *result)
{
    struct pt_trace_recorder *recorder = (struct pt_trace_recorder *)operation;
    struct pt_error unused;
    recorder->state = PT_RECORDER_ENDED;
    pt_slow_captures_judge(&recorder->slow, recorder->session);
    note_early_end(recorder);
    if (*recorder->fault.message)
        pt_session_end_task(recorder->session, PT_TASK_FAILED, recorder->fault.message);
    else
        pt_session_end_task(recorder->session, pt_task_state_after(result), result->why.message);
    /* A failure here is met again, and reported, by pt_recorder_finish. */
    save(recorder, &unused);
}

struct pt_trace_recorder *pt_recorder_start(const struct pt_recorder_plan *plan,
                                            struct pt_error *err)
{
    static const struct pt_operation_ops ops = {
        .step = recorder_step, .take = recorder_take, .end = recorder_end};
    struct pt_trace_recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        pt_error_set(err, "out of memory");
        return NULL;
    }
    recorder->slow.over_ns = plan->capture_over_ns;
    recorder->session = pt_session_begin(plan->settings, plan->path, plan->replace, err);
    struct pt_session *session = recorder->session;
    if (!session) {
        pt_recorder_free(recorder);
        return NULL;
    }
    session->journal.profile->trace.most_bars = plan->most_bars;
    session->in_memory = true; /* to its tasks; the recorder saves it */
    session->number = 1;
    pt_session_set_state(session, PT_TASK_CAPTURE, PT_TASK_RUNNING, "");
    pt_runner_start(runner_of(recorder), &recorder->operation, &ops);
    return recorder;
}

void pt_recorder_stop(struct pt_trace_recorder *recorder)
{
    if (recorder->state != PT_RECORDER_RUNNING) {
        pt_runner_close(runner_of(recorder));
        return;
    }
    recorder->state = PT_RECORDER_STOPPING;
    if (pt_follow_is_active(recorder->session))
        pt_follow_finish(recorder->session);
    else
        pt_connection_notify(&runner_of(recorder)->connection, "finish", NULL, NULL);
}

bool pt_recorder_finish(struct pt_trace_recorder *recorder, struct pt_error *err)
{
    uint64_t deadline_ns = pt_now_ns() + LAST_WORDS_MS * PT_MS;
    if (recorder->state < PT_RECORDER_STOPPING)
        pt_recorder_stop(recorder);
    while (recorder->state < PT_RECORDER_ENDED) {
        struct pollfd source = pt_recorder_poll(recorder);
        poll(&source, 1, pt_recorder_timeout_ms(recorder));
        if ((pt_recorder_pump(recorder) &&
             (pt_recorder_is_fetching(recorder) || progress_of(recorder)->stopping)) ||
            pt_session_triggers(recorder->session).measuring)
            deadline_ns = pt_now_ns() + LAST_WORDS_MS * PT_MS;
        if (pt_now_ns() > deadline_ns || pt_signals_take())
            pt_recorder_stop(recorder);
    }
    return save(recorder, err);
}

void pt_recorder_free(struct pt_trace_recorder *recorder)
{
    if (!recorder)
        return;
    if (recorder->session)
        pt_runner_close(runner_of(recorder));
    pt_store_sync_await(&recorder->sync);
    pt_session_free(recorder->session);
    free(recorder);
}

struct pt_session *pt_recorder_session(const struct pt_trace_recorder *recorder)
{
    return recorder->session;
}

enum pt_recorder_state pt_recorder_state(const struct pt_trace_recorder *recorder)
{
    return recorder->state;
}

double pt_recorder_elapsed_s(const struct pt_trace_recorder *recorder)
{
    const struct pt_trace *trace = recording_of(recorder);
    return strcmp(progress_of(recorder)->text, PT_PROGRESS_TRACING) == 0
               ? progress_of(recorder)->done / 1e3
               : (double)(trace->last_ns - trace->first_ns) / 1e9;
}

bool pt_recorder_is_fetching(const struct pt_trace_recorder *recorder)
{
    return strcmp(progress_of(recorder)->text, PT_PROGRESS_FETCHING) == 0;
}

bool pt_recorder_has_file(const struct pt_trace_recorder *recorder)
{
    return recorder->session->journal.exists;
}

bool pt_recorder_save_as(struct pt_trace_recorder *recorder, const char *path, struct pt_error *err)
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

static void save_when_due(struct pt_trace_recorder *recorder)
{
    struct pt_session *session = recorder->session;
    struct pt_error why;
    if (pt_now_ns() - recorder->saved_ns < SAVE_MS * PT_MS)
        return;
    if (!save(recorder, &why)) {
        recorder->fault = why;
        pt_runner_close(runner_of(recorder));
    } else if (pt_limits_are_near(session->journal.profile) &&
               recorder->state == PT_RECORDER_RUNNING) {
        pt_runner_announce(runner_of(recorder),
                           "the profile has reached its size limit, so the recording ends here");
        recorder->is_full = true;
        pt_recorder_stop(recorder);
    }
}

struct pollfd pt_recorder_poll(const struct pt_trace_recorder *recorder)
{
    return pt_runner_poll(runner_of(recorder));
}

int pt_recorder_timeout_ms(const struct pt_trace_recorder *recorder)
{
    return recorder->state == PT_RECORDER_ENDED ? -1 : pt_ms_until(recorder->tick_due_ns);
}

bool pt_recorder_pump(struct pt_trace_recorder *recorder)
{
    recorder->news |= pt_runner_pump(runner_of(recorder));
    if (recorder->state == PT_RECORDER_ENDED) {
        pt_runner_close(runner_of(recorder));
        return true;
    }
    if (pt_now_ns() < recorder->tick_due_ns)
        return false;
    recorder->tick_due_ns = pt_now_ns() + TICK_MS * PT_MS;
    pt_slow_captures_judge(&recorder->slow, recorder->session);
    save_when_due(recorder);
    bool news = recorder->news || recorder->state == PT_RECORDER_ENDED;
    recorder->news = false;
    return news;
}
