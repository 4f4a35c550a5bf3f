/* The frames of an app's surfaces that gfxinfo does not see: a SurfaceView, or an activity that
 * draws with Vulkan or OpenGL. They come from `dumpsys SurfaceFlinger --latency LAYER`, since the
 * frame timeline of a trace leaves out each buffer that has no vsync id. No I/O. */
#ifndef PT_ANDROID_SURFACES_H
#define PT_ANDROID_SURFACES_H
#include "android/sink.h"

#define PT_MAX_SURFACES 16 /* at one time */

struct pt_surface {
    char layer[512];  /* as SurfaceFlinger calls it */
    bool is_followed; /* else it has had no frames, or only those of the app's views */

    bool is_view, is_listed;
    uint32_t window, next; /* 0 until it has had a bar */
    uint64_t period_ns;
    uint64_t shown_ns;  /* when the last buffer that is dealt with came on the screen */
    uint64_t recent_ns; /* a time after which it has shown several buffers */
    uint64_t heard_ns;  /* on the caller's clock: when it last had a new buffer */
    bool hangs;
};

struct pt_surfaces {
    /* Set by its owner; the rest starts as zeroes: */
    struct pt_sink sink;
    uint32_t *windows; /* counts those that were sent, also by others; the last id */
    bool forgetting;   /* note the buffers as seen, and send none */

    uint64_t frames; /* sent so far */
    size_t count;
    struct pt_surface items[PT_MAX_SURFACES];
};

/* Takes what `dumpsys SurfaceFlinger --list` printed. A surface that it lacks is hidden. */
bool pt_surfaces_list(struct pt_surfaces *surfaces, const char *text, const char *package,
                      struct pt_error *err);
/* Takes what `--latency` printed for one of them. `now_ns` is on any steady clock. */
bool pt_surfaces_add(struct pt_surfaces *surfaces, struct pt_surface *surface, const char *text,
                     uint64_t now_ns, struct pt_error *err);
/* Follows each activity that has drawn on since `views_ns`, the end of the last frame in a gfxinfo
 * dump that is newer than those texts. */
void pt_surfaces_choose(struct pt_surfaces *surfaces, uint64_t views_ns);
/* Sends, for the time being, the frame that does not end while nothing of the app is drawn. */
bool pt_surfaces_note_silence(struct pt_surfaces *surfaces, uint64_t views_ns, uint64_t now_ns,
                              struct pt_error *err);
#endif
