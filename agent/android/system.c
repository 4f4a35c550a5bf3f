/* The methods that list and record the tracks of a system profile. */
#include "agent/android/frames.h"
#include "agent/android/layer_tracks.h"
#include "agent/android/methods.h"
#include "agent/android/tracing.h"
#include "agent/common/channel.h"
#include "agent/common/early_end.h"
#include "base/clock.h"
#include "wire/choice.h"

#include <stdio.h>
#include <string.h>

struct run {
    const struct pt_target *target;
    struct pt_sources sources;
    struct pt_app_frames frames;
    struct pt_layer_tracks layer;
    bool with_frames, with_trace;
    bool filled[PT_SOURCE_COUNTERS + PT_SOURCES_MAX_COUNTERS]; /* each offer */
};

bool pt_android_tracks(const struct pt_target *target, struct pt_error *err)
{
    struct pt_sources sources = {0};
    const bool ok = pt_tracing_prepare(&sources, target, NULL, err);
    for (size_t i = 0; ok && i < sources.available.count; i++)
        pt_channel_send(PT_RECORD(TRACK, .track = sources.available.items[i]));
    pt_sources_free(&sources);
    return ok;
}

static bool prepare(struct run *run, pt_bytes *config, struct pt_error *err)
{
    const struct pt_target *target = run->target;
    const bool named = pt_target_has_app(target);
    struct pt_package app = {0};
    struct pt_app_starter starter = {.app = &app};
    if ((named && !(pt_package_of(target, &app, err) &&
                    pt_layer_tracks_prepare(&run->layer, target, &starter, err))) ||
        !pt_tracing_prepare(&run->sources, target, named ? &starter : NULL, err) ||
        !pt_choice_check(&target->tracks, run->sources.available.items,
                         run->sources.available.count, err) ||
        !pt_sources_configure(&run->sources, target, config, err))
        return false;
    snprintf(run->frames.package.text, sizeof run->frames.package.text, "%s", app.name);
    run->with_frames = pt_sources_wanted(&run->sources, target, PT_SOURCE_FRAMES);
    run->with_trace = config->count;
    if (!run->with_frames && !run->with_trace && !run->layer.started)
        return PT_FAIL(
            err, "the device has none of the chosen tracks; `passtime system --list` says why");
    return !run->with_frames || pt_app_frames_begin(&run->frames, &pt_host_sink, err);
}

static bool awaits_trigger(const struct run *run)
{
    return run->target->manual && !pt_channel_was_triggered();
}

static bool begin(struct run *run, const pt_bytes *config, struct pt_error *err)
{
    bool ok = true;
    pt_channel_progress("ready", 0, 0);
    while (ok && awaits_trigger(run) && !pt_channel_is_finishing())
        ok = pt_layer_tracks_wait(&run->layer, PT_FRAMES_POLL_MS, err);
    return ok && (!awaits_trigger(run) || PT_FAIL(err, "it was stopped before recording began")) &&
           (!run->with_frames || pt_app_frames_skip(&run->frames, err)) &&
           (!run->with_trace || pt_tracing_start(config, err));
}

/* Sets *early if perfetto ended before it was asked to. */
static bool follow(struct run *run, bool *early, struct pt_error *err)
{
    const double duration_s = run->target->duration_s;
    const uint64_t started_ns = pt_now_ns();
    double elapsed_s = 0;
    bool runs = true, ok = true;
    pt_layer_tracks_begin(&run->layer);
    while (ok && runs && !pt_channel_is_finishing() &&
           !(duration_s > 0 && elapsed_s >= duration_s)) {
        pt_channel_progress(PT_PROGRESS_TRACING, (uint32_t)(elapsed_s * 1e3), 0);
        ok = pt_layer_tracks_wait(&run->layer, PT_FRAMES_POLL_MS, err) &&
             (!run->with_frames || pt_app_frames_poll(&run->frames, err)) &&
             (!run->with_trace || pt_tracing_runs(&runs, err));
        elapsed_s = (double)(pt_now_ns() - started_ns) / 1e9;
    }
    pt_layer_tracks_end(&run->layer);
    *early = !runs && !pt_channel_is_finishing() && !(duration_s > 0 && elapsed_s > duration_s - 2);
    const uint64_t gone_ns = run->frames.gone_ns;
    if (ok && gone_ns)
        pt_tell_early_end(run->target, gone_ns - PT_MIN(started_ns, gone_ns), PT_END_BY_APP);
    else if (ok && (*early || pt_channel_is_finishing()))
        pt_tell_early_end(run->target, pt_now_ns() - started_ns,
                          *early ? "perfetto ended" : PT_END_BY_HOST);
    return ok;
}

/* At the end of a duration it stops by itself, so that the trace is as long as was asked. */
static bool let_it_end(void *context, struct pt_error *err)
{
    bool *stopped = context;
    pt_channel_progress(PT_PROGRESS_FETCHING, 0, 0);
    if (pt_channel_is_finishing() && !*stopped && !(*stopped = pt_tracing_stop(err)))
        return false;
    return pt_channel_wait(NULL, 0, PT_FRAMES_POLL_MS, err);
}

static bool take(void *context, const struct pt_record *record, struct pt_error *err)
{
    struct run *run = context;
    for (size_t i = 0; record->type == PT_RECORD_TRACK && i < run->sources.available.count; i++)
        run->filled[i] |= strcmp(run->sources.available.items[i].key, record->as.track.key) == 0;
    run->filled[PT_SOURCE_FRAMES] |= record->type == PT_RECORD_BARS;
    return pt_host_sink.take(NULL, record, err);
}

static bool has_other_frames(const struct run *run)
{
    return pt_app_frames_count(&run->frames) || run->layer.has_frames;
}

static bool fetch(struct run *run, bool early, struct pt_error *err)
{
    struct pt_perfetto *reader = pt_perfetto_new(&(struct pt_sink){take, run}, true);
    uint64_t bytes = 0;
    bool stopped = false;
    pt_channel_progress(PT_PROGRESS_FETCHING, 0, 0);
    if (reader)
        pt_perfetto_narrow_timeline(reader, has_other_frames(run) ? "" : run->frames.package.text);
    const bool ok =
        (reader || PT_FAIL_MEMORY(err)) && pt_tracing_await_end(let_it_end, &stopped, err) &&
        pt_tracing_fetch(reader, &bytes, err) && pt_perfetto_finish(reader, err) &&
        (!pt_perfetto_is_cut_off(reader) || PT_FAIL(err, "perfetto's trace is cut off")) &&
        (!early ||
         pt_sink_remark(&pt_host_sink, err,
                        "perfetto ended early, after %.0f MiB; it stops at %d MiB or %d s.",
                        (double)bytes / (1 << 20), (int)(PT_SOURCES_MAX_TRACE_BYTES >> 20),
                        PT_SOURCES_MAX_SECONDS));
    pt_perfetto_free(reader);
    return ok;
}

static void tell_absent(struct run *run)
{
    static char *const reasons[PT_SOURCE_COUNTERS + 1] = {
        [PT_SOURCE_FRAMES] = "the app drew no frame that gfxinfo or SurfaceFlinger lists",
        [PT_SOURCE_SCHED] = "the kernel traced none",
        [PT_SOURCE_STAGES] =
            "the driver reported none; name a debuggable app, so that passtime starts it",
        [PT_SOURCE_CPU_FREQUENCY] = "it never changed, or the kernel does not trace it",
        [PT_SOURCE_GPU_FREQUENCY] = "it never changed, or the kernel does not trace it",
        [PT_SOURCE_COUNTERS] = "the driver sent no sample"};
    struct pt_path no_layer =
        run->layer.obstacle
            ? pt_path_of("passtime's layer is not in the app: %s", run->layer.obstacle)
            : pt_path_of("the app did not use Vulkan; if it uses OpenGL ES, add --gl angle");
    bool has_counters = false;
    run->filled[PT_SOURCE_FRAMES] |= has_other_frames(run);
    run->filled[PT_SOURCE_PASSES] = run->layer.has_passes;
    run->filled[PT_SOURCE_CALLS] = run->layer.has_calls;
    for (size_t i = 0; i < run->sources.available.count; i++) {
        struct pt_track_info offer = run->sources.available.items[i];
        const bool chosen = pt_choice_has(&run->target->tracks, &offer);
        has_counters |= chosen && i >= PT_SOURCE_COUNTERS;
        if (!offer.absent_because)
            offer.absent_because = i == PT_SOURCE_PASSES && run->layer.has_calls
                                       ? "no pass could be timed"
                                   : i == PT_SOURCE_PASSES || i == PT_SOURCE_CALLS
                                       ? no_layer.text
                                       : reasons[PT_MIN(i, PT_SOURCE_COUNTERS)];
        if (chosen && !run->filled[i])
            pt_channel_send(PT_RECORD(TRACK, .track = offer));
    }
    const struct pt_track_info none = pt_sources_no_counters(
        "the driver marks none as default; choose some with --counters or --choose");
    if (!has_counters && pt_choice_has(&run->target->tracks, &none))
        pt_channel_send(PT_RECORD(TRACK, .track = none));
}

bool pt_android_system(const struct pt_target *target, struct pt_error *err)
{
    struct run run = {target, .frames.process = target->process};
    pt_bytes config = {0};
    bool early = false;
    const bool ok = prepare(&run, &config, err) && begin(&run, &config, err) &&
                    follow(&run, &early, err) && (!run.with_trace || fetch(&run, early, err));
    if (ok)
        tell_absent(&run);
    PT_VEC_FREE(&config);
    pt_layer_tracks_free(&run.layer);
    pt_app_frames_free(&run.frames);
    pt_sources_free(&run.sources);
    return ok;
}
