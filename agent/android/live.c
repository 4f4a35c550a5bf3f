/* The method that records live bars. */
#include "agent/android/frames.h"
#include "agent/android/methods.h"
#include "agent/android/packages.h"
#include "agent/common/channel.h"
#include "agent/common/early_end.h"
#include "base/clock.h"

#include <stdio.h>
#include <string.h>

enum {
    HINT_S = 3,
};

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
        return PT_FAIL(err, "live bars on Android take no --gl, --env or --cwd");
    if (!named && *target->process == ':')
        return PT_FAIL(err, "--process %s needs a package, after --", target->process);
    if (named && !pt_package_of(target, &app, err))
        return false;
    snprintf(frames->package.text, sizeof frames->package.text, "%s", app.name);
    if (!pt_app_frames_begin(frames, &pt_host_sink, err))
        return false;
    const bool says_how = named && (target->argv.count > 1 || strchr(*target->argv.items, '/'));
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
