#include "agent/live/track_filter.h"

#include "agent/common/channel.h"

#include <string.h>

static bool pass_track(struct pt_track_filter *filter, struct pt_track_info track)
{
    const enum pt_system_track which =
        strcmp(track.group, pt_system_track_info(PT_TRACE_PASSES).group) == 0 ? PT_TRACE_PASSES
                                                                              : PT_TRACE_CALLS;
    if (!pt_system_track_is_chosen(which, filter->chosen))
        return PT_APPEND(&filter->refused_tracks, track.id);
    track.key = pt_system_track_info(which).key;
    track.description = pt_system_track_info(which).description;
    pt_channel_send(PT_RECORD(TRACK, .track = track));
    return true;
}

static bool pass_events(struct pt_track_filter *filter, const struct pt_events *events)
{
    struct pt_events *kept = &filter->kept;
    const size_t count = PT_MIN(PT_MIN(events->tracks.count, events->names.count),
                                PT_MIN(events->start_ns.count, events->duration_ns.count));
    kept->tracks.count = kept->names.count = kept->start_ns.count = kept->duration_ns.count = 0;
    for (size_t i = 0; i < count; i++) {
        bool wanted = events->start_ns.items[i] >= filter->from_ns;
        PT_EACH (refused, &filter->refused_tracks)
            wanted &= *refused != events->tracks.items[i];
        if (wanted && !(PT_APPEND(&kept->tracks, events->tracks.items[i]) &&
                        PT_APPEND(&kept->names, events->names.items[i]) &&
                        PT_APPEND(&kept->start_ns, events->start_ns.items[i]) &&
                        PT_APPEND(&kept->duration_ns, events->duration_ns.items[i])))
            return false;
    }
    if (kept->tracks.count)
        pt_channel_send(PT_RECORD(EVENTS, .events = *kept));
    return true;
}

/* For a borrowed list, which may be empty. */
#define DROP_FIRST(list, dropped)                                                                  \
    ((list).count < (dropped) ? 0 : ((list).items += (dropped), (list).count -= (dropped)))

static bool pass_bars(struct pt_track_filter *filter, struct pt_bars bars)
{
    size_t early = 0;
    while (early < bars.end_ns.count && bars.end_ns.items[early] < filter->from_ns)
        early++;
    size_t at = 0;
    while (at < filter->windows.count && filter->windows.items[at].id != bars.window)
        at++;
    /* Even with no frames, it takes back the tentative ones that have passed. */
    if (early == bars.end_ns.count && at == filter->windows.count)
        return true;
    const size_t early_parts = early ? early * (bars.parts_ns.count / bars.end_ns.count) : 0;
    DROP_FIRST(bars.parts_ns, early_parts);
    DROP_FIRST(bars.end_ns, early);
    DROP_FIRST(bars.gpu_ns, early);
    DROP_FIRST(bars.top_pass, early);
    DROP_FIRST(bars.top_pass_ns, early);
    DROP_FIRST(bars.cpu_use, early);
    bars.first += (uint32_t)early;
    if (at == filter->windows.count &&
        !PT_APPEND(&filter->windows, (struct pt_track_filter_window){bars.window, bars.first - 1}))
        return false;
    bars.first -= filter->windows.items[at].skipped;
    pt_channel_send(PT_RECORD(BARS, .bars = bars));
    return true;
}

bool pt_track_filter_pass(struct pt_track_filter *filter, const struct pt_record *record)
{
    bool wanted = true;
    switch (record->type) {
    case PT_RECORD_TRACK:
        return pass_track(filter, record->as.track);
    case PT_RECORD_EVENTS:
        return pass_events(filter, &record->as.events);
    case PT_RECORD_BARS:
        return !pt_system_track_is_chosen(PT_TRACE_FRAMES, filter->chosen) ||
               pass_bars(filter, record->as.bars);
    case PT_RECORD_WINDOW:
        wanted = pt_system_track_is_chosen(PT_TRACE_FRAMES, filter->chosen);
        break;
    case PT_RECORD_STALL:
        wanted = pt_system_track_is_chosen(PT_TRACE_FRAMES, filter->chosen) &&
                 record->as.stall.end_ns >= filter->from_ns;
        break;
    case PT_RECORD_SLOW_FRAME:
        wanted = pt_system_track_is_chosen(PT_TRACE_FRAMES, filter->chosen) &&
                 record->as.slow_frame.end_ns >= filter->from_ns;
        break;
    case PT_RECORD_PASS_COSTS:
    case PT_RECORD_DROPPED:
        wanted = filter->from_ns != UINT64_MAX;
        break;
    default:
        break;
    }
    if (wanted)
        pt_channel_send(record);
    return true;
}

void pt_track_filter_free(struct pt_track_filter *filter)
{
    PT_VEC_FREE(&filter->refused_tracks);
    PT_VEC_FREE(&filter->windows);
    pt_record_free(PT_RECORD(EVENTS, .events = filter->kept));
}
