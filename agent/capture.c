/* Runs an app under GFXReconstruct's capture layer until it has written what was asked for. */
#include "agent/capture.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/intake.h"
#include "agent/gfxr/file.h"
#include "agent/methods.h"
#include "agent/opengl.h"
#include "agent/renderdoc.h"
#include "agent/tools.h"

#include <dirent.h>
#include <signal.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/wait.h>
#include <unistd.h>

#define TRACKING "GFXRECON_MEMORY_TRACKING_MODE"

static bool has_triggers(const struct pt_target *target)
{
    return target->manual || target->after_s > 0;
}

/* Without frames or a hotkey, the capture layer writes everything from the start. "%.0u" prints
 * nothing for 0. */
static bool add_range(const struct pt_app *app, struct pt_launch *launch)
{
    struct pt_job *job = &launch->job;
    return pt_strings_add(&job->others, "GFXRECON_CAPTURE_FRAMES=%u", PT_FRAME_NEVER) &&
           pt_strings_add(&job->others, "GFXRECON_CAPTURE_TRIGGER=") &&
           pt_strings_add(&job->chosen, "GFXRECON_CAPTURE_FRAMES=%.0u", app->last_frame) &&
           pt_strings_add(&job->chosen, "GFXRECON_CAPTURE_TRIGGER=%s",
                          has_triggers(app->target) ? PT_HOTKEY : "") &&
           pt_strings_add(&launch->forced, "GFXRECON_CAPTURE_TRIGGER_FRAMES%s",
                          has_triggers(app->target) ? "=1" : "") &&
           (!app->target->submits.last ||
            pt_strings_add(&launch->forced, "GFXRECON_CAPTURE_FILE_FLUSH=true"));
}

static bool start(struct pt_capturing *capturing, bool guarded, struct pt_error *err)
{
    const struct pt_target *target = capturing->app.target;
    struct pt_launch launch = {.job = {PT_MODE_CAPTURE, .captures = capturing->folder.text}};
    if (has_triggers(target))
        launch.job.trigger = capturing->trigger.text;
    pt_strings *defaults = &launch.defaults, *forced = &launch.forced;
    bool ok = pt_strings_add(defaults, "GFXRECON_LOG_LEVEL=warning") &&
              pt_strings_add(defaults, "GFXRECON_PAGE_GUARD_ALIGN_BUFFER_SIZES=true") &&
              pt_strings_add(defaults, "GFXRECON_PAGE_GUARD_UNBLOCK_SIGSEGV=true") &&
              (guarded || pt_strings_add(defaults, TRACKING "=unassisted")) &&
              pt_strings_add(forced, "GFXRECON_CAPTURE_FILE=%s/app.gfxr", capturing->folder.text) &&
              pt_strings_add(forced, "GFXRECON_CAPTURE_FILE_TIMESTAMP=false") &&
              pt_strings_add(forced, "GFXRECON_CAPTURE_USE_ASSET_FILE=false") &&
              add_range(&capturing->app, &launch);
    ok = (ok || PT_FAIL_MEMORY(err)) && pt_env_for_capture(defaults, err) &&
         (!target->for_renderdoc || pt_renderdoc_hidden(&launch.job.hidden, err)) &&
         pt_app_start(&capturing->app, &launch, err);
    pt_launch_free(&launch);
    return ok;
}

bool pt_capturing_closed_file(const struct pt_capturing *capturing)
{
    uint8_t events[4096];
    return read(capturing->app.watch.also, events, sizeof events) > 0;
}

/* A file is closed when the frame is complete, but also when an app drops an instance early. */
bool pt_capturing_find(struct pt_capturing *capturing)
{
    const struct pt_submits submits = capturing->app.target->submits;
    DIR *folder = opendir(capturing->folder.text);
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));) {
        struct pt_gfxr_file file;
        struct pt_error why;
        capturing->file = pt_path_of("%s/%s", capturing->folder.text, entry->d_name);
        if (pt_gfxr_file_open(capturing->file.text, capturing->app.last_frame, submits, &file,
                              &why)) {
            found = file.frame.presents || submits.last;
            fclose(file.gfxr.file);
        } else {
            found = strstr(why.message, PT_GFXR_SPANS_PRESENT); /* waiting would not mend that */
        }
    }
    if (folder)
        closedir(folder);
    return found;
}

static const char *plural(uint32_t count)
{
    return count == 1 ? "" : "s";
}

static bool has_passed(const struct pt_app *app)
{
    uint32_t last_submit = app->target->submits.last;
    return last_submit ? app->submitted >= last_submit
                       : app->last_frame && app->presented > app->last_frame;
}

static void explain_missing(const struct pt_app *app, struct pt_error *err)
{
    const uint32_t last_submit = app->target->submits.last;
    if (has_passed(app)) {
        pt_error_append(err, ", and no whole capture was written. Check for free space in %s.",
                        pt_cache_folder());
    } else if (last_submit) {
        pt_error_append(err, " after %u submit%s, before submit %u.", app->submitted,
                        plural(app->submitted), last_submit);
        if (app->submitted)
            pt_error_append(err, " --submits can go up to %u.", app->submitted);
    } else if (!app->presented && app->submitted) {
        pt_error_append(err,
                        ". It made %u submit%s, but a frame ends only when the app presents an "
                        "image. For an app that never does, choose from --submits 1-%u.",
                        app->submitted, plural(app->submitted), app->submitted);
    } else {
        pt_error_append(err, " after %u frame%s, before ", app->presented, plural(app->presented));
        if (app->last_frame)
            pt_error_append(err, "frame %u was captured.", app->last_frame);
        else
            pt_error_append(err, "one was captured.");
        if (app->presented && app->presented != app->last_frame)
            pt_error_append(err, " For an earlier frame, use --frame %u.", app->presented);
    }
}

void pt_capturing_explain(const struct pt_capturing *capturing, struct pt_error *err)
{
    if (!pt_app_begin_explaining(&capturing->app, err))
        explain_missing(&capturing->app, err);
    pt_app_end_explaining(&capturing->app, err);
}

/* For a frame or submits by number. */
static bool await_file(struct pt_capturing *capturing, struct pt_error *err)
{
    const struct pt_app *app = &capturing->app;
    const uint32_t last_submit = app->target->submits.last;
    uint64_t checked_ns = 0, passed_ns = 0;
    while (pt_watch_step(&capturing->app.watch, err)) {
        uint64_t now_ns = pt_now_ns();
        if (!passed_ns && has_passed(app))
            passed_ns = now_ns;
        /* A child that the app forked meanwhile can keep the file from being closed. A file of
         * submits is never closed, and may need what the app does before its next submit. */
        bool ripe = passed_ns && (now_ns - passed_ns > PT_SECOND ||
                                  (last_submit && app->submitted > last_submit));
        bool over =
            app->watch.ended || pt_app_is_late(app, passed_ns ? passed_ns : app->progress_ns);
        if (pt_capturing_closed_file(capturing) || over ||
            (ripe && now_ns - checked_ns > PT_SECOND)) {
            if (pt_capturing_find(capturing))
                return true;
            checked_ns = now_ns;
        }
        if (over) {
            pt_capturing_explain(capturing, err);
            break;
        }
    }
    return false;
}

bool pt_capturing_keep(const struct pt_capturing *capturing, struct pt_error *err)
{
    const struct pt_target *target = capturing->app.target;
    struct pt_capture capture = {.app = *target->process ? target->process
                                                         : (char *)pt_app_name(target),
                                 .frame = capturing->app.last_frame,
                                 .submits = target->submits};
    return pt_intake_made(capturing->file.text, capture, err);
}

static bool run_app(struct pt_capturing *capturing, const struct pt_target *target, bool guarded,
                    struct pt_error *err)
{
    struct pt_watch *watch = &capturing->app.watch;
    /* If the system has no watches left, the file is found a moment later all the same. */
    pt_app_init(&capturing->app, target, inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
    bool ok = pt_folder_make(capturing->folder.text, err);
    inotify_add_watch(watch->also, capturing->folder.text, IN_CLOSE_WRITE);
    ok = ok && start(capturing, guarded, err) &&
         (has_triggers(target) ? pt_capturing_on_triggers : await_file)(capturing, err);
    pt_watch_stop(watch);
    pt_close(&watch->also);
    ok = ok && (has_triggers(target) || pt_capturing_keep(capturing, err));
    unlink(capturing->trigger.text);
    pt_folder_remove(capturing->folder.text);
    return ok;
}

/* The capture layer finds writes to mapped memory by catching SIGSEGV. An app that takes the signal
 * over sees them as crashes, and may then end in any way that it likes. */
static bool may_have_hit_guard(const struct pt_app *app)
{
    int status = app->watch.status, number = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    bool by_user = number == SIGTERM || number == SIGKILL || number == SIGINT || number == SIGHUP;
    return app->maps_memory && !app->target->live && app->watch.ended && status != 0 && !by_user &&
           !has_passed(app) && !*pt_target_variable(app->target, TRACKING);
}

static bool capture_app(const struct pt_target *target, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    struct pt_capturing capturing = {.folder = pt_path_of("%s/capture", work),
                                     .trigger = pt_path_of("%s/trigger", work)};
    pt_channel_listen(pt_capturing_listen, &capturing);
    bool ok = run_app(&capturing, target, true, err);
    if (!ok && may_have_hit_guard(&capturing.app)) {
        struct pt_error text = {"the app "};
        pt_process_describe_end(capturing.app.watch.status, &text);
        pt_error_append(&text, " under the capture layer's page guards, so it is started again "
                               "with slower tracking (" TRACKING "=unassisted)");
        pt_channel_announce(text.message);
        ok = run_app(&capturing, target, false, err);
    }
    pt_channel_listen(NULL, NULL);
    return ok;
}

bool pt_agent_capture(const struct pt_target *target, struct pt_error *err)
{
    struct pt_path replayer;
    return pt_find_replayer(&replayer, err) &&
           (*target->capture ? pt_intake_given : capture_app)(target, err);
}
