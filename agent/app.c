#include "agent/app.h"

#include "agent/common/channel.h"
#include "agent/methods.h"
#include "agent/opengl.h"
#include "agent/xvfb.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void report_progress(const struct pt_app *app)
{
    const uint32_t last_submit = app->target->submits.last, last_frame = app->last_frame;
    if (last_submit)
        pt_channel_progress("submit", PT_MIN(app->submitted, last_submit), last_submit);
    else
        pt_channel_progress(
            "frame", last_frame ? PT_MIN(app->presented, last_frame) : app->presented, last_frame);
}

static void on_record(void *context, const struct pt_record *record)
{
    struct pt_app *app = context;
    if (record->type == PT_RECORD_NOTICE)
        pt_error_set(&app->taken.obstacle, "%s", record->as.notice.text);
    if (app->target->live &&
        (pt_record_is_of_recording(record->type) || record->type == PT_RECORD_GPU)) {
        app->progress_ns = pt_now_ns();
        if (app->follow)
            app->follow(app, record);
        else
            pt_channel_send(record);
    }
    if (record->type != PT_RECORD_PULSE)
        return;
    const struct pt_pulse *pulse = &record->as.pulse;
    if (pulse->gpu.count == sizeof app->gpu) {
        memcpy(&app->gpu, pulse->gpu.items, sizeof app->gpu);
        app->gpu_pid = pulse->pid;
    }
    app->uses_vulkan = true;
    app->maps_memory |= pulse->maps_memory;
    app->presented = PT_MAX(app->presented, pulse->frames);
    app->submitted = PT_MAX(app->submitted, pulse->submits);
    if (pulse->took_trigger)
        app->taken.pid = pulse->pid;
    else if (pulse->frames && pulse->pid == app->taken.pid)
        app->taken.frames_since++;
    /* An app that only submits is getting no nearer to a frame. */
    if (pulse->submits && !app->target->submits.last)
        return;
    app->progress_ns = pt_now_ns();
    if (app->progress_ns - app->reported_ns > 100 * PT_MS) {
        app->reported_ns = app->progress_ns;
        report_progress(app);
    }
}

void pt_app_init(struct pt_app *app, const struct pt_target *target, int also)
{
    bool numbered =
        !target->live && !target->manual && !(target->after_s > 0) && !target->submits.last;
    *app = (struct pt_app){
        .target = target,
        .watch = {app, on_record, .also = also, .output = -1, .records = -1},
    };
    if (numbered)
        app->last_frame = target->frame ? target->frame : PT_DEFAULT_FRAME;
}

static bool add_all(pt_strings *to, const pt_strings *from)
{
    PT_EACH (entry, from)
        if (!pt_strings_add(to, "%s", *entry))
            return false;
    return true;
}

static bool make_environment(struct pt_app *app, const struct pt_launch *launch, pt_strings *env,
                             struct pt_error *err)
{
    const struct pt_target *target = app->target;
    const struct pt_job *job = &launch->job;
    if (!add_all(env, &launch->defaults) || !add_all(env, &target->env) ||
        !add_all(env, &launch->forced) ||
        !add_all(env, *target->process ? &job->others : &job->chosen))
        return PT_FAIL_MEMORY(err);
    if (!pt_env_for_opengl(target, env, err))
        return false;
    /* Whether the app needs a window shows only when it fails, so that is when this is told. */
    if ((!target->sample || target->gl != PT_GL_NONE) && !*pt_target_variable(target, "DISPLAY") &&
        !*pt_target_variable(target, "WAYLAND_DISPLAY"))
        pt_xvfb_start(env, &app->no_display_because);
    return true;
}

static bool make_command(const struct pt_target *target, pt_strings *argv, struct pt_error *err)
{
    struct pt_path sample;
    if (target->sample && !pt_locate_own("passtime-sample", &sample, err))
        return false;
    bool ok =
        !target->sample || (pt_strings_add(argv, "%s", sample.text) &&
                            pt_strings_add(argv, target->gl == PT_GL_NONE ? "--headless" : "--gl"));
    return ((ok && add_all(argv, &target->argv)) || PT_FAIL_MEMORY(err)) &&
           (argv->count || PT_FAIL(err, "no app was named"));
}

bool pt_app_start(struct pt_app *app, const struct pt_launch *launch, struct pt_error *err)
{
    const struct pt_target *target = app->target;
    pt_strings argv = {0}, env = {0};
    pt_channel_progress("starting the app", 0, 0);
    bool ok = (!*target->cwd || access(pt_path_of("%s/.", target->cwd).text, X_OK) == 0 ||
               PT_FAIL_ERRNO(err, "cannot start the app in %s", target->cwd)) &&
              make_command(target, &argv, err) && make_environment(app, launch, &env, err);
    if (ok) {
        struct pt_spawn spawn = {.argv = argv.items, .env = &env, .cwd = target->cwd};
        struct pt_job job = launch->job;
        job.process = target->process;
        job.live = target->live;
        job.trace = target->trace;
        job.all_submits = target->submits.last > 0;
        ok = pt_watch_start(&app->watch, spawn, job, err);
        if (app->watch.pid < 0)
            pt_error_append(err, "; %s",
                            errno == ENOENT ? "check its name, or give its path, such as ./game"
                                            : "check that it is a program that you may run");
    }
    app->started_ns = app->progress_ns = pt_now_ns();
    pt_strings_free(&argv);
    pt_strings_free(&env);
    return ok;
}

void pt_launch_free(struct pt_launch *launch)
{
    pt_strings_free(&launch->defaults);
    pt_strings_free(&launch->forced);
    pt_strings_free(&launch->job.chosen);
    pt_strings_free(&launch->job.others);
    pt_strings_free(&launch->job.hidden);
}

const char *pt_app_name(const struct pt_target *target)
{
    return target->sample || !target->argv.count ? "sample" : pt_path_base(*target->argv.items);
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
    return pt_now_ns() - since_ns > pt_watchdog_s(app->target->watchdog_s) * PT_SECOND;
}

static const char *advice_without_vulkan(const struct pt_app *app)
{
    if (app->target->gl == PT_GL_ZINK)
        return "Check that it runs without passtime, and that Zink is installed (on Debian: "
               "libgl1-mesa-dri) and suits the driver.";
    if (app->target->gl == PT_GL_ANGLE)
        return "ANGLE serves only apps that use EGL and OpenGL ES; for others, use --gl zink.";
    return app->watch.status != 0 ? "Check that it runs without passtime."
                                  : "If it uses OpenGL, add --gl zink.";
}

bool pt_app_begin_explaining(const struct pt_app *app, struct pt_error *err)
{
    const struct pt_target *target = app->target;
    pt_error_set(err, "%s ", pt_app_name(target));
    if (app->watch.ended)
        pt_process_describe_end(app->watch.status, err);
    else
        pt_error_append(err, "%s for %u s",
                        target->submits.last ? "submitted nothing" : "presented no frame",
                        pt_watchdog_s(target->watchdog_s));
    if (!app->uses_vulkan && *target->process)
        pt_error_append(err, ", and no process named %s used Vulkan. Check the name with `ps`.",
                        target->process);
    else if (!app->uses_vulkan)
        pt_error_append(err, " and never used Vulkan. %s", advice_without_vulkan(app));
    return !app->uses_vulkan;
}

void pt_app_end_explaining(const struct pt_app *app, struct pt_error *err)
{
    if (app->uses_vulkan && app->watch.ended && app->watch.status != 0)
        pt_error_append(err, " Check that it runs without passtime.");
    if (!app->watch.ended)
        pt_error_append(err, " If it needs longer to load, raise --watchdog.");
    if (*app->no_display_because.message)
        pt_error_append(err, "\nIt had no display: %s.", app->no_display_because.message);
    pt_watch_quote(&app->watch, err);
}
