/* The comma-separated rows of `dumpsys gfxinfo PACKAGE framestats`. For gfxinfo.c. */
#ifndef PT_ANDROID_FRAMESTATS_H
#define PT_ANDROID_FRAMESTATS_H
#include "android/gfxinfo.h"

#define PT_FRAMESTATS_READ 16    /* columns that we read */
#define PT_FRAMESTATS_SKIPPED 8U /* among the flags: Android did not draw this frame */

struct pt_framestats_layout {
    size_t count;                      /* of columns; 0 without a header */
    size_t places[PT_FRAMESTATS_READ]; /* counted from 1; 0 for a column that is missing */
};

/* False, with *layout untouched, unless the line names every column that a frame needs. */
bool pt_framestats_header(const char *line, struct pt_framestats_layout *layout);
/* For rows without a header: false unless the line is a sound row of some Android release. */
bool pt_framestats_guess(const char *line, struct pt_framestats_layout *layout);
struct pt_gfx_row pt_framestats_row(const char *line, const struct pt_framestats_layout *layout);
#endif
