/* Tries what live bars and system profiles ask of Android, for validation. */
#include "agent/android/adb/io.h"
#include "agent/android/frames.h"
#include "agent/android/methods.h"
#include "agent/android/tracing.h"

#include <inttypes.h>

enum {
    TRIAL_MS = 300,
    MOST_WAITS = 50,
};

static bool count_events(void *count, const struct pt_record *record, struct pt_error *err)
{
    (void)err;
    if (record->type == PT_RECORD_EVENTS)
        *(uint64_t *)count += record->as.events.tracks.count;
    return true;
}

bool pt_android_check_frames(struct pt_error *found)
{
    uint64_t unused = 0;
    struct pt_app_frames frames = {.process = ""};
    const bool ok =
        pt_app_frames_begin(&frames, &(struct pt_sink){count_events, &unused}, found) &&
        pt_app_frames_poll(&frames, found) &&
        (*frames.package.text || PT_FAIL(found, "no app was found in the foreground")) &&
        (frames.runs ||
         PT_FAIL(found, "dumpsys gfxinfo says nothing of %s, which is in the foreground",
                 frames.package.text));
    if (ok)
        pt_error_set(found,
                     "%s is in the foreground; its dump has %" PRIu64 " frames, and %" PRIu64
                     " impossible rows; SurfaceFlinger lists %zu of its layers",
                     frames.package.text, frames.bars.frames, frames.bars.unsound,
                     frames.surfaces.count);
    pt_app_frames_free(&frames);
    return ok;
}

static bool trace_briefly(struct pt_perfetto *reader, struct pt_error *err)
{
    const struct pt_target target = {.duration_s = TRIAL_MS / 1e3,
                                     .tracks = {(char *[]){"trace.sched"}, 1, 0}};
    struct pt_sources sources = {0};
    pt_bytes config = {0};
    uint64_t bytes;
    bool runs = true, ok = pt_tracing_prepare(&sources, &target, NULL, err) &&
                           pt_sources_configure(&sources, &target, &config, err) &&
                           pt_tracing_start(&config, err);
    for (int i = 0; ok && runs && i < MOST_WAITS; i++)
        ok = pt_adb_sleep(TRIAL_MS, err) && pt_tracing_runs(&runs, err);
    PT_VEC_FREE(&config);
    pt_sources_free(&sources);
    return ok && (!runs || PT_FAIL(err, "perfetto did not end a trace of %d ms", TRIAL_MS)) &&
           pt_tracing_fetch(reader, &bytes, err) && pt_perfetto_finish(reader, err);
}

bool pt_android_check_tracing(struct pt_error *found)
{
    uint64_t events = 0;
    struct pt_perfetto *reader = pt_perfetto_new(&(struct pt_sink){count_events, &events}, true);
    const bool ok = (reader || PT_FAIL_MEMORY(found)) && trace_briefly(reader, found);
    if (ok)
        pt_error_set(found, "perfetto traced %" PRIu64 " scheduling slices in %d ms", events,
                     TRIAL_MS);
    pt_perfetto_free(reader);
    return ok;
}

bool pt_android_check_gpu_sources(struct pt_error *found)
{
    struct pt_sources sources = {0};
    bool ok = pt_tracing_prepare(&sources, &(struct pt_target){0}, NULL, found);
    if (ok && sources.counters)
        pt_error_set(found, "%s, with %zu counters", sources.counters_name,
                     sources.counters->n_specs);
    else if (ok)
        ok = PT_FAIL(found, "perfetto has no GPU counters: %s",
                     sources.available.items[PT_SOURCE_COUNTERS].absent_because);
    pt_sources_free(&sources);
    return ok;
}
