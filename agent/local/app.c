#include "agent/local/app.h"

#include "agent/app/opengl.h"
#include "agent/app/xvfb.h"
#include "agent/common/suggestion.h"
#include "agent/gfxr/renderdoc.h"
#include "agent/local/watch.h"
#include "agent/telemetry/kernel_file.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static bool make_environment(struct pt_app *app, const struct pt_launch *launch, pt_strings *env,
                             struct pt_error *err)
{
    const struct pt_target *target = app->target;
    const struct pt_setup *setup = &launch->setup;
    if (!pt_strings_add_all(env, &launch->defaults) || !pt_strings_add_all(env, &target->env) ||
        !pt_strings_add_all(env, &launch->forced) ||
        !pt_strings_add_all(env, *target->process ? &setup->others : &setup->chosen))
        return PT_FAIL_MEMORY(err);
    if (!pt_env_for_app(target, &launch->upper, env, err) || !pt_env_for_opengl(target, env, err))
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
    return ((ok && pt_strings_add_all(argv, &target->argv)) || PT_FAIL_MEMORY(err)) &&
           (argv->count || PT_FAIL(err, "no app was named"));
}

bool pt_local_start_app(struct pt_app *app, const struct pt_launch *launch, struct pt_setup setup,
                        struct pt_error *err)
{
    const struct pt_target *target = app->target;
    pt_strings argv = {0}, env = {0}, hidden = {0};
    bool ok = (!*target->cwd || access(pt_path_of("%s/.", target->cwd).text, X_OK) == 0 ||
               PT_FAIL_ERRNO(err, "cannot start the app in %s", target->cwd)) &&
              make_command(target, &argv, err) && make_environment(app, launch, &env, err) &&
              (pt_strings_add_all(&hidden, &setup.hidden) || PT_FAIL_MEMORY(err)) &&
              (!target->for_renderdoc || pt_renderdoc_hidden(&hidden, err));
    if (ok) {
        setup.hidden = hidden;
        struct pt_spawn spawn = {.argv = argv.items, .env = &env, .cwd = target->cwd};
        ok = pt_local_start(&app->watch, spawn, setup, err);
        if (app->watch.pid < 0)
            pt_error_append(err, "; %s",
                            errno == ENOENT && strchr(*argv.items, '/') ? "check that path"
                            : errno == ENOENT ? "check its name, or give its path, such as ./game"
                                              : "check that it is a program that you may run");
    }
    pt_strings_free(&argv);
    pt_strings_free(&env);
    pt_strings_free(&hidden);
    return ok;
}

static double kilobytes_in(const char *text, const char *key)
{
    const char *line = strstr(text, key);
    return line ? strtod(line + strlen(key), NULL) : NAN;
}

/* NaN if procfs does not say. */
static double memory_share_of(pid_t pid)
{
    char process[4096] = "", machine[512] = "";
    pt_kernel_read(AT_FDCWD, process, sizeof process, "/proc/%d/status", pid);
    pt_kernel_read(AT_FDCWD, machine, sizeof machine, "/proc/meminfo");
    const double used = kilobytes_in(process, "\nVmRSS:");
    return used / (used + kilobytes_in(machine, "\nMemAvailable:"));
}

void pt_local_describe_held(const struct pt_held_frame *frame, struct pt_held *held,
                            struct pt_file_hash *hash)
{
    const double share = memory_share_of(frame->pid);
    held->memory_share = share > held->memory_share ? share : held->memory_share;
    /* It stays empty for a program that we may not read. */
    if (held->source == PT_SOURCE_APP)
        pt_file_hash_of(pt_path_of("/proc/%d/exe", frame->pid).text, hash, &(struct pt_error){""});
    held->executable = hash->text;
}

static const char is_32_bit[] =
    "uses Vulkan in a 32-bit process, and passtime's layer is not built for those. Build the "
    "kit " PT_KIT_32 " (see installing.md in the manual), or run a 64-bit build of the app.";

static const struct pt_suggestion zink = {PT_SETTING_GL, .value = PT_GL_ZINK};

static void advise_without_vulkan(const struct pt_app *app, struct pt_error *err)
{
    pt_error_append(err, " and never used Vulkan.");
    if (app->target->gl == PT_GL_ZINK) {
        pt_error_append(err, " Check that it runs without passtime, and that Zink is installed (on "
                             "Debian: libgl1-mesa-dri) and works with the driver.");
    } else if (app->target->gl == PT_GL_ANGLE) {
        pt_error_append(err, " ANGLE serves only apps that use EGL and OpenGL ES");
        pt_suggest(err, zink, "; for others, use --gl zink");
        pt_error_append(err, ".");
    } else if (app->watch.status != 0) {
        pt_error_append(err, " Check that it runs without passtime.");
    } else {
        pt_suggest(err, zink, " If it uses OpenGL, add --gl zink.");
    }
}

static void advise_on_process(const struct pt_target *target, struct pt_error *err)
{
    pt_error_append(err, ", and no process named %s used Vulkan. Check the name with `ps`",
                    target->process);
    pt_suggest(err, (struct pt_suggestion){.setting = PT_SETTING_PROCESS}, ", or drop --process");
    pt_error_append(err, ".");
}

void pt_local_explain_no_vulkan(const struct pt_app *app, bool stopped, struct pt_error *err)
{
    if (pt_layers_missed_32_bit_app()) {
        pt_error_append(err, "%s%s", stopped ? "" : ". It ", is_32_bit);
    } else if (stopped) {
        pt_error_append(err, "had not used Vulkan when it was stopped.");
        pt_suggest(err, zink, " If it uses OpenGL, add --gl zink.");
    } else if (*app->target->process) {
        advise_on_process(app->target, err);
    } else {
        advise_without_vulkan(app, err);
    }
}
