/* Joins the strips that the layer sends into thumbnails, and passes on at most about one a second:
 * that of the process with the largest window. No I/O. */
#ifndef PT_APP_PREVIEWS_H
#define PT_APP_PREVIEWS_H
#include "wire/records.h"

/* All zeroes to begin. */
struct pt_preview_joiner {
    uint32_t pid;
    uint64_t window_pixels, heard_ns, passed_ns;
    size_t filled;
    uint8_t rgb[PT_PREVIEW_WIDTH * PT_PREVIEW_HEIGHT * 3];
};

/* True if *out is one for the host. It points into the joiner and the strip. */
bool pt_preview_join(struct pt_preview_joiner *joiner, const struct pt_preview *strip,
                     uint64_t now_ns, struct pt_preview *out);
#endif
