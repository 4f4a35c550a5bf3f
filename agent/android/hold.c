#include "agent/android/hold.h"

#include "agent/android/capture.h"
#include "agent/android/replay_app.h"
#include "agent/android/undo.h"
#include "agent/common/channel.h"
#include "agent/gfxr/cache.h"
#include "base/clock.h"

static struct {
    struct pt_hold_request request;
    struct pt_phone_capturing capturing;
    bool keeps_app;
    struct pt_capture_file capture; /* held, if it has a path */
} hold;

bool pt_android_keeps_app(void)
{
    return hold.keeps_app;
}

void pt_android_release(bool runs_on)
{
    *hold.capture.path.text = '\0';
    hold.keeps_app &= runs_on;
    if (hold.keeps_app)
        return;
    pt_channel_listen(NULL, NULL);
    pt_schema_free(&pt_hold_request_schema, &hold.request);
}

static bool find_capture(struct pt_hold_request *request, struct pt_error *err)
{
    const struct pt_target *target = &hold.request.target;
    if (hold.keeps_app && !*hold.capture.path.text && request->target.manual)
        return pt_capture_resume(&hold.capturing, err) &&
               pt_capture_take(&hold.capturing, &hold.capture, err);
    pt_android_release(false);
    hold.request = *request;
    *request = (struct pt_hold_request){0};
    if (*target->capture)
        return pt_capture_file_open(target, &hold.capture, err);
    hold.keeps_app = target->manual;
    return pt_undo_all(err) && pt_capture_start(&hold.capturing, target, err) &&
           pt_capture_take(&hold.capturing, &hold.capture, err);
}

bool pt_android_hold(struct pt_hold_request *request, struct pt_error *err)
{
    const bool ok = find_capture(request, err);
    pt_cache_trim();
    if (!ok || !*hold.capture.path.text) {
        pt_android_release(false);
        return ok;
    }
    pt_capture_file_send(&hold.capture);
    pt_channel_send(PT_RECORD(HELD, .held = {PT_SOURCE_REPLAY, .submits = hold.capture.submits}));
    return true;
}

static bool replay(struct pt_replay_file *replay_file, const pt_jobs *jobs, bool *again,
                   struct pt_error *err)
{
    struct pt_replay_run run;
    pt_replay_init(&run, replay_file, *jobs, hold.request.target.watchdog_s, false);
    struct pt_job_reply reply = {jobs, .notices = &run.notices};
    bool ok = pt_replay_app_run(&run, &reply, NULL, NULL, err);
    *again = run.again;
    if (ok && !run.again) {
        ok = reply.done && run.ended_well ? pt_job_reply_succeeded(&reply, err)
                                          : (pt_replay_explain(&run, err), false);
    }
    pt_replay_free(&run);
    return ok;
}

bool pt_android_run(const pt_jobs *jobs, struct pt_error *err)
{
    if (!*hold.capture.path.text) {
        pt_channel_mark_not_held();
        return PT_FAIL(err, "no frame is held");
    }
    const struct pt_target target = {.capture = hold.capture.path.text,
                                     .frame = hold.capture.frame,
                                     .submits = hold.capture.submits,
                                     .expected = {hold.capture.hash.text, hold.capture.bytes}};
    struct pt_replay_file *replay_file = NULL;
    bool ok = pt_replay_app_prepare(err) && (replay_file = pt_replay_file_make(&target, err));
    for (bool again = true; ok && again;)
        ok = replay(replay_file, jobs, &again, err);
    return ok;
}

uint64_t pt_android_hold_on_idle(uint64_t idle_ns)
{
    const uint64_t end_ns = hold.request.idle_s ? hold.request.idle_s * PT_SECOND : UINT64_MAX;
    hold.keeps_app &= idle_ns < end_ns;
    return hold.keeps_app ? end_ns : UINT64_MAX;
}
