/* Passes on to the host those of the layer's records that were chosen, from a moment on. */
#ifndef PT_LIVE_TRACK_FILTER_H
#define PT_LIVE_TRACK_FILTER_H
#include "agent/telemetry/system/available_tracks.h"

struct pt_track_filter_window {
    uint32_t id, skipped; /* frames before the first that was passed on */
};

/* Set the first two, and zero the rest. */
struct pt_track_filter {
    const pt_strings *chosen;
    uint64_t from_ns; /* UINT64_MAX until recording begins */
    pt_u32s refused_tracks;
    PT_VEC(struct pt_track_filter_window) windows;
    struct pt_events kept;
};

/* False when out of memory. Frames are numbered anew, from the first that passes. */
bool pt_track_filter_pass(struct pt_track_filter *filter, const struct pt_record *record);
void pt_track_filter_free(struct pt_track_filter *filter);
#endif
