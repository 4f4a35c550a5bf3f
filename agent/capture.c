/* Runs an app under GFXReconstruct's capture layer until it has written one frame. */
#include "agent/channel.h"
#include "agent/gfxr/file.h"
#include "agent/janitor.h"
#include "agent/methods.h"
#include "agent/opengl.h"
#include "agent/tools.h"
#include "agent/watch.h"
#include "agent/xvfb.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct capture {
    const struct pt_target *target;
    const char *app;
    uint32_t frame;
    struct pt_path folder, file; /* where the capture layer writes, and what it wrote */
    struct pt_watch watch;
    struct pt_error no_display_because;
    bool uses_vulkan;
    uint32_t presented;
    uint64_t progress_ns, reported_ns;
};

static void on_record(void *context, const struct pt_record *record)
{
    struct capture *capture = context;
    if (record->type != PT_RECORD_PULSE)
        return;
    capture->uses_vulkan = true;
    capture->presented = PT_MAX(capture->presented, record->as.pulse.frames);
    capture->progress_ns = pt_now_ns();
    if (capture->progress_ns - capture->reported_ns > 100 * PT_MS) {
        capture->reported_ns = capture->progress_ns;
        pt_channel_progress("frame", PT_MIN(capture->presented, capture->frame), capture->frame);
    }
}

static bool make_environment(struct capture *capture, pt_strings *env, struct pt_error *err)
{
    const struct pt_target *target = capture->target;
    if (!pt_env_for_capture(env, err))
        return false;
    /* Whether the app needs a window shows only when it fails, so that is when this is told. */
    if ((!target->sample || target->gl != PT_GL_NONE) && !*pt_target_variable(target, "DISPLAY") &&
        !*pt_target_variable(target, "WAYLAND_DISPLAY"))
        pt_xvfb_start(env, &capture->no_display_because);
    bool ok = pt_strings_add(env, "GFXRECON_LOG_LEVEL=warning") &&
              pt_strings_add(env, "GFXRECON_PAGE_GUARD_ALIGN_BUFFER_SIZES=true");
    PT_EACH (entry, &target->env)
        ok = ok && pt_strings_add(env, "%s", *entry);
    ok = ok && pt_strings_add(env, "GFXRECON_CAPTURE_FILE=%s/app.gfxr", capture->folder.text) &&
         pt_strings_add(env, "GFXRECON_CAPTURE_FRAMES=%u",
                        *target->process ? PT_FRAME_NEVER : capture->frame) &&
         pt_strings_add(env, "GFXRECON_CAPTURE_FILE_TIMESTAMP=false") &&
         pt_strings_add(env, "GFXRECON_CAPTURE_USE_ASSET_FILE=false") &&
         pt_strings_add(env, "GFXRECON_CAPTURE_TRIGGER");
    return (ok || PT_FAIL_MEMORY(err)) && pt_env_for_opengl(target, env, err);
}

static bool make_command(const struct pt_target *target, pt_strings *argv, struct pt_error *err)
{
    struct pt_path sample;
    if (target->sample && !pt_locate_own("passtime-sample", &sample, err))
        return false;
    bool ok =
        !target->sample || (pt_strings_add(argv, "%s", sample.text) &&
                            pt_strings_add(argv, target->gl == PT_GL_NONE ? "--headless" : "--gl"));
    PT_EACH (argument, &target->argv)
        ok = ok && pt_strings_add(argv, "%s", *argument);
    return (ok || PT_FAIL_MEMORY(err)) && (argv->count || PT_FAIL(err, "no app was named"));
}

static bool launch(struct capture *capture, struct pt_error *err)
{
    const struct pt_target *target = capture->target;
    pt_strings argv = {0}, env = {0};
    bool ok = (!*target->cwd || access(pt_path_of("%s/.", target->cwd).text, X_OK) == 0 ||
               PT_FAIL_ERRNO(err, "cannot start the app in %s", target->cwd)) &&
              make_command(target, &argv, err) && make_environment(capture, &env, err);
    if (ok) {
        struct pt_spawn spawn = {.argv = argv.items, .env = &env, .cwd = target->cwd};
        struct pt_job job = {PT_MODE_CAPTURE, .process = target->process, .frame = capture->frame};
        ok = pt_watch_start(&capture->watch, spawn, job, err);
        if (capture->watch.pid < 0)
            pt_error_append(err, "; %s",
                            errno == ENOENT ? "check its name, or give its path, such as ./game"
                                            : "check that it is a program that you may run");
    }
    pt_strings_free(&argv);
    pt_strings_free(&env);
    return ok;
}

/* A file is closed when the frame is complete, but also when an app drops an instance early. */
static bool has_frame(struct capture *capture)
{
    DIR *folder = opendir(capture->folder.text);
    bool found = false;
    for (const struct dirent *entry; folder && !found && (entry = readdir(folder));) {
        struct pt_gfxr_file file;
        struct pt_error unused;
        capture->file = pt_path_of("%s/%s", capture->folder.text, entry->d_name);
        if (pt_gfxr_file_open(capture->file.text, capture->frame, &file, &unused)) {
            found = file.frame.presents;
            fclose(file.gfxr.file);
        }
    }
    if (folder)
        closedir(folder);
    return found;
}

static void explain_failure(const struct capture *capture, struct pt_error *err)
{
    const struct pt_watch *watch = &capture->watch;
    bool zink = capture->target->gl == PT_GL_ZINK;
    pt_error_set(err, "%s ", capture->app);
    if (watch->ended)
        pt_process_describe_end(watch->status, err);
    else
        pt_error_append(err, "presented no frame for %u s",
                        pt_watchdog_s(capture->target->watchdog_s));
    if (!capture->uses_vulkan && *capture->target->process)
        pt_error_append(err, ", and no process named %s used Vulkan. Check the name with `ps`.",
                        capture->target->process);
    else if (!capture->uses_vulkan)
        pt_error_append(err, " and never used Vulkan. %s",
                        zink ? "Check that it runs without passtime, and that Zink is installed "
                               "(on Debian: libgl1-mesa-dri) and suits the driver."
                        : watch->status != 0 ? "Check that it runs without passtime."
                                             : "If it uses OpenGL, add --gl zink.");
    else if (capture->presented > capture->frame)
        pt_error_append(err,
                        ", and no whole capture of frame %u was written. Check for free "
                        "space in %s.",
                        capture->frame, pt_cache_folder());
    else
        pt_error_append(err, " after %u frame%s, before frame %u was captured.", capture->presented,
                        capture->presented == 1 ? "" : "s", capture->frame);
    if (capture->uses_vulkan && watch->ended && watch->status != 0)
        pt_error_append(err, " Check that it runs without passtime.");
    if (capture->presented > 0 && capture->presented < capture->frame)
        pt_error_append(err, " For an earlier frame, add --frame %u.", capture->presented);
    if (capture->uses_vulkan && !capture->presented && watch->status == 0)
        pt_error_append(err, " A frame ends when the app presents an image.");
    if (!watch->ended)
        pt_error_append(err, " If it needs longer to load, raise --watchdog.");
    if (*capture->no_display_because.message)
        pt_error_append(err, "\nIt had no display: %s.", capture->no_display_because.message);
    pt_watch_quote(watch, err);
}

static bool await_frame(struct capture *capture, struct pt_error *err)
{
    const uint64_t patience_ns = pt_watchdog_s(capture->target->watchdog_s) * PT_SECOND;
    uint64_t checked_ns = capture->progress_ns = pt_now_ns(), overdue_ns = 0;
    while (pt_watch_step(&capture->watch, err)) {
        uint64_t now_ns = pt_now_ns();
        uint8_t events[4096];
        bool closed = read(capture->watch.also, events, sizeof events) > 0;
        if (!overdue_ns && capture->presented > capture->frame)
            overdue_ns = now_ns;
        /* A child that the app forked meanwhile can keep the file from being closed. */
        bool overdue = overdue_ns && now_ns - checked_ns > PT_SECOND;
        bool over = capture->watch.ended ||
                    now_ns - (overdue_ns ? overdue_ns : capture->progress_ns) > patience_ns;
        if (closed || overdue || over) {
            if (has_frame(capture))
                return true;
            checked_ns = now_ns;
        }
        if (over) {
            explain_failure(capture, err);
            break;
        }
    }
    return false;
}

static bool announce(const char *path, const char *app, uint32_t frame, struct pt_error *err)
{
    struct pt_gfxr_file file;
    struct pt_path whole;
    if (!pt_gfxr_file_open(path, frame, &file, err))
        return false;
    fclose(file.gfxr.file);
    if (!file.frame.first_submit.end)
        return PT_FAIL(err, "frame %u submits no work to the GPU; try another with --frame",
                       file.frame.number);
    if (!realpath(path, whole.text))
        return PT_FAIL_ERRNO(err, "cannot find %s", path);
    pt_channel_send(PT_RECORD(
        CAPTURE, .capture = {whole.text, (char *)app, file.frame.number, .bytes = file.gfxr.size}));
    return true;
}

static bool keep(const struct capture *capture, struct pt_error *err)
{
    struct pt_path kept = pt_path_of("%s/%.100s-frame%u-XXXXXX.gfxr", pt_cache_folder(),
                                     capture->app, capture->frame);
    int fd = mkstemps(kept.text, sizeof ".gfxr" - 1);
    bool ok = (fd >= 0 && rename(capture->file.text, kept.text) == 0) ||
              PT_FAIL_ERRNO(err, "cannot keep the capture in %s", pt_cache_folder());
    ok = ok && announce(kept.text, capture->app, capture->frame, err);
    if (!ok && fd >= 0)
        unlink(kept.text);
    pt_close(&fd);
    return ok;
}

static bool capture_app(const struct pt_target *target, struct pt_error *err)
{
    const char *work = pt_work_folder(err);
    if (!work)
        return false;
    struct capture capture = {
        .target = target,
        .app = target->sample || !target->argv.count ? "sample" : pt_path_base(*target->argv.items),
        .frame = target->frame ? target->frame : PT_DEFAULT_FRAME,
        .folder = pt_path_of("%s/capture", work),
        .watch = {.context = &capture, .on_record = on_record, .output = -1, .records = -1}};
    /* If the system has no watches left, the file is found a moment later all the same. */
    capture.watch.also = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    bool ok = pt_folder_make(capture.folder.text, err);
    inotify_add_watch(capture.watch.also, capture.folder.text, IN_CLOSE_WRITE);
    pt_channel_progress("starting the app", 0, 0);
    ok = ok && launch(&capture, err) && await_frame(&capture, err);
    pt_watch_stop(&capture.watch);
    pt_close(&capture.watch.also);
    ok = ok && keep(&capture, err);
    pt_folder_remove(capture.folder.text);
    return ok;
}

bool pt_agent_capture(const struct pt_target *target, struct pt_error *err)
{
    struct pt_path replayer;
    if (!pt_find_replayer(&replayer, err))
        return false;
    if (!*target->capture)
        return capture_app(target, err);
    struct pt_path app = pt_path_of("%s", pt_path_base(target->capture));
    char *extension = strrchr(app.text, '.');
    if (extension && extension > app.text)
        *extension = '\0';
    return announce(target->capture, app.text, target->frame, err);
}
