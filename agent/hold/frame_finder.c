#include "agent/hold/frame_finder.h"

#include "agent/common/channel.h"
#include "agent/common/early_end.h"
#include "agent/common/folders.h"
#include "agent/gfxr/replay_log.h"
#include "base/clock.h"

enum {
    MOST_BACKLOG_BYTES = 16 << 20,
};

enum outcome {
    PENDING,
    OVER,      /* a frame is held, or none is wanted any more */
    FAILED,    /* *err says why */
    FRAMELESS, /* the app has ended or stalled */
};

static void on_notification(void *context, const struct pt_message *notification)
{
    struct pt_frame_finder *finder = context;
    if (!finder->app.target->manual || finder->finishing)
        return;
    finder->triggers += finder->takes_frames && pt_msgpack_is(notification->method, "trigger");
    finder->finishing = pt_msgpack_is(notification->method, "finish");
}

static void on_line(void *context, const char *line)
{
    struct pt_frame_finder *finder = context;
    pt_gfxr_note_cause(line, &finder->capturing.cause);
}

static void pass_on(struct pt_frame_finder *finder, const struct pt_record *record)
{
    if (finder->following)
        pt_channel_send(record);
    else if (finder->backlog.count < MOST_BACKLOG_BYTES)
        pt_pack_record(&finder->backlog, record);
}

static void follow(void *context, const struct pt_record *record)
{
    static char no_captures[] = "Frames that are taken keep no capture: the app runs without "
                                "GFXReconstruct. `passtime validate` checks it on the device.";
    struct pt_frame_finder *finder = context;
    finder->has_shown |= record->type != PT_RECORD_GPU;
    pass_on(finder, record);
    /* Until it has shown something, the app may yet be started again without the capture layer. */
    if (record->type != PT_RECORD_WINDOW || !finder->owes_captures)
        return;
    finder->owes_captures = false;
    if (!finder->capturing.active)
        pass_on(finder, PT_RECORD(REMARK, .remark = {PT_NO_CAPTURES_REMARK, no_captures}));
}

static void follow_layer(void *context, const struct pt_record *record)
{
    struct pt_frame_finder *finder = context;
    follow(finder, record);
    /* While one process is held, others may present. */
    if (!finder->following)
        pt_live_reader_read(finder->reader, pt_now_ns());
}

/* One that came while a frame was held would be old by the time that it is sent. */
static void on_preview(void *context, const struct pt_preview *strip)
{
    struct pt_frame_finder *finder = context;
    struct pt_preview whole;
    if (finder->following && pt_preview_join(&finder->previews, strip, pt_now_ns(), &whole))
        pt_channel_send(PT_RECORD(PREVIEW, .preview = whole));
}

static void init_app(struct pt_frame_finder *finder, const struct pt_target *target)
{
    pt_app_init(&finder->app, target, -1);
    finder->app.context = finder;
    finder->app.follow = follow_layer;
    finder->app.watch.wait_ms = target->live ? PT_LIVE_READ_MS : 0;
    finder->app.on_line = on_line;
    finder->app.on_preview = on_preview;
    finder->requested = false;
}

void pt_frame_finder_init(struct pt_frame_finder *finder, const struct pt_target *target,
                          bool takes_frames)
{
    *finder = (struct pt_frame_finder){.takes_frames = takes_frames};
    init_app(finder, target);
    pt_channel_listen(on_notification, finder);
}

static bool launch_app(struct pt_frame_finder *finder, pt_jobs early_jobs, bool captures,
                       struct pt_error *err)
{
    struct pt_app *app = &finder->app;
    struct pt_launch launch = {0};
    if (captures)
        pt_capturing_prepare(&finder->capturing, app, &launch);
    launch.setup.holds = finder->takes_frames;
    launch.setup.early_jobs = early_jobs;
    app->watch.frame.wanted = !pt_app_is_triggered(app);
    const bool ok = pt_app_start(app, &launch, err);
    pt_launch_free(&launch);
    return ok;
}

bool pt_frame_finder_start(struct pt_frame_finder *finder, const struct pt_hold_request *request,
                           struct pt_error *err)
{
    const struct pt_target *target = finder->app.target;
    const struct pt_live_reader_setup setup = {pt_work_folder(err),
                                               target->window,
                                               follow,
                                               finder,
                                               &finder->app.pause,
                                               pt_site->rings,
                                               .no_stacks = target->no_stacks};
    if (!setup.folder || (target->live && !(finder->reader = pt_live_reader_open(&setup, err))))
        return false;
    finder->owes_captures = target->live && request->keeps_capture;
    return launch_app(finder, request->early_jobs, request->keeps_capture, err);
}

/* So that the host can mark the frames that a trigger slowed. */
static void tell_span(struct pt_frame_finder *finder)
{
    uint32_t track = pt_id_of(0, "captures"), name = 0;
    uint64_t start_ns = pt_live_reader_time(finder->reader, finder->requested_ns);
    uint64_t duration_ns = pt_now_ns() - finder->requested_ns;
    if (!finder->app.target->live)
        return;
    follow(finder, PT_RECORD(TRACK, .track = {track, .key = "captures", .name = "Captures"}));
    follow(finder,
           PT_RECORD(
               EVENTS,
               .events = {{&track, 1, 1}, {&name, 1, 1}, {&start_ns, 1, 1}, {&duration_ns, 1, 1}}));
}

static bool request_frame(struct pt_frame_finder *finder, struct pt_error *err)
{
    finder->requested = finder->app.watch.frame.wanted = true;
    finder->requested_ns = pt_now_ns();
    return pt_site->give_trigger(err);
}

static void end_request(struct pt_frame_finder *finder)
{
    finder->triggers -= finder->requested && finder->triggers;
    finder->requested = finder->app.watch.frame.wanted = false;
    finder->app.taker = (struct pt_presenter){0};
    *finder->app.failure.message = '\0';
}

/* The host counts on one answer for each trigger: this, or a held record. */
static void miss(struct pt_frame_finder *finder, const char *why)
{
    struct pt_error text;
    pt_error_set(&text, "No frame was captured: %s", why);
    pt_channel_send(PT_RECORD(NOTICE, .notice = {PT_NOTICE_INFO, text.message}));
    if (finder->requested)
        tell_span(finder);
    /* An app that froze in the frame has been silent by itself, since it last made progress. */
    pt_live_reader_set_held(finder->reader, false, finder->app.progress_ns);
    finder->requested = true;
    end_request(finder);
}

/* Whether the trigger that is pending will give no frame. */
static bool is_overdue(const struct pt_frame_finder *finder, struct pt_error *why)
{
    const struct pt_app *app = &finder->app;
    const uint64_t since_ns = PT_MAX(finder->requested_ns, app->progress_ns);
    const uint64_t quiet_ns = pt_now_ns() - since_ns;
    const bool unwanted = finder->finishing && quiet_ns > 3 * PT_SECOND;
    if ((unwanted || pt_app_is_late(app, finder->requested_ns)) && pt_site->withdraw_trigger()) {
        pt_error_set(why,
                     "the app presented nothing for %.0f s. It may be loading, paused or hidden.",
                     (double)quiet_ns / PT_SECOND);
        return true;
    }
    pt_error_set(why, "the app has not ended the frame. If it needs longer, raise --watchdog.");
    return pt_app_is_late(app, since_ns);
}

static bool may_start_again(const struct pt_frame_finder *finder)
{
    /* A manual app that fails long after its start, with no trigger, is no victim of capturing. */
    return !finder->has_shown && pt_capturing_is_suspect(&finder->capturing, &finder->app) &&
           (!finder->app.target->manual || finder->triggers || !finder->app.presented);
}

static enum outcome judge_manual_end(struct pt_frame_finder *finder)
{
    const struct pt_app *app = &finder->app;
    if (app->watch.status != 0 ||
        !(app->target->live ? app->uses_vulkan || app->draws_otherwise : app->presented > 0))
        return FRAMELESS;
    while (finder->triggers)
        miss(finder, "the app ended first.");
    return OVER;
}

static enum outcome judge_manual(struct pt_frame_finder *finder, struct pt_error *err)
{
    const struct pt_app *app = &finder->app;
    struct pt_error why;
    if (app->watch.ended)
        return judge_manual_end(finder);
    if (!app->target->live && !app->presented && pt_app_is_late(app, app->progress_ns))
        return FRAMELESS;
    if (finder->requested && *app->failure.message) {
        pt_site->withdraw_trigger();
        miss(finder, app->failure.message);
    } else if (finder->requested && is_overdue(finder, &why)) {
        if (app->taker.pid && may_start_again(finder))
            return FRAMELESS;
        miss(finder, why.message);
    }
    finder->finishing |= pt_app_has_had_its_time(app);
    if (finder->triggers)
        return finder->requested || request_frame(finder, err) ? PENDING : FAILED;
    if (!finder->finishing)
        return PENDING;
    if (app->uses_vulkan || app->draws_otherwise || !app->target->live)
        return OVER;
    pt_app_explain_stop_without_vulkan(app, err);
    return FAILED;
}

static enum outcome judge_timed(struct pt_frame_finder *finder, struct pt_error *err)
{
    const struct pt_app *app = &finder->app;
    struct pt_error why;
    if (!finder->requested)
        return !pt_app_is_due(app) || request_frame(finder, err) ? PENDING : FAILED;
    if (!is_overdue(finder, &why))
        return PENDING;
    if (!app->presented || may_start_again(finder))
        return FRAMELESS;
    pt_error_set(err, "no frame was captured: %s", why.message);
    return FAILED;
}

static enum outcome judge(struct pt_frame_finder *finder, struct pt_error *err)
{
    const struct pt_app *app = &finder->app;
    if (pt_held_is_held(&app->watch.frame))
        return OVER;
    if (app->target->manual)
        return judge_manual(finder, err);
    if (*app->failure.message) {
        *err = app->failure;
        return FAILED;
    }
    if (app->watch.ended)
        return FRAMELESS;
    if (pt_app_is_triggered(app))
        return judge_timed(finder, err);
    return pt_app_is_late(app, app->progress_ns) ? FRAMELESS : PENDING;
}

static void explain(const struct pt_app *app, struct pt_error *err)
{
    const bool whole = pt_app_begin_explaining(app, err);
    if (!whole && app->target->live)
        pt_error_append(err, ".");
    else if (!whole)
        pt_app_explain_missing_frame(app, err);
    pt_app_end_explaining(app, err);
}

static bool start_again(struct pt_frame_finder *finder, pt_jobs early_jobs, struct pt_error *err)
{
    pt_capturing_give_up(&finder->capturing, &finder->app);
    pt_app_stop(&finder->app);
    init_app(finder, finder->app.target);
    return launch_app(finder, early_jobs, false, err);
}

static void send_backlog(struct pt_frame_finder *finder)
{
    pt_channel_send_packed(&finder->backlog);
    PT_VEC_FREE(&finder->backlog);
}

/* The layer may measure parts of a frame from the moment that it takes the trigger. */
static void read_live(struct pt_frame_finder *finder, bool all)
{
    const struct pt_app *app = &finder->app;
    const uint64_t now_ns = pt_now_ns();
    if (app->taker.pid || pt_held_is_held(&app->watch.frame))
        pt_live_reader_set_held(finder->reader, true, now_ns);
    if (all)
        pt_live_reader_flush(finder->reader, now_ns);
    else
        pt_live_reader_read(finder->reader, now_ns);
}

bool pt_frame_finder_await(struct pt_frame_finder *finder, const struct pt_hold_request *request,
                           struct pt_error *err)
{
    struct pt_app *app = &finder->app;
    enum outcome outcome = PENDING;
    send_backlog(finder);
    finder->following = true;
    app->quiet = false;
    while (outcome == PENDING) {
        const bool stepped = pt_watch_step(&app->watch, err);
        read_live(finder, !stepped || app->watch.ended);
        outcome = stepped ? judge(finder, err) : FAILED;
        if (outcome == FRAMELESS && may_start_again(finder))
            outcome = start_again(finder, request->early_jobs, err) ? PENDING : FAILED;
    }
    read_live(finder, true);
    if (outcome == FRAMELESS)
        explain(app, err);
    if (outcome == OVER && app->target->live && !pt_held_is_held(&app->watch.frame))
        pt_tell_early_end(app->target, pt_now_ns() - app->started_ns,
                          app->watch.ended ? PT_END_BY_APP : PT_END_BY_HOST);
    finder->following = false;
    app->quiet = true;
    if (outcome == OVER && pt_held_is_held(&app->watch.frame)) {
        end_request(finder);
        finder->has_shown = app->uses_vulkan = true;
        finder->held_ns = pt_now_ns();
        pt_capturing_expect(&finder->capturing, app);
    }
    return outcome == OVER;
}

void pt_frame_finder_resume(struct pt_frame_finder *finder)
{
    struct pt_app *app = &finder->app;
    app->progress_ns = pt_now_ns();
    app->started_ns += app->progress_ns - finder->held_ns;
    pt_live_reader_set_held(finder->reader, false, app->progress_ns);
    pt_notices_free(&app->notices);
    *app->failure.message = '\0';
    tell_span(finder);
}

void pt_frame_finder_stop(struct pt_frame_finder *finder)
{
    pt_channel_listen(NULL, NULL);
    pt_live_reader_close(finder->reader);
    finder->reader = NULL;
    pt_app_stop(&finder->app);
    pt_capturing_tidy(&finder->capturing);
    PT_VEC_FREE(&finder->backlog);
}
