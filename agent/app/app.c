#include "agent/app/app.h"

#include "agent/common/channel.h"
#include "agent/common/suggestion.h"
#include "base/clock.h"
#include "base/text.h"

#include <string.h>

static void report_progress(const struct pt_app *app)
{
    const uint32_t last_submit = app->target->submits.last, last_frame = app->last_frame;
    if (last_submit)
        pt_channel_progress("submit", PT_MIN(app->submitted, last_submit), last_submit);
    else
        pt_channel_progress(
            "frame", last_frame ? PT_MIN(app->presented, last_frame) : app->presented, last_frame);
}

/* Whether that brings the app nearer to the frame that is wanted. */
static bool count_frames(struct pt_app *app, const struct pt_heartbeat *heartbeat)
{
    enum {
        SPARE_FRAMES = 8
    };
    struct pt_presenter *presenter =
        pt_presenters_find(&app->presenters, heartbeat->pid, app->watch.pid > 0);
    const bool advanced = presenter->frames != heartbeat->frames;
    presenter->frames = heartbeat->frames;
    if (heartbeat->took_trigger)
        app->taker = *presenter;
    const uint32_t goal = app->taker.pid == heartbeat->pid ? app->taker.frames : app->last_frame;
    app->presented = 0;
    PT_EACH (each, &app->presenters)
        app->presented = PT_MAX(app->presented, each->frames);
    return advanced && (!goal || heartbeat->frames <= goal + SPARE_FRAMES);
}

static void take_heartbeat(struct pt_app *app, const struct pt_heartbeat *heartbeat)
{
    if (heartbeat->gpu.count == sizeof app->gpu) {
        memcpy(&app->gpu, heartbeat->gpu.items, sizeof app->gpu);
        app->gpu_pid = heartbeat->pid;
    }
    /* An app that only submits is getting no nearer to a frame. */
    bool progress = heartbeat->measuring || !app->uses_vulkan ||
                    (!heartbeat->frames && !heartbeat->submits && !heartbeat->windows) ||
                    (app->target->submits.last && heartbeat->submits > app->submitted);
    progress |= (heartbeat->frames || heartbeat->took_trigger) && count_frames(app, heartbeat) &&
                !app->target->submits.last;
    app->uses_vulkan = true;
    app->windows = PT_MAX(app->windows, heartbeat->windows);
    app->submitted = PT_MAX(app->submitted, heartbeat->submits);
    if (!progress)
        return;
    app->progress_ns = pt_now_ns();
    if (!app->quiet && app->progress_ns - app->reported_ns > 100 * PT_MS) {
        app->reported_ns = app->progress_ns;
        report_progress(app);
    }
}

static void on_record(void *context, const struct pt_record *record)
{
    struct pt_app *app = context;
    app->active_ns = pt_now_ns();
    if (record->type == PT_RECORD_HEARTBEAT) {
        take_heartbeat(app, &record->as.heartbeat);
    } else if (record->type == PT_RECORD_NOTICE && record->as.notice.kind == PT_NOTICE_FAILURE) {
        pt_error_set(&app->failure, "%s", record->as.notice.text);
    } else if (record->type == PT_RECORD_NOTICE) {
        if (!pt_notices_add(&app->notices, record->as.notice.kind, record->as.notice.text, ""))
            pt_error_set(&app->failure, "out of memory");
    } else if (record->type == PT_RECORD_PREVIEW) {
        if (app->on_preview)
            app->on_preview(app->context, &record->as.preview);
    } else if (app->target->live &&
               (pt_record_is_of_recording(record->type) || record->type == PT_RECORD_GPU)) {
        /* A frame that was asked for is another matter. */
        if (!app->taker.pid)
            app->progress_ns = app->active_ns;
        if (app->follow)
            app->follow(app->context, record);
        else
            pt_channel_send(record);
    }
}

static void on_line(void *context, const char *line)
{
    const struct pt_app *app = context;
    if (app->on_line)
        app->on_line(app->context, line);
}

static void on_pause(void *context, uint64_t since_ns)
{
    struct pt_app *app = context;
    app->pause = (struct pt_pause){since_ns, pt_now_ns()};
    app->started_ns += app->pause.end_ns - since_ns;
    if (app->target->live)
        pt_channel_send(PT_RECORD(
            REMARK, .remark = {pt_id_of(0, "pause"),
                               "passtime was suspended, so the app was paused while another user "
                               "had the GPU. The interrupted frame counts as lost."}));
}

void pt_app_init(struct pt_app *app, const struct pt_target *target, int also)
{
    bool numbered =
        !target->live && !target->manual && !(target->after_s > 0) && !target->submits.last;
    *app = (struct pt_app){.target = target, .watch = pt_watch_of(app, on_record)};
    app->watch.output.on_line = on_line;
    app->watch.on_pause = on_pause;
    app->watch.also = also;
    if (numbered)
        app->last_frame = target->frame ? target->frame : PT_DEFAULT_FRAME;
}

bool pt_app_start(struct pt_app *app, const struct pt_launch *launch, struct pt_error *err)
{
    const struct pt_target *target = app->target;
    struct pt_setup setup = launch->setup;
    setup.source = PT_SOURCE_APP;
    setup.frame = app->last_frame;
    setup.submits = target->submits;
    setup.window = target->window;
    setup.process = target->process;
    setup.live = target->live;
    setup.thumbnails = target->thumbnails;
    setup.trace = target->trace;
    pt_channel_progress("starting the app", 0, 0);
    const bool ok = pt_site->start_app(app, launch, setup, err);
    app->started_ns = app->progress_ns = pt_now_ns();
    return ok;
}

void pt_app_stop(struct pt_app *app)
{
    pt_watch_stop(&app->watch);
    pt_notices_free(&app->notices);
}

void pt_launch_free(struct pt_launch *launch)
{
    pt_strings_free(&launch->defaults);
    pt_strings_free(&launch->forced);
    pt_strings_free(&launch->setup.chosen);
    pt_strings_free(&launch->setup.others);
    pt_strings_free(&launch->setup.hidden);
}

const char *pt_app_name(const struct pt_target *target)
{
    static struct pt_path name;
    name =
        pt_app_short_name(target->sample || !target->argv.count ? "sample" : *target->argv.items);
    return name.text;
}

bool pt_app_is_triggered(const struct pt_app *app)
{
    return !app->last_frame && !app->target->submits.last;
}

bool pt_app_is_due(const struct pt_app *app)
{
    double after_s = app->target->after_s;
    return after_s > 0 && (double)(pt_now_ns() - app->started_ns) >= after_s * PT_SECOND;
}

bool pt_app_has_had_its_time(const struct pt_app *app)
{
    double duration_s = app->target->duration_s;
    return duration_s > 0 && (double)(pt_now_ns() - app->started_ns) >= duration_s * PT_SECOND;
}

bool pt_app_is_late(const struct pt_app *app, uint64_t since_ns)
{
    return pt_now_ns() - PT_MAX(since_ns, app->pause.end_ns) >
           pt_watchdog_s(app->target->watchdog_s) * PT_SECOND;
}

static struct pt_suggestion submits_up_to(const struct pt_app *app)
{
    const uint32_t first = app->target->submits.first;
    return (struct pt_suggestion){PT_SETTING_SUBMITS,
                                  first && first <= app->submitted ? first : app->submitted,
                                  .last = app->submitted};
}

static bool is_past_its_frame(const struct pt_app *app)
{
    return app->last_frame && app->presented > app->last_frame;
}

bool pt_app_begin_explaining(const struct pt_app *app, struct pt_error *err)
{
    const struct pt_target *target = app->target;
    pt_error_set(err, "%s ", pt_app_name(target));
    if (app->watch.ended)
        pt_watch_describe_end(&app->watch, err);
    else if (is_past_its_frame(app) || (target->window && app->windows && !app->presented))
        pt_error_append(err, "kept running for %u s", pt_watchdog_s(target->watchdog_s));
    else
        pt_error_append(err, "%s for %u s",
                        target->submits.last ? "submitted nothing" : "presented no frame",
                        pt_watchdog_s(target->watchdog_s));
    if (!app->uses_vulkan)
        pt_site->explain_no_vulkan(app, false, err);
    return !app->uses_vulkan;
}

void pt_app_explain_missing_frame(const struct pt_app *app, struct pt_error *err)
{
    const uint32_t last_submit = app->target->submits.last, window = app->target->window;
    if (last_submit && app->submitted >= last_submit) {
        pt_error_append(err, " after submit %u, before passtime could take it.", last_submit);
    } else if (last_submit) {
        pt_error_append(err, " after %u submit%s, before submit %u.", app->submitted,
                        pt_plural(app->submitted), last_submit);
        if (app->submitted)
            pt_suggest(err, submits_up_to(app), " --submits can go up to %u.", app->submitted);
    } else if (app->windows && window > app->windows) {
        pt_error_append(err, ". It never opened window %u", window);
        pt_suggest(err, (struct pt_suggestion){PT_SETTING_WINDOW, .value = app->windows},
                   "; --window can go up to %u", app->windows);
        pt_error_append(err, ".");
    } else if (!app->presented && window && app->windows) {
        pt_error_append(err, ". It presented nothing to window %u", window);
        pt_suggest(err, (struct pt_suggestion){.setting = PT_SETTING_WINDOW},
                   "; try another --window");
        pt_error_append(err, ".");
    } else if (!app->presented && app->submitted) {
        pt_error_append(err,
                        ". It made %u submit%s, but a frame ends only when the app presents an "
                        "image.",
                        app->submitted, pt_plural(app->submitted));
        pt_suggest(err, submits_up_to(app),
                   " For an app that never does, choose from --submits 1-%u.", app->submitted);
    } else if (is_past_its_frame(app)) {
        pt_error_append(err, ". It passed frame %u, and passtime's layer did not stop there.",
                        app->last_frame);
    } else {
        pt_error_append(err, " after %u frame%s, before ", app->presented,
                        pt_plural(app->presented));
        if (app->last_frame)
            pt_error_append(err, "frame %u was captured.", app->last_frame);
        else
            pt_error_append(err, "one was captured.");
        if (app->presented && app->presented != app->last_frame)
            pt_suggest(err, (struct pt_suggestion){PT_SETTING_FRAME, .value = app->presented},
                       " For an earlier frame, use --frame %u.", app->presented);
    }
}

void pt_app_end_explaining(const struct pt_app *app, struct pt_error *err)
{
    if (app->uses_vulkan && app->watch.ended && app->watch.status != 0)
        pt_error_append(err, " Check that it runs without passtime.");
    if (!app->watch.ended)
        pt_suggest(err, pt_suggestion_of_watchdog(app->target),
                   " If it needs longer to load, raise --watchdog.");
    if (*app->no_display_because.message)
        pt_error_append(err, "\nIt had no display: %s.", app->no_display_because.message);
    pt_program_output_quote(&app->watch.output, err);
}

void pt_app_explain_stop_without_vulkan(const struct pt_app *app, struct pt_error *err)
{
    pt_error_set(err, "%s ", pt_app_name(app->target));
    pt_site->explain_no_vulkan(app, true, err);
}
