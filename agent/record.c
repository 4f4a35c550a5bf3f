/* Runs an app with our layer following it, and passes on what that reports. */
#include "agent/app/app.h"
#include "agent/common/channel.h"
#include "agent/common/early_end.h"
#include "agent/common/folders.h"
#include "agent/live/reader.h"
#include "agent/methods.h"
#include "base/clock.h"

static void pass_on(void *unused, const struct pt_record *record)
{
    (void)unused;
    pt_channel_send(record);
}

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
    const struct pt_live_reader_setup setup = {pt_work_folder(err), target->window, pass_on, NULL,
                                               &app.pause};
    struct pt_live_reader *reader = setup.folder ? pt_live_reader_open(&setup, err) : NULL;
    if (!reader)
        return false;
    pt_app_init(&app, target, -1);
    app.watch.wait_ms = PT_LIVE_READ_MS;
    bool ok = pt_app_start(&app, &(struct pt_launch){0}, err);
    while (ok && !app.watch.ended && !pt_channel_is_finishing() && !pt_app_has_had_its_time(&app)) {
        ok = pt_watch_step(&app.watch, err);
        pt_live_reader_read(reader, pt_now_ns());
    }
    pt_live_reader_flush(reader, pt_now_ns());
    pt_live_reader_close(reader);
    ok = ok && judge(&app, err);
    if (ok)
        pt_tell_early_end(target, pt_now_ns() - app.started_ns,
                          app.watch.ended ? PT_END_BY_APP : PT_END_BY_HOST);
    pt_app_stop(&app);
    return ok;
}
