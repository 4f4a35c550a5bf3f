#include "agent/app/inspection.h"

#include "agent/common/channel.h"
#include "base/text.h"

static bool is_done(const struct pt_app *app)
{
    const uint32_t last_submit = app->target->submits.last;
    return pt_channel_is_finishing() || pt_app_is_due(app) ||
           (app->last_frame && app->presented >= app->last_frame) ||
           (last_submit && app->submitted >= last_submit);
}

static bool has_stalled(const struct pt_app *app)
{
    return !app->target->manual && !(app->target->after_s > 0) &&
           pt_app_is_late(app, app->progress_ns);
}

bool pt_app_is_inspected(const struct pt_app *app)
{
    return app->watch.ended || is_done(app) || has_stalled(app);
}

bool pt_app_judge_inspection(const struct pt_app *app, struct pt_error *err)
{
    /* For an app that never presents, the watchdog's time is as good an end as any. */
    bool ran_well = app->watch.ended ? app->watch.status == 0 : !app->presented && app->submitted;
    if (app->uses_vulkan && (is_done(app) || ran_well))
        return true;
    if (!app->watch.ended && is_done(app)) {
        pt_app_explain_stop_without_vulkan(app, err);
        pt_error_append(err, " Nothing was checked.");
        return false;
    }
    if (!pt_app_begin_explaining(app, err))
        pt_error_append(err, " after %u frame%s.", app->presented, pt_plural(app->presented));
    pt_app_end_explaining(app, err);
    return false;
}
