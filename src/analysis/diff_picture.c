/* How the frame's picture, or a stage's, differs between A and B. */
#include "analysis/diff.h"
#include "analysis/internal.h"

/* The largest difference among a pixel's channels. */
static unsigned distance(const pt_bytes *a, const pt_bytes *b, size_t pixel)
{
    int most = 0;
    for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++)
        most = PT_MAX(most, abs(a->items[i] - b->items[i]));
    return (unsigned)most;
}

enum {
    MOST_REPEATS = 8,
};

/* The baseline's other pictures of the frame. */
typedef PT_VEC(const pt_bytes *) repeats;

static repeats repeats_of(const struct pt_profile *profile, const pt_bytes *first,
                          const pt_bytes *room[MOST_REPEATS])
{
    repeats list = {room, 0, 0};
    PT_EACH (replay, &profile->replays)
        if (&replay->rgb != first && replay->rgb.count == first->count && list.count < MOST_REPEATS)
            room[list.count++] = &replay->rgb;
    return list;
}

static bool varies(const repeats *others, const pt_bytes *first, size_t pixel)
{
    PT_EACH (other, others)
        if (distance(first, *other, pixel))
            return true;
    return false;
}

static struct pt_picture_change measure(const struct pt_side_picture sides[PT_SIDES],
                                        const repeats *others)
{
    const pt_bytes *a = sides[PT_BEFORE].rgb, *b = sides[PT_AFTER].rgb;
    struct pt_picture_change change = {0};
    struct pt_tally sizes = {0};
    if (!a || !b)
        change.doubt = a ? "B has no picture" : b ? "A has no picture" : "there is no picture";
    else if (a->count != b->count || sides[PT_BEFORE].width != sides[PT_AFTER].width)
        change.doubt = "the pictures differ in size";
    else
        change.pixels = a->count / 3;
    if (!a || !b || !change.pixels)
        return change;
    for (size_t pixel = 0; pixel < change.pixels; pixel++) {
        unsigned size = distance(a, b, pixel);
        if (varies(others, a, pixel)) {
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

/* Whether another execution or launch gave another picture. Loops that drift show nothing. */
static bool is_unsteady(const struct pt_profile *profile, const struct pt_replay *shot)
{
    bool loops_drift = false, launches_differ = false;
    PT_EACH (replay, &profile->replays) {
        if (!replay->picture.width || replay->picture.hash == shot->picture.hash)
            continue;
        if (!pt_replay_looped(profile, replay))
            return true;
        loops_drift |= replay->launch == shot->launch;
        launches_differ |= replay->launch != shot->launch;
    }
    return launches_differ && !loops_drift;
}

static struct pt_side_picture of_frame(const struct pt_profile *profile)
{
    const struct pt_replay *shot = pt_profile_screenshot(profile);
    return shot ? (struct pt_side_picture){&shot->rgb, shot->picture.width, shot->picture.height,
                                           NULL}
                : (struct pt_side_picture){0};
}

struct pt_picture_change pt_compare_pictures(const struct pt_profile *before,
                                             const struct pt_profile *after)
{
    const struct pt_replay *a = pt_profile_screenshot(before), *b = pt_profile_screenshot(after);
    const pt_bytes *room[MOST_REPEATS];
    const repeats others = a ? repeats_of(before, &a->rgb, room) : (repeats){0};
    struct pt_picture_change change =
        measure((struct pt_side_picture[]){of_frame(before), of_frame(after)}, &others);
    if (!a || !b || change.doubt)
        return change;
    const bool unsteady = !change.varying && is_unsteady(before, a);
    if (unsteady)
        change.doubt = "A's picture differs from run to run";
    else if (!change.varying && is_unsteady(after, b))
        change.doubt = "B's picture differs from run to run";
    else if (pt_profile_frame(before) != pt_profile_frame(after))
        change.doubt = "A and B are different frames";
    /* A new shader runs on the very frame of its baseline, whatever other launches show. */
    if (unsteady && change.changed && !b->job.replacements.count)
        change.verdict = PT_PICTURES_UNCLEAR;
    return change;
}

static bool paint(const struct pt_side_picture sides[PT_SIDES], struct pt_picture_change change,
                  const repeats *others, pt_bytes *rgb)
{
    const unsigned least = 80; /* so that the smallest change shows */
    const pt_bytes *a = sides[PT_BEFORE].rgb, *b = sides[PT_AFTER].rgb;
    if (!PT_RESERVE(rgb, 3 * change.pixels))
        return false;
    for (size_t pixel = 0; a && b && pixel < change.pixels; pixel++) {
        const bool is_varying = varies(others, a, pixel);
        const unsigned size = is_varying ? 0 : distance(a, b, pixel);
        const uint8_t grey = size ? (uint8_t)PT_MAX(255 * size / PT_MAX(change.most, 1), least) : 0;
        rgb->items[rgb->count++] = grey;
        rgb->items[rgb->count++] = grey;
        rgb->items[rgb->count++] = is_varying ? 255 : grey;
    }
    return true;
}

bool pt_picture_difference(const struct pt_profile *before, const struct pt_profile *after,
                           pt_bytes *rgb)
{
    const struct pt_side_picture sides[] = {of_frame(before), of_frame(after)};
    const pt_bytes *room[MOST_REPEATS];
    const repeats others = sides->rgb ? repeats_of(before, sides->rgb, room) : (repeats){0};
    return paint(sides, measure(sides, &others), &others, rgb);
}

static struct pt_side_picture of_stage(const struct pt_profile *profile,
                                       const struct pt_stage *stage, uint32_t place)
{
    const struct pt_stage_picture *thumbnail =
        stage ? pt_profile_thumbnail(profile, stage->work, place) : NULL;
    if (!thumbnail)
        return (struct pt_side_picture){0};
    return (struct pt_side_picture){thumbnail->rgb.count ? &thumbnail->rgb : NULL,
                                    thumbnail->of.columns, thumbnail->of.rows, thumbnail};
}

/* Images of two sizes can have thumbnails of one. */
static bool differ_in_size(const struct pt_stage_picture *a, const struct pt_stage_picture *b)
{
    return a && b && (a->of.width != b->of.width || a->of.height != b->of.height);
}

uint32_t pt_diff_first_image(const struct pt_diff *diff, const struct pt_difference *row)
{
    const enum pt_side side = row->stages[PT_AFTER] ? PT_AFTER : PT_BEFORE;
    const struct pt_stage_picture *first =
        row->stages[side]
            ? pt_profile_first_thumbnail(diff->sides[side]->profile, row->stages[side]->work)
            : NULL;
    return first ? first->of.place : 0;
}

bool pt_picture_pair_make(const struct pt_diff *diff, const struct pt_difference *row,
                          uint32_t place, struct pt_picture_pair *out)
{
    const repeats none = {0};
    *out = (struct pt_picture_pair){.of_stage = row->stages[PT_BEFORE] || row->stages[PT_AFTER]};
    for (enum pt_side side = 0; side < PT_SIDES; side++) {
        const struct pt_profile *profile = diff->sides[side]->profile;
        out->sides[side] =
            out->of_stage ? of_stage(profile, row->stages[side], place) : of_frame(profile);
    }
    out->change = out->of_stage ? measure(out->sides, &none) : diff->picture;
    if (out->change.pixels &&
        differ_in_size(out->sides[PT_BEFORE].thumbnail, out->sides[PT_AFTER].thumbnail))
        out->change.doubt = "the full images differ in size";
    return out->of_stage ? paint(out->sides, out->change, &none, &out->difference)
                         : pt_picture_difference(diff->sides[PT_BEFORE]->profile,
                                                 diff->sides[PT_AFTER]->profile, &out->difference);
}
