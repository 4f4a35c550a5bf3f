/* Turns gfxinfo dumps that overlap into windows and bars, with no frame twice. No I/O. */
#ifndef PT_ANDROID_BARS_H
#define PT_ANDROID_BARS_H
#include "android/gfxinfo.h"
#include "android/sink.h"
#include "base/map.h"

struct pt_gfx_bars {
    /* Set by its owner; the rest starts as zeroes: */
    struct pt_sink sink;
    bool following;     /* each dump is the app's state now: a window that it lacks is hidden */
    bool forgetting;    /* note the frames of a dump as seen, and send none */
    uint64_t period_ns; /* of the display, for rows that do not say; 0 if unknown */

    uint64_t frames;    /* sent so far */
    uint64_t newest_ns; /* the end of the last frame that any dump has had */
    uint64_t unsound, flagged, dumps;
    uint32_t windows; /* that have been sent; the last id */
    uint64_t first_period_ns;
    struct pt_map known, names;
};

bool pt_gfx_bars_add(struct pt_gfx_bars *bars, const struct pt_gfx_dump *dump,
                     struct pt_error *err);
void pt_gfx_bars_free(struct pt_gfx_bars *bars);

/* All the records of a saved dump, with a capture record that names its app. */
bool pt_gfx_read(const uint8_t *data, size_t size, const struct pt_sink *sink,
                 struct pt_error *err);
#endif
