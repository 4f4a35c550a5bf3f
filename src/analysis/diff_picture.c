/* Whether a replaced shader changed the frame's picture. */
#include "analysis/diff.h"

/* The largest difference among a pixel's channels. */
static unsigned distance(const struct pt_replay *a, const struct pt_replay *b, size_t pixel)
{
    int most = 0;
    for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++)
        most = PT_MAX(most, abs(a->rgb.items[i] - b->rgb.items[i]));
    return (unsigned)most;
}

static bool varies(const struct pt_profile *profile, const struct pt_replay *first, size_t pixel)
{
    PT_EACH (replay, &profile->replays)
        if (replay->rgb.count == first->rgb.count && distance(first, replay, pixel))
            return true;
    return false;
}

struct pt_picture_change pt_compare_pictures(const struct pt_profile *before,
                                             const struct pt_profile *after)
{
    const struct pt_replay *a = pt_profile_screenshot(before), *b = pt_profile_screenshot(after);
    struct pt_picture_change change = {0};
    struct pt_tally sizes = {0};
    if (!a || !b || a->rgb.count != b->rgb.count)
        return change;
    change.pixels = a->rgb.count / 3;
    for (size_t pixel = 0; pixel < change.pixels; pixel++) {
        unsigned size = distance(a, b, pixel);
        if (varies(before, a, pixel)) {
            change.varying++;
        } else if (size) {
            change.most = PT_MAX(change.most, size);
            pt_tally_add(&sizes, size);
        }
    }
    change.changed = sizes.count;
    change.mean = sizes.mean;
    /* A few replays do not show every pixel that can vary, so it takes more than those. */
    change.verdict = change.changed > change.varying ? PT_PICTURES_CHANGED
                     : change.varying                ? PT_PICTURES_UNCLEAR
                                                     : PT_PICTURES_SAME;
    return change;
}

bool pt_picture_difference(const struct pt_profile *before, const struct pt_profile *after,
                           pt_bytes *rgb)
{
    const unsigned least = 96; /* so that the smallest change shows */
    const struct pt_replay *a = pt_profile_screenshot(before), *b = pt_profile_screenshot(after);
    const struct pt_picture_change change = pt_compare_pictures(before, after);
    if (!PT_RESERVE(rgb, 3 * change.pixels))
        return false;
    for (size_t pixel = 0; a && b && pixel < change.pixels; pixel++) {
        const bool is_varying = varies(before, a, pixel);
        const unsigned size = is_varying ? 0 : distance(a, b, pixel);
        const uint8_t grey =
            size ? (uint8_t)(least + (255 - least) * size / PT_MAX(change.most, 1)) : 0;
        rgb->items[rgb->count++] = grey;
        rgb->items[rgb->count++] = grey;
        rgb->items[rgb->count++] = is_varying ? 255 : grey;
    }
    return true;
}
