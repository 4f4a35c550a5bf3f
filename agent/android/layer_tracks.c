#include "agent/android/layer_tracks.h"

#include "agent/android/live.h"
#include "agent/common/channel.h"
#include "agent/live/copied_ring.h"
#include "base/clock.h"

#include <string.h>

static void follow(void *context, const struct pt_record *record)
{
    struct pt_layer_tracks *tracks = context;
    if (record->type == PT_RECORD_TRACK) {
        const bool is_queue =
            strcmp(record->as.track.group, pt_system_track_info(PT_TRACE_PASSES).group) == 0;
        tracks->has_passes |= is_queue;
        tracks->has_calls |= !is_queue;
    }
    tracks->has_frames |= record->type == PT_RECORD_WINDOW;
    tracks->out_of_memory |= !pt_track_filter_pass(&tracks->filter, record);
}

static bool start(void *context, const char *layer, const char *its_package, struct pt_error *err)
{
    struct pt_layer_tracks *tracks = context;
    if (tracks->started)
        pt_app_stop(&tracks->app);
    pt_app_init(&tracks->app, &tracks->target, -1);
    tracks->app.follow = follow;
    tracks->app.context = tracks;
    tracks->app.quiet = tracks->started = true;
    tracks->app.watch.wait_ms = PT_LIVE_READ_MS;
    return pt_app_start(&tracks->app, &(struct pt_launch){.upper = {layer, .package = its_package}},
                        err);
}

bool pt_layer_tracks_prepare(struct pt_layer_tracks *tracks, const struct pt_target *target,
                             struct pt_app_starter *starter, struct pt_error *err)
{
    const bool traces = pt_system_track_is_chosen(PT_TRACE_PASSES, &target->tracks) ||
                        pt_system_track_is_chosen(PT_TRACE_CALLS, &target->tracks);
    if (!traces && !pt_system_track_is_chosen(PT_TRACE_FRAMES, &target->tracks))
        return true;
    if (!pt_live_find_obstacle(starter->app, &tracks->obstacle, err))
        return false;
    if (tracks->obstacle)
        return true;
    tracks->target = *target;
    tracks->target.live = true;
    tracks->target.trace = traces;
    tracks->filter = (struct pt_track_filter){&target->tracks, .from_ns = UINT64_MAX};
    tracks->reader =
        pt_live_reader_open(&(struct pt_live_reader_setup){"", target->window, follow, tracks,
                                                           .source = &pt_copied_rings},
                            err);
    starter->start = start;
    starter->context = tracks;
    return tracks->reader;
}

void pt_layer_tracks_begin(struct pt_layer_tracks *tracks)
{
    tracks->filter.from_ns = pt_live_reader_time(tracks->reader, pt_now_ns());
}

void pt_layer_tracks_end(struct pt_layer_tracks *tracks)
{
    pt_live_reader_flush(tracks->reader, pt_now_ns());
    tracks->filter.from_ns = UINT64_MAX;
}

bool pt_layer_tracks_wait(struct pt_layer_tracks *tracks, int duration_ms, struct pt_error *err)
{
    const uint64_t end_ns = pt_now_ns() + (uint64_t)duration_ms * PT_MS;
    const bool was_triggered = pt_channel_was_triggered();
    bool ok = tracks->started || pt_channel_wait(NULL, 0, duration_ms, err);
    while (ok && tracks->started && pt_now_ns() < end_ns && !pt_channel_is_finishing() &&
           pt_channel_was_triggered() == was_triggered) {
        ok = pt_watch_step(&tracks->app.watch, err);
        pt_live_reader_read(tracks->reader, pt_now_ns());
    }
    return ok && (!tracks->out_of_memory || PT_FAIL_MEMORY(err));
}

void pt_layer_tracks_free(struct pt_layer_tracks *tracks)
{
    pt_live_reader_close(tracks->reader);
    if (tracks->started)
        pt_app_stop(&tracks->app);
    pt_track_filter_free(&tracks->filter);
}
