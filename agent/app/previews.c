#include "agent/app/previews.h"

#include "base/clock.h"

#include <string.h>

enum {
    SILENCE_MS = 3000, /* after which a smaller window takes over */
    LEAST_GAP_MS = 800,
};

bool pt_preview_join(struct pt_preview_joiner *joiner, const struct pt_preview *strip,
                     uint64_t now_ns, struct pt_preview *out)
{
    const uint64_t pixels = (uint64_t)strip->window_width * strip->window_height;
    if (strip->width > PT_PREVIEW_WIDTH || strip->height > PT_PREVIEW_HEIGHT ||
        (strip->pid != joiner->pid && pixels <= joiner->window_pixels &&
         now_ns - joiner->heard_ns < SILENCE_MS * PT_MS))
        return false;
    const size_t row = (size_t)strip->width * 3, whole = row * strip->height;
    if (strip->pid != joiner->pid || !strip->first_row)
        joiner->filled = 0;
    joiner->pid = strip->pid;
    joiner->window_pixels = pixels;
    joiner->heard_ns = now_ns;
    if (joiner->filled != (uint64_t)strip->first_row * row ||
        joiner->filled + strip->rgb.count > whole)
        return false;
    if (strip->rgb.count)
        memcpy(joiner->rgb + joiner->filled, strip->rgb.items, strip->rgb.count);
    joiner->filled += strip->rgb.count;
    if (joiner->filled < whole ||
        (joiner->passed_ns && now_ns - joiner->passed_ns < LEAST_GAP_MS * PT_MS))
        return false;
    joiner->passed_ns = now_ns;
    *out = *strip;
    out->first_row = 0;
    out->rgb = (pt_bytes){joiner->rgb, whole, whole};
    return true;
}
