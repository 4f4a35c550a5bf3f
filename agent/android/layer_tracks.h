/* The tracks of a system profile that come from our layer, inside a debuggable app. */
#ifndef PT_ANDROID_LAYER_TRACKS_H
#define PT_ANDROID_LAYER_TRACKS_H
#include "agent/android/tracing.h"
#include "agent/app/app.h"
#include "agent/live/track_filter.h"

/* All zeroes is unused: it then only waits when asked to. It must not move. */
struct pt_layer_tracks {
    const char *obstacle; /* why the layer is not in the app; or NULL */
    bool has_frames, has_passes, has_calls;

    struct pt_target target;
    struct pt_app app;
    struct pt_live_reader *reader;
    struct pt_track_filter filter;
    bool started, out_of_memory;
};

/* Has the starter put our layer into its app, if that is wanted and possible. */
bool pt_layer_tracks_prepare(struct pt_layer_tracks *tracks, const struct pt_target *target,
                             struct pt_app_starter *starter, struct pt_error *err);
/* What comes between these two goes to the host. */
void pt_layer_tracks_begin(struct pt_layer_tracks *tracks);
void pt_layer_tracks_end(struct pt_layer_tracks *tracks);
/* Follows the app for so long, or until the host has news. */
bool pt_layer_tracks_wait(struct pt_layer_tracks *tracks, int duration_ms, struct pt_error *err);
/* Stops the app. */
void pt_layer_tracks_free(struct pt_layer_tracks *tracks);
#endif
