/* Asks an app for the frames that its views drew, and sends the new ones to the host. */
#ifndef PT_ANDROID_FRAMES_H
#define PT_ANDROID_FRAMES_H
#include "android/bars.h"
#include "android/foreground.h"

/* At least twice within a ring of 120 frames, also at 240 Hz. */
#define PT_FRAMES_POLL_MS 200

struct pt_app_frames {
    /* Set by the caller: */
    struct pt_package_name package; /* empty follows the foreground */
    const char *process;            /* the only one to ask; or "" */

    struct pt_gfx_bars bars;
    bool follows_foreground;
    bool runs;        /* at the last poll */
    uint64_t gone_ns; /* when it was found to have ended; 0 while it runs, or is yet to */
    pt_strings processes;
    uint64_t looked_ns; /* for the foreground and the processes */
};

/* Passes records to the host. */
extern const struct pt_sink pt_host_sink;

/* Free it after a failure too. */
bool pt_app_frames_begin(struct pt_app_frames *frames, struct pt_error *err);
bool pt_app_frames_poll(struct pt_app_frames *frames, struct pt_error *err);
void pt_app_frames_free(struct pt_app_frames *frames);
#endif
