/* Runs an app under the Khronos validation layer, which its APK holds, and sums up the log. */
#include "agent/android/methods.h"
#include "agent/android/running.h"
#include "agent/common/channel.h"
#include "agent/common/violations.h"
#include "base/clock.h"

#include <string.h>

enum {
    DEFAULT_S = 10,
};

struct inspection {
    struct pt_violations violations;
    bool out_of_memory;
};

static void on_line(void *context, char level, const char *tag, const char *text)
{
    struct inspection *inspection = context;
    (void)level;
    if (strcmp(tag, "VALIDATION") == 0)
        inspection->out_of_memory |=
            !pt_violations_feed(&inspection->violations, text, strlen(text)) ||
            !pt_violations_feed(&inspection->violations, "\n", 1);
}

static bool judge(const struct pt_running_app *running, struct pt_error *err)
{
    if (running->layer_loaded && !running->ended)
        return true;
    if (running->layer_loaded)
        pt_error_set(err, "%s ended early.", running->app.name);
    else
        pt_error_set(err,
                     "the validation layer did not load, so nothing was checked. Put "
                     "libVkLayer_khronos_validation.so among the native libraries of %s, and check "
                     "that the app uses Vulkan.",
                     running->app.name);
    pt_logcat_quote(&running->log, err);
    return false;
}

bool pt_android_inspect(const struct pt_target *target, struct pt_error *err)
{
    if (target->frame)
        return PT_FAIL(err, "on Android, frames are not counted here; give a time with --after");
    const double duration_s = target->after_s > 0 ? target->after_s : DEFAULT_S;
    struct inspection inspection = {0};
    struct pt_running_app running = {.layer = "VK_LAYER_KHRONOS_validation",
                                     "",
                                     target->process,
                                     on_line,
                                     &inspection,
                                     .log.shell.fd = -1};
    bool ok = pt_package_of(target, &running.app, err) &&
              pt_running_app_choose_gl(&running, target, err) &&
              pt_running_app_start(&running, &target->argv, err);
    for (double ran_s = 0;
         ok && !running.ended && !pt_channel_is_finishing() && ran_s < duration_s;) {
        ok = pt_running_app_step(&running, err);
        ran_s = (double)(pt_now_ns() - running.started_ns) / PT_SECOND;
        pt_channel_progress("second", (uint32_t)ran_s, (uint32_t)duration_s);
    }
    ok = ok && pt_logcat_catch_up(&running.log, err) &&
         (!inspection.out_of_memory || PT_FAIL_MEMORY(err)) && judge(&running, err);
    pt_logcat_stop(&running.log);
    PT_EACH (kind, &inspection.violations.kinds)
        pt_channel_send(PT_RECORD(VIOLATION, .violation = *kind));
    pt_violations_free(&inspection.violations);
    return ok;
}
