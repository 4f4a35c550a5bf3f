/* Runs an app under the Khronos validation layer, which its APK holds, and sums up the log. Our own
 * layer goes below, and tells the app's use of Vulkan from Android's. */
#include "agent/android/methods.h"
#include "agent/android/watch.h"
#include "agent/app/inspection.h"
#include "agent/common/channel.h"
#include "agent/common/violations.h"

#include <string.h>

#define LAYER "VK_LAYER_KHRONOS_validation"

enum {
    DEFAULT_S = 10,
};

struct inspection {
    struct pt_app app;
    struct pt_violations violations;
    bool out_of_memory;
};

static void on_line(void *context, const char *tag, const char *text)
{
    struct inspection *inspection = context;
    if (strcmp(tag, "VALIDATION") == 0)
        inspection->out_of_memory |=
            !pt_violations_feed(&inspection->violations, text, strlen(text)) ||
            !pt_violations_feed(&inspection->violations, "\n", 1);
}

static bool judge(const struct pt_app *app, struct pt_error *err)
{
    if (app->uses_vulkan && !pt_phone_has_loaded(LAYER))
        return PT_FAIL(err,
                       "the validation layer did not load, so nothing was checked. Put "
                       "libVkLayer_khronos_validation.so among the native libraries of %s.",
                       pt_phone_watched_app()->name);
    return pt_app_judge_inspection(app, err);
}

bool pt_android_inspect(const struct pt_target *asked, struct pt_error *err)
{
    if (asked->sample)
        return PT_FAIL(err,
                       "on Android, only an app can load the validation layer; name a package");
    struct pt_target target = *asked;
    if (!target.frame && !target.submits.last && !target.manual && !(target.after_s > 0))
        target.after_s = DEFAULT_S;
    struct inspection inspection = {0};
    struct pt_app *app = &inspection.app;
    pt_app_init(app, &target, -1);
    pt_phone_watch_tap(on_line, &inspection);
    bool ok = pt_app_start(app, &(struct pt_launch){.upper.name = LAYER}, err);
    while (ok && !pt_app_is_inspected(app))
        ok = pt_watch_step(&app->watch, err);
    ok = ok && pt_phone_watch_catch_up(err) && (!inspection.out_of_memory || PT_FAIL_MEMORY(err)) &&
         judge(app, err);
    pt_app_stop(app);
    pt_channel_progress("frame", app->presented, app->presented);
    PT_EACH (kind, &inspection.violations.kinds)
        pt_channel_send(PT_RECORD(VIOLATION, .violation = *kind));
    pt_violations_free(&inspection.violations);
    return ok;
}
