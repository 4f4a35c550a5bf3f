#include "agent/seek.h"

#include "agent/common/channel.h"
#include "agent/common/early_end.h"
#include "agent/common/folders.h"
#include "agent/gfxr/log.h"
#include "agent/gfxr/renderdoc.h"
#include "base/clock.h"

#include <unistd.h>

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
    struct pt_seeker *seeker = context;
    if (!seeker->app.target->manual || seeker->finishing)
        return;
    seeker->triggers += pt_msgpack_is(notification->method, "trigger");
    seeker->finishing = pt_msgpack_is(notification->method, "finish");
}

static void on_line(void *context, const char *line)
{
    struct pt_seeker *seeker = context;
    pt_gfxr_note_cause(line, &seeker->capturing.cause);
}

static void follow(void *context, const struct pt_record *record)
{
    struct pt_seeker *seeker = context;
    seeker->has_shown |= record->type != PT_RECORD_GPU;
    if (seeker->following)
        pt_channel_send(record);
    else if (seeker->backlog.count < MOST_BACKLOG_BYTES)
        pt_pack_record(&seeker->backlog, record);
}

static void follow_layer(void *context, const struct pt_record *record)
{
    struct pt_seeker *seeker = context;
    follow(seeker, record);
    /* While one process is held, others may present. */
    if (!seeker->following)
        pt_feed_read(seeker->feed, pt_now_ns());
}

static void init_app(struct pt_seeker *seeker, const struct pt_target *target)
{
    pt_app_init(&seeker->app, target, -1);
    seeker->app.context = seeker;
    seeker->app.follow = follow_layer;
    seeker->app.watch.wait_ms = target->live ? PT_FEED_MS : 0;
    seeker->app.on_line = on_line;
    seeker->offered = false;
}

void pt_seeker_init(struct pt_seeker *seeker, const struct pt_target *target)
{
    *seeker = (struct pt_seeker){0};
    init_app(seeker, target);
    pt_channel_listen(on_notification, seeker);
}

static bool launch_app(struct pt_seeker *seeker, pt_jobs stock, bool captures, struct pt_error *err)
{
    struct pt_app *app = &seeker->app;
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    struct pt_launch launch = {0};
    if (captures)
        pt_capturing_prepare(&seeker->capturing, app, &launch);
    seeker->trigger = pt_path_of("%s/trigger", work);
    unlink(seeker->trigger.text);
    launch.setup.holds = true;
    launch.setup.stock = stock;
    launch.setup.trigger = pt_app_is_triggered(app) ? seeker->trigger.text : NULL;
    app->watch.frame.wanted = !pt_app_is_triggered(app);
    const bool ok =
        (!app->target->for_renderdoc || pt_renderdoc_hidden(&launch.setup.hidden, err)) &&
        pt_app_start(app, &launch, err);
    pt_launch_free(&launch);
    return ok;
}

bool pt_seeker_start(struct pt_seeker *seeker, const struct pt_hold_request *request,
                     struct pt_error *err)
{
    const struct pt_target *target = seeker->app.target;
    const struct pt_feed_setup setup = {pt_work_folder(err), target->window, follow, seeker,
                                        &seeker->app.pause};
    if (!setup.folder || (target->live && !(seeker->feed = pt_feed_open(&setup, err))))
        return false;
    return launch_app(seeker, request->stock, request->keeps_capture, err);
}

/* So that the host can mark the frames that a trigger slowed. */
static void tell_span(struct pt_seeker *seeker)
{
    uint32_t track = pt_id_of(0, "captures"), name = 0;
    uint64_t start_ns = seeker->offered_ns, duration_ns = pt_now_ns() - start_ns;
    if (!seeker->app.target->live)
        return;
    follow(seeker, PT_RECORD(TRACK, .track = {track, .key = "captures", .name = "Captures"}));
    follow(seeker,
           PT_RECORD(
               EVENTS,
               .events = {{&track, 1, 1}, {&name, 1, 1}, {&start_ns, 1, 1}, {&duration_ns, 1, 1}}));
}

static bool offer(struct pt_seeker *seeker, struct pt_error *err)
{
    seeker->offered = seeker->app.watch.frame.wanted = true;
    seeker->offered_ns = pt_now_ns();
    return pt_file_write(seeker->trigger.text, "", 0, err);
}

static void close_offer(struct pt_seeker *seeker)
{
    seeker->triggers -= seeker->offered && seeker->triggers;
    seeker->offered = seeker->app.watch.frame.wanted = false;
    seeker->app.taker = (struct pt_presenter){0};
    *seeker->app.failure.message = '\0';
}

/* The host counts on one answer for each trigger: this, or a held record. */
static void miss(struct pt_seeker *seeker, const char *why)
{
    struct pt_error text;
    pt_error_set(&text, "No frame was captured: %s", why);
    pt_channel_send(PT_RECORD(NOTICE, .notice = {PT_NOTICE_INFO, text.message}));
    if (seeker->offered)
        tell_span(seeker);
    /* An app that froze in the frame has been silent by itself, since it last made progress. */
    pt_feed_set_held(seeker->feed, false, seeker->app.progress_ns);
    seeker->offered = true;
    close_offer(seeker);
}

/* Whether the trigger that is on offer will give no frame. */
static bool is_overdue(const struct pt_seeker *seeker, struct pt_error *why)
{
    const struct pt_app *app = &seeker->app;
    const uint64_t since_ns = PT_MAX(seeker->offered_ns, app->progress_ns);
    const uint64_t quiet_ns = pt_now_ns() - since_ns;
    const bool unwanted = seeker->finishing && quiet_ns > 3 * PT_SECOND;
    /* Whoever removes the file has the say, so a trigger is never both withdrawn and taken. */
    if ((unwanted || pt_app_is_late(app, seeker->offered_ns)) &&
        unlink(seeker->trigger.text) == 0) {
        pt_error_set(why,
                     "the app presented nothing for %.0f s. It may be loading, paused or hidden.",
                     (double)quiet_ns / PT_SECOND);
        return true;
    }
    pt_error_set(why, "the app has not ended the frame. If it needs longer, raise --watchdog.");
    return pt_app_is_late(app, since_ns);
}

static bool may_start_again(const struct pt_seeker *seeker)
{
    /* A manual app that fails long after its start, with no trigger, is no victim of capturing. */
    return !seeker->has_shown && pt_capturing_is_suspect(&seeker->capturing, &seeker->app) &&
           (!seeker->app.target->manual || seeker->triggers || !seeker->app.presented);
}

static enum outcome judge_manual_end(struct pt_seeker *seeker)
{
    const struct pt_app *app = &seeker->app;
    if (app->watch.status != 0 || !(app->target->live ? app->uses_vulkan : app->presented > 0))
        return FRAMELESS;
    while (seeker->triggers)
        miss(seeker, "the app ended first.");
    return OVER;
}

static enum outcome judge_manual(struct pt_seeker *seeker, struct pt_error *err)
{
    const struct pt_app *app = &seeker->app;
    struct pt_error why;
    if (app->watch.ended)
        return judge_manual_end(seeker);
    if (!app->target->live && !app->presented && pt_app_is_late(app, app->progress_ns))
        return FRAMELESS;
    if (seeker->offered && *app->failure.message) {
        unlink(seeker->trigger.text);
        miss(seeker, app->failure.message);
    } else if (seeker->offered && is_overdue(seeker, &why)) {
        if (app->taker.pid && may_start_again(seeker))
            return FRAMELESS;
        miss(seeker, why.message);
    }
    seeker->finishing |= pt_app_has_had_its_time(app);
    if (seeker->triggers)
        return seeker->offered || offer(seeker, err) ? PENDING : FAILED;
    if (!seeker->finishing)
        return PENDING;
    if (app->uses_vulkan || !app->target->live)
        return OVER;
    pt_app_explain_stop_without_vulkan(app, err);
    return FAILED;
}

static enum outcome judge_timed(struct pt_seeker *seeker, struct pt_error *err)
{
    const struct pt_app *app = &seeker->app;
    struct pt_error why;
    if (!seeker->offered)
        return !pt_app_is_due(app) || offer(seeker, err) ? PENDING : FAILED;
    if (!is_overdue(seeker, &why))
        return PENDING;
    if (!app->presented || may_start_again(seeker))
        return FRAMELESS;
    pt_error_set(err, "no frame was captured: %s", why.message);
    return FAILED;
}

static enum outcome judge(struct pt_seeker *seeker, struct pt_error *err)
{
    const struct pt_app *app = &seeker->app;
    if (pt_held_is_held(&app->watch.frame))
        return OVER;
    if (app->target->manual)
        return judge_manual(seeker, err);
    if (*app->failure.message) {
        *err = app->failure;
        return FAILED;
    }
    if (app->watch.ended)
        return FRAMELESS;
    if (pt_app_is_triggered(app))
        return judge_timed(seeker, err);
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

static bool start_again(struct pt_seeker *seeker, pt_jobs stock, struct pt_error *err)
{
    pt_capturing_give_up(&seeker->capturing, &seeker->app);
    pt_app_stop(&seeker->app);
    init_app(seeker, seeker->app.target);
    return launch_app(seeker, stock, false, err);
}

static void send_backlog(struct pt_seeker *seeker)
{
    pt_channel_send_packed(&seeker->backlog);
    PT_VEC_FREE(&seeker->backlog);
}

/* The layer may measure parts of a frame from the moment that it takes the trigger. */
static void read_feed(struct pt_seeker *seeker, bool all)
{
    const struct pt_app *app = &seeker->app;
    const uint64_t now_ns = pt_now_ns();
    if (app->taker.pid || pt_held_is_held(&app->watch.frame))
        pt_feed_set_held(seeker->feed, true, now_ns);
    if (all)
        pt_feed_flush(seeker->feed, now_ns);
    else
        pt_feed_read(seeker->feed, now_ns);
}

bool pt_seeker_await(struct pt_seeker *seeker, const struct pt_hold_request *request,
                     struct pt_error *err)
{
    struct pt_app *app = &seeker->app;
    enum outcome outcome = PENDING;
    send_backlog(seeker);
    seeker->following = true;
    app->quiet = false;
    while (outcome == PENDING) {
        const bool stepped = pt_watch_step(&app->watch, err);
        read_feed(seeker, !stepped || app->watch.ended);
        outcome = stepped ? judge(seeker, err) : FAILED;
        if (outcome == FRAMELESS && may_start_again(seeker))
            outcome = start_again(seeker, request->stock, err) ? PENDING : FAILED;
    }
    read_feed(seeker, true);
    if (outcome == FRAMELESS)
        explain(app, err);
    if (outcome == OVER && app->target->live && !pt_held_is_held(&app->watch.frame))
        pt_tell_early_end(app->target, pt_now_ns() - app->started_ns,
                          app->watch.ended ? PT_END_BY_APP : PT_END_BY_HOST);
    seeker->following = false;
    app->quiet = true;
    if (outcome == OVER && pt_held_is_held(&app->watch.frame)) {
        close_offer(seeker);
        seeker->has_shown = app->uses_vulkan = true;
        seeker->held_ns = pt_now_ns();
        pt_capturing_expect(&seeker->capturing, app);
    }
    return outcome == OVER;
}

void pt_seeker_resume(struct pt_seeker *seeker)
{
    struct pt_app *app = &seeker->app;
    app->progress_ns = pt_now_ns();
    app->started_ns += app->progress_ns - seeker->held_ns;
    pt_feed_set_held(seeker->feed, false, app->progress_ns);
    pt_notices_free(&app->notices);
    *app->failure.message = '\0';
    tell_span(seeker);
}

void pt_seeker_stop(struct pt_seeker *seeker)
{
    pt_channel_listen(NULL, NULL);
    pt_feed_close(seeker->feed);
    seeker->feed = NULL;
    pt_app_stop(&seeker->app);
    pt_capturing_tidy(&seeker->capturing);
    PT_VEC_FREE(&seeker->backlog);
}
