#include "agent/android/capture.h"

#include "agent/android/layers.h"
#include "agent/android/phone.h"
#include "agent/android/replay_app.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/suggestion.h"
#include "agent/gfxr/file.h"
#include "base/clock.h"

#include <string.h>

#define OPTION "debug.gfxrecon."
#define TRIGGER OPTION "capture_android_trigger"
#define FILE_START PT_INSIDE "/c"

bool pt_capture_set_options(const char *folder, const char *frames, bool triggered,
                            const char *process, struct pt_error *err)
{
    const struct pt_path file = pt_path_of("%s/c.gfxr", folder);
    const char *const options[][2] = {
        {OPTION "capture_file", file.text},
        {OPTION "capture_file_timestamp", "false"},
        {OPTION "capture_frames", frames},
        {TRIGGER, triggered ? "false" : ""},
        {OPTION "capture_trigger_frames", triggered ? "1" : ""},
        {OPTION "capture_process_name", process},
        /* Another tool may have left these on. */
        {OPTION "capture_use_asset_file", ""},
        {OPTION "quit_after_capture_frames", ""},
    };
    for (size_t i = 0; i < PT_COUNT(options); i++)
        if (!pt_undo_set_property(options[i][0], options[i][1], err))
            return false;
    return true;
}

bool pt_capture_set_trigger(bool on, struct pt_error *err)
{
    return pt_undo_set_property(TRIGGER, on ? "true" : "false", err);
}

bool pt_capture_look(const struct pt_package *app, struct pt_written *out, struct pt_error *err)
{
    struct pt_path list;
    char *rest = NULL, *name;
    *out = (struct pt_written){0};
    if (!pt_phone_text(&list, err,
                       "run-as %s sh -c 'stat -c \"%%s %%n\" " FILE_START
                       "*.gfxr 2>/dev/null; true'",
                       app->name))
        return false;
    for (char *line = strtok_r(list.text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        uint64_t bytes = strtoull(line, &name, 10);
        if (*name == ' ' && bytes >= out->bytes)
            *out = (struct pt_written){pt_path_of("%s", name + 1), bytes};
    }
    return true;
}

static void on_notification(void *context, const struct pt_message *notification)
{
    struct pt_phone_capturing *capturing = context;
    if (!capturing->target->manual || capturing->finishing)
        return;
    capturing->triggers += pt_msgpack_is(notification->method, "trigger");
    capturing->finishing = pt_msgpack_is(notification->method, "finish");
}

static bool has_whole_frame(const struct pt_phone_capturing *capturing)
{
    struct pt_gfxr_file file;
    struct pt_error unused;
    if (!pt_gfxr_file_open(capturing->copy.text, capturing->frame, (struct pt_submits){0}, &file,
                           &unused))
        return false;
    fclose(file.gfxr.file);
    return file.frame.presents;
}

static void explain(const struct pt_phone_capturing *capturing, bool has_file, struct pt_error *why)
{
    const struct pt_running_app *running = &capturing->running;
    if (running->ended) {
        pt_error_set(why, "%s ended before a frame was captured.", running->app.name);
    } else {
        pt_error_set(why, "%s gave no frame in %u s", running->app.name,
                     pt_watchdog_s(capturing->target->watchdog_s));
        pt_suggest(why, pt_suggestion_of_watchdog(capturing->target),
                   "; if it needs longer, raise --watchdog");
        pt_error_append(why, ".");
    }
    if (has_file) {
        pt_error_append(why, " Its capture started but holds no whole frame.");
    } else if (!running->layer_loaded) {
        pt_error_append(why, " The capture layer was not loaded: the app may not use Vulkan");
        pt_suggest(why, (struct pt_suggestion){PT_SETTING_GL, .value = PT_GL_ANGLE},
                   " (for OpenGL ES, add --gl angle)");
        pt_error_append(why, ", or the screen may be locked.");
    } else if (*capturing->target->process && !running->seen) {
        pt_error_append(why, " It has no process named %s.", capturing->target->process);
    } else {
        pt_error_append(why, " Keep it in front, and drawing.");
    }
    pt_logcat_quote(&running->log, why);
}

/* The layer tells nobody when it is done, so a file that has stopped growing is fetched and read.
 * Leaves *why empty if the frame is in the copy. */
static bool await_frame(struct pt_phone_capturing *capturing, struct pt_error *why,
                        struct pt_error *err)
{
    const struct pt_package *app = &capturing->running.app;
    const uint64_t patience_ns = pt_watchdog_s(capturing->target->watchdog_s) * PT_SECOND;
    uint64_t progress_ns = pt_now_ns(), before_bytes = 0, fetched_bytes = 0;
    bool triggering = !capturing->frame;
    struct pt_written file = {0};
    *why->message = '\0';
    if (triggering && !pt_capture_set_trigger(true, err))
        return false;
    while (!capturing->running.ended && pt_now_ns() - progress_ns < patience_ns) {
        if (!pt_running_app_step(&capturing->running, err) || !pt_capture_look(app, &file, err) ||
            (triggering && *file.path.text && !pt_capture_set_trigger(false, err)))
            return false;
        triggering &= !*file.path.text;
        if ((file.bytes == before_bytes || capturing->running.ended) &&
            file.bytes != fetched_bytes) {
            if (!pt_inside_pull(app, file.path.text, capturing->copy.text, err))
                return false;
            if (has_whole_frame(capturing))
                return true;
            fetched_bytes = file.bytes;
        }
        progress_ns = file.bytes != before_bytes ? pt_now_ns() : progress_ns;
        before_bytes = file.bytes;
    }
    if (!pt_logcat_catch_up(&capturing->running.log, err))
        return false;
    explain(capturing, *file.path.text, why);
    return !triggering || pt_capture_set_trigger(false, err);
}

static bool take_frame(struct pt_phone_capturing *capturing, struct pt_capture_file *out,
                       struct pt_error *why, struct pt_error *err)
{
    const char *process = capturing->target->process;
    char *name = capturing->running.app.name;
    if (!await_frame(capturing, why, err))
        return false;
    if (!*why->message)
        pt_capture_file_keep(capturing->copy.text,
                             (struct pt_capture){.app = *process ? (char *)process : name,
                                                 .frame = capturing->frame},
                             out, why);
    return pt_phone_do(err, "run-as %s sh -c 'rm -f " FILE_START "*'", name);
}

/* The host counts on one answer for each trigger: a held record, or a notice. */
static bool serve_triggers(struct pt_phone_capturing *capturing, struct pt_capture_file *out,
                           struct pt_error *err)
{
    struct pt_error why;
    while (!capturing->running.ended && (capturing->triggers || !capturing->finishing)) {
        if (!capturing->triggers) {
            if (!pt_running_app_step(&capturing->running, err))
                return false;
            continue;
        }
        if (!take_frame(capturing, out, &why, err))
            return false;
        capturing->triggers--;
        capturing->has_captured |= !*why.message;
        if (!*why.message)
            return true;
        pt_channel_send(PT_RECORD(
            NOTICE,
            .notice = {PT_NOTICE_INFO, pt_path_of("No frame was captured: %s", why.message).text}));
    }
    if (capturing->has_captured || !capturing->running.ended)
        return true;
    explain(capturing, false, &why);
    return PT_FAIL(err, "no frame was captured: %s", why.message);
}

static bool take_one(struct pt_phone_capturing *capturing, struct pt_capture_file *out,
                     struct pt_error *err)
{
    const struct pt_running_app *running = &capturing->running;
    struct pt_error why;
    while (!running->ended &&
           (double)(pt_now_ns() - running->started_ns) < capturing->target->after_s * PT_SECOND)
        if (!pt_running_app_step(&capturing->running, err))
            return false;
    return take_frame(capturing, out, &why, err) &&
           (!*why.message || PT_FAIL(err, "%s", why.message));
}

static bool start(struct pt_phone_capturing *capturing, struct pt_error *err)
{
    const struct pt_target *target = capturing->target;
    struct pt_running_app *running = &capturing->running;
    struct pt_package replayer;
    struct pt_path folder, layer;
    if (!pt_package_of(target, &running->app, err))
        return false;
    const char *obstacle = pt_package_obstacle(running->app.debuggable);
    if (obstacle)
        return PT_FAIL(err,
                       "%s cannot have a frame profile: %s. Live bars and system profiles work",
                       running->app.name, obstacle);
    /* "%.0u" prints nothing for 0. */
    return pt_replay_app_find(&replayer, err) && pt_replay_app_find_layer(&layer, err) &&
           pt_inside_prepare(&running->app, &folder, err) &&
           pt_capture_set_options(folder.text, pt_path_of("%.0u", capturing->frame).text,
                                  !capturing->frame, target->process, err) &&
           pt_running_app_choose_gl(running, target, err) &&
           pt_running_app_start(running, &target->argv, err);
}

bool pt_capture_start(struct pt_phone_capturing *capturing, const struct pt_target *target,
                      struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    if (target->live)
        return PT_FAIL(err, "on Android, live bars cannot capture; use `passtime frame --manual`");
    const bool triggered = target->manual || target->after_s > 0;
    *capturing = (struct pt_phone_capturing){
        target,
        {.layer = PT_CAPTURE_LAYER, PT_REPLAY_APP, target->process, .log.shell.fd = -1},
        triggered       ? 0
        : target->frame ? target->frame
                        : PT_DEFAULT_FRAME,
        .copy = pt_path_of("%s/capture.gfxr", work)};
    pt_channel_listen(on_notification, capturing);
    if (start(capturing, err))
        return true;
    pt_logcat_stop(&capturing->running.log);
    return false;
}

bool pt_capture_resume(struct pt_phone_capturing *capturing, struct pt_error *err)
{
    if (pt_running_app_resume(&capturing->running, err))
        return true;
    pt_logcat_stop(&capturing->running.log);
    return false;
}

bool pt_capture_take(struct pt_phone_capturing *capturing, struct pt_capture_file *out,
                     struct pt_error *err)
{
    *out->path.text = '\0';
    pt_channel_progress("the app is running", 0, 0);
    const bool ok = (capturing->target->manual ? serve_triggers : take_one)(capturing, out, err);
    pt_logcat_stop(&capturing->running.log);
    return ok;
}
