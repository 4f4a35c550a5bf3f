/* Runs an app with our layer following it, and passes on what that reports. */
#include "agent/app/app.h"
#include "agent/common/channel.h"
#include "agent/methods.h"

static bool judge(const struct pt_app *app, struct pt_error *err)
{
    if (app->uses_vulkan && !(app->watch.ended && app->watch.status != 0))
        return true;
    if (!app->watch.ended) {
        pt_app_explain_stop_without_vulkan(app, err);
        return false;
    }
    if (!pt_app_begin_explaining(app, err))
        pt_error_append(err, ".");
    pt_app_end_explaining(app, err);
    return false;
}

bool pt_agent_record(const struct pt_target *target, struct pt_error *err)
{
    if (!pt_target_has_app(target))
        return PT_FAIL(err, "only Android has a foreground app to follow; name one, or --sample");
    struct pt_app app;
    pt_app_init(&app, target, -1);
    bool ok = pt_app_start(&app, &(struct pt_launch){0}, err);
    while (ok && !app.watch.ended && !pt_channel_is_finishing() && !pt_app_has_had_its_time(&app))
        ok = pt_watch_step(&app.watch, err);
    ok = ok && judge(&app, err);
    pt_app_stop(&app);
    return ok;
}
