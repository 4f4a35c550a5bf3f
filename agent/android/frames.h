/* Asks an app for the frames that its views drew, and SurfaceFlinger for those of its other
 * surfaces. Sends the new ones to the host. */
#ifndef PT_ANDROID_FRAMES_H
#define PT_ANDROID_FRAMES_H
#include "android/bars.h"
#include "android/foreground.h"
#include "android/surfaces.h"

/* At least twice within a ring of 120 frames, also at 240 Hz. */
#define PT_FRAMES_POLL_MS 200

struct pt_app_frames {
    /* Set by the caller: */
    struct pt_package_name package; /* empty follows the foreground */
    const char *process;            /* the only one to ask; or "" */

    struct pt_gfx_bars bars;
    struct pt_surfaces surfaces;
    bool follows_foreground;
    bool runs;        /* at the last poll */
    uint64_t gone_ns; /* when it was found to have ended; 0 while it runs, or is yet to */
    pt_strings processes;
    uint64_t looked_ns; /* for the foreground and the processes */
};

/* Passes records to the host. */
extern const struct pt_sink pt_host_sink;

/* It must not move afterwards. Free it after a failure too. */
bool pt_app_frames_begin(struct pt_app_frames *frames, const struct pt_sink *sink,
                         struct pt_error *err);
/* Notes the frames that there are as seen, and sends none. */
bool pt_app_frames_skip(struct pt_app_frames *frames, struct pt_error *err);
bool pt_app_frames_poll(struct pt_app_frames *frames, struct pt_error *err);
/* How many have been sent. */
uint64_t pt_app_frames_count(const struct pt_app_frames *frames);
void pt_app_frames_free(struct pt_app_frames *frames);
#endif
