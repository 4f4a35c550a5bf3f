/* The method that records a system profile. */
#include "agent/app/app.h"
#include "agent/app/gpus.h"
#include "agent/common/channel.h"
#include "agent/common/early_end.h"
#include "agent/common/folders.h"
#include "agent/live/reader.h"
#include "agent/live/track_filter.h"
#include "agent/methods.h"
#include "agent/telemetry/system/sampler.h"

struct run {
    struct pt_app app;
    struct pt_live_reader *reader; /* NULL without an app */
    struct pt_track_filter filter;
    struct pt_sampler *sampler; /* NULL until recording begins */
    bool over, out_of_memory;
    uint64_t due_ns, end_ns;
};

static void follow(void *context, const struct pt_record *record)
{
    struct run *run = context;
    run->out_of_memory |= !pt_track_filter_pass(&run->filter, record);
}

static bool begin(struct run *run, struct pt_error *err)
{
    const struct pt_target *target = run->app.target;
    const struct pt_sampler_setup setup = {"", &target->tracks, run->app.watch.pid,
                                           pt_channel_send};
    const struct pt_gpu *gpu;
    if (!pt_gpu_chosen(&gpu, err) || !(run->sampler = pt_sampler_open(&setup, err)))
        return false;
    run->due_ns = run->filter.from_ns = pt_now_ns();
    run->end_ns = target->duration_s > 0 ? run->due_ns + (uint64_t)(target->duration_s * PT_SECOND)
                                         : UINT64_MAX;
    if (!setup.app && gpu)
        pt_channel_send(PT_RECORD(GPU, .gpu = *gpu));
    return setup.app ||
           (gpu ? pt_sampler_add_gpu(run->sampler, pt_gpu_chosen_identity())
                : pt_sampler_add_all_gpus(run->sampler)) ||
           PT_FAIL_MEMORY(err);
}

static bool sample(struct run *run, struct pt_error *err)
{
    const uint32_t asked_ms = run->app.target->interval_ms;
    const uint64_t now_ns = pt_now_ns(),
                   interval_ns = (asked_ms ? asked_ms : PT_DEFAULT_INTERVAL_MS) * PT_MS;
    if (now_ns < run->due_ns)
        return true;
    run->over = now_ns >= run->end_ns;
    /* A very short interval would give a wild rate, so the last one is stretched instead. */
    run->due_ns = PT_MAX(run->due_ns + interval_ns, now_ns + interval_ns / 2);
    if (run->due_ns + interval_ns / 2 > run->end_ns)
        run->due_ns = run->end_ns;
    return ((!run->app.gpu_pid || pt_sampler_add_gpu(run->sampler, &run->app.gpu)) &&
            pt_sampler_read(run->sampler, now_ns)) ||
           PT_FAIL_MEMORY(err);
}

static bool await_news(struct run *run, struct pt_error *err)
{
    const uint64_t left_ns = run->due_ns - PT_MIN(run->due_ns, pt_now_ns());
    const uint64_t most_ms = run->reader ? PT_LIVE_READ_MS : 500;
    run->app.watch.wait_ms = (int)(run->sampler ? PT_MIN(left_ns / PT_MS + 1, most_ms) : most_ms);
    const uint64_t started_ns = run->app.started_ns; /* a pause moves it on */
    const bool ok = run->reader ? pt_watch_step(&run->app.watch, err)
                                : pt_channel_wait(NULL, 0, run->app.watch.wait_ms, err);
    if (run->end_ns != UINT64_MAX)
        run->end_ns += run->app.started_ns - started_ns;
    pt_live_reader_read(run->reader, pt_now_ns());
    return ok;
}

static bool start_app(struct run *run, struct pt_error *err)
{
    const struct pt_live_reader_setup setup = {pt_work_folder(err),
                                               run->app.target->window,
                                               follow,
                                               run,
                                               &run->app.pause,
                                               pt_site->rings,
                                               .no_stacks = run->app.target->no_stacks};
    run->reader = setup.folder ? pt_live_reader_open(&setup, err) : NULL;
    return run->reader && pt_app_start(&run->app, &(struct pt_launch){0}, err);
}

static void tell_untraced(const struct run *run)
{
    for (enum pt_system_track which = PT_TRACE_FRAMES; which <= PT_TRACE_CALLS; which++) {
        struct pt_track_info track = pt_system_track_info(which);
        if (pt_target_has_app(run->app.target))
            track.absent_because = "the app did not use Vulkan; if it uses OpenGL, add --gl zink";
        if (pt_system_track_is_chosen(which, &run->app.target->tracks))
            pt_channel_send(PT_RECORD(TRACK, .track = track));
    }
}

static bool judge(const struct run *run, struct pt_error *err)
{
    const struct pt_app *app = &run->app;
    if (run->sampler && !app->uses_vulkan)
        tell_untraced(run);
    if (app->watch.ended && app->watch.status != 0) {
        if (!pt_app_begin_explaining(app, err))
            pt_error_append(err, ".");
        pt_app_end_explaining(app, err);
        return false;
    }
    return run->sampler || PT_FAIL(err, "%s before recording began",
                                   app->watch.ended ? "the app ended" : "it was stopped");
}

bool pt_agent_system(const struct pt_target *asked, struct pt_error *err)
{
    if (!pt_system_tracks_check(&asked->tracks, err))
        return false;
    struct pt_target target = *asked;
    struct run run = {.filter = {&target.tracks, .from_ns = UINT64_MAX}};
    target.live = true;
    target.trace = pt_system_track_is_chosen(PT_TRACE_PASSES, &target.tracks) ||
                   pt_system_track_is_chosen(PT_TRACE_CALLS, &target.tracks);
    pt_app_init(&run.app, &target, -1);
    run.app.follow = follow;
    run.app.context = &run;
    bool ok = !pt_target_has_app(&target) || start_app(&run, err);
    if (ok)
        pt_channel_progress("ready", 0, 0);
    while (ok && !run.app.watch.ended && !run.over && !pt_channel_is_finishing())
        ok = (run.sampler || (target.manual && !pt_channel_was_triggered()) || begin(&run, err)) &&
             (!run.sampler || sample(&run, err)) && (run.over || await_news(&run, err)) &&
             (!run.out_of_memory || PT_FAIL_MEMORY(err));
    pt_live_reader_flush(run.reader, pt_now_ns());
    pt_live_reader_close(run.reader);
    ok = ok && judge(&run, err);
    if (ok && !run.over)
        pt_tell_early_end(&target, pt_now_ns() - run.filter.from_ns,
                          run.app.watch.ended ? PT_END_BY_APP : PT_END_BY_HOST);
    pt_sampler_close(run.sampler);
    pt_app_stop(&run.app);
    pt_track_filter_free(&run.filter);
    return ok;
}
