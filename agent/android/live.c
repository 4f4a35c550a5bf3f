#include "agent/android/live.h"

#include "agent/android/frames.h"
#include "agent/android/kit.h"
#include "agent/android/methods.h"
#include "agent/android/phone.h"
#include "agent/common/channel.h"
#include "agent/common/early_end.h"
#include "agent/hold/hold.h"
#include "base/clock.h"

#include <stdio.h>
#include <string.h>

enum {
    HINT_S = 3,
};

static struct {
    struct pt_app *app; /* NULL unless it is in use */
    struct pt_app_frames frames;
    uint64_t due_ns;
} beside;

static bool says_how_to_start(const struct pt_target *target)
{
    return target->argv.count > 1 || (target->argv.count && strchr(*target->argv.items, '/'));
}

/* ---- Without our layer ---- */

static void explain_silence(const struct pt_app_frames *frames, struct pt_error *why)
{
    const char *name = *frames->process ? frames->process : frames->package.text;
    if (!*name)
        pt_error_set(why, "no app is in the foreground; unlock the device, or name a package");
    else if (!frames->runs)
        pt_error_set(why, "%s is not running", name);
    else
        pt_error_set(why, "%s has drawn no frame that gfxinfo or SurfaceFlinger lists", name);
}

/* An app that runs is left as it is, unless the target says how to start it. */
static bool begin(struct pt_app_frames *frames, const struct pt_target *target,
                  struct pt_error *err)
{
    struct pt_package app = {0};
    const bool named = pt_target_has_app(target);
    if (target->gl || target->env.count || *target->cwd)
        return PT_FAIL(
            err, "live bars on Android take no --env or --cwd, and --gl only for a debuggable app");
    if (!named && *target->process == ':')
        return PT_FAIL(err, "--process %s needs a package, after --", target->process);
    if (named && !pt_package_of(target, &app, err))
        return false;
    snprintf(frames->package.text, sizeof frames->package.text, "%s", app.name);
    if (!pt_app_frames_begin(frames, &pt_host_sink, err))
        return false;
    const bool says_how = says_how_to_start(target);
    bool runs = false;
    /* One process of it may be yet to come, while the app runs. */
    return (!named || !*target->process || pt_process_runs(app.name, &runs, err)) &&
           (says_how || pt_app_frames_poll(frames, err)) &&
           (!named || ((frames->runs || runs) && !says_how) ||
            pt_package_start(&app, &target->argv, err));
}

bool pt_android_record(const struct pt_target *target, struct pt_error *err)
{
    struct pt_app_frames frames = {.process = target->process};
    bool over = false, hinted = false;
    bool ok = begin(&frames, target, err);
    const uint64_t started_ns = pt_now_ns();
    if (ok)
        pt_channel_progress("ready", 0, 0);
    for (uint64_t due_ns = started_ns; ok && !over && !pt_channel_is_finishing();) {
        const uint64_t now_ns = pt_now_ns();
        const double elapsed_s = (double)(now_ns - started_ns) / 1e9;
        if (now_ns < due_ns) {
            ok = pt_channel_wait(NULL, 0, (int)((due_ns - now_ns) / PT_MS) + 1, err);
            continue;
        }
        due_ns = now_ns + PT_FRAMES_POLL_MS * PT_MS;
        over = target->duration_s > 0 && elapsed_s >= target->duration_s;
        ok = pt_app_frames_poll(&frames, err);
        if (ok && !pt_app_frames_count(&frames) && !hinted && !over && elapsed_s > HINT_S) {
            struct pt_error why;
            explain_silence(&frames, &why);
            pt_channel_announce(why.message);
            hinted = true;
        }
    }
    if (ok && !(ok = pt_app_frames_count(&frames)))
        explain_silence(&frames, err);
    if (ok && frames.gone_ns)
        pt_tell_early_end(target, frames.gone_ns - PT_MIN(started_ns, frames.gone_ns),
                          PT_END_BY_APP);
    else if (ok && !over)
        pt_tell_early_end(target, pt_now_ns() - started_ns, PT_END_BY_HOST);
    pt_app_frames_free(&frames);
    return ok;
}

/* The host counts on an answer for each trigger. */
static void refuse_trigger(void *obstacle, const struct pt_message *notification)
{
    if (pt_msgpack_is(notification->method, "trigger"))
        pt_channel_send(PT_RECORD(
            NOTICE,
            .notice = {
                PT_NOTICE_INFO,
                pt_path_of("No frame was captured: passtime's layer is not in the app, since %s.",
                           (char *)obstacle)
                    .text}));
}

/* ---- With it ---- */

/* An app whose layer cannot be loaded gets no Vulkan instance. */
bool pt_live_find_obstacle(const struct pt_package *app, const char **obstacle,
                           struct pt_error *err)
{
    struct pt_path layer;
    pt_bytes dump = {0};
    if ((*obstacle = pt_package_obstacle(app->debuggable)))
        return true;
    if (!pt_kit_find(PT_LAYER_FILE, &layer, &(struct pt_error){""})) {
        *obstacle = "the kit for this phone is missing; `./quickstart android` builds it";
        return true;
    }
    const bool ok = pt_phone_read(&dump, err, "dumpsys package %s", app->name);
    const char *abi = ok ? strstr((char *)dump.items, "primaryCpuAbi=") : NULL;
    char name[sizeof pt_phone.abi];
    if (abi && sscanf(abi, "primaryCpuAbi=%31s", name) == 1 && strcmp(name, "null") != 0 &&
        strcmp(name, pt_phone.abi) != 0)
        *obstacle = "its libraries have 32 bits, or are for another processor";
    PT_VEC_FREE(&dump);
    return ok;
}

/* An app that runs is not started again, unless the user has asked for what only that can give. */
static bool choose(const struct pt_target *target, const char **obstacle, struct pt_error *err)
{
    struct pt_package app;
    bool runs = false;
    *obstacle = pt_target_has_app(target) ? NULL : "no package was named";
    if (*obstacle || target->sample)
        return true;
    if (!pt_package_of(target, &app, err) || !pt_live_find_obstacle(&app, obstacle, err) ||
        (!*obstacle && !says_how_to_start(target) && !target->gl &&
         !pt_process_runs(app.name, &runs, err)))
        return false;
    if (runs)
        *obstacle = "it was running already";
    if (*obstacle && app.debuggable)
        pt_channel_announce(
            pt_path_of("following %s without passtime's layer, since %s", app.name, *obstacle)
                .text);
    return true;
}

bool pt_live_hold(struct pt_hold_request *request, struct pt_error *err)
{
    const char *obstacle = NULL;
    if (!pt_hold_has_program() && !request->keeps_capture &&
        !choose(&request->target, &obstacle, err))
        return false;
    if (!obstacle)
        return pt_agent_hold(request, err);
    pt_channel_listen(refuse_trigger, (char *)obstacle);
    const bool ok = pt_android_record(&request->target, err);
    pt_channel_listen(NULL, NULL);
    return ok;
}

bool pt_live_ask_beside(struct pt_app *app, const struct pt_package *package, struct pt_error *err)
{
    beside.app = app;
    beside.frames = (struct pt_app_frames){.process = app->target->process};
    snprintf(beside.frames.package.text, sizeof beside.frames.package.text, "%s", package->name);
    return pt_app_frames_begin(&beside.frames, &pt_host_sink, err);
}

/* A dump would wait for the app's threads, and disturb the measuring of a frame. */
bool pt_live_step_beside(struct pt_error *err)
{
    struct pt_app *app = beside.app;
    if (!app || app->quiet || app->watch.frame.wanted || app->watch.ended ||
        pt_now_ns() < beside.due_ns)
        return true;
    beside.due_ns = pt_now_ns() + PT_FRAMES_POLL_MS * PT_MS;
    const bool ok = pt_app_frames_poll(&beside.frames, err);
    app->draws_otherwise = pt_app_frames_count(&beside.frames);
    return ok;
}

void pt_live_stop_beside(void)
{
    pt_app_frames_free(&beside.frames);
    memset(&beside, 0, sizeof beside);
}
