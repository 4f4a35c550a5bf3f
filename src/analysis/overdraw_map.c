#include "analysis/overdraw_map.h"

#include <math.h>
#include <string.h>

const struct pt_overdraw_band pt_overdraw_bands[PT_OVERDRAW_BANDS] = {
    {0, "0", {0, 0, 0}},       {1, "1", {30, 30, 150}},      {2, "2", {0, 110, 210}},
    {3, "3", {0, 150, 90}},    {4, "4", {110, 160, 0}},      {5, "5-6", {255, 160, 0}},
    {7, "7-9", {255, 225, 0}}, {10, "10+", {255, 255, 255}},
};

static const double shape_tolerance = 0.03;

static bool has_colour(const struct pt_work *work)
{
    PT_EACH (attachment, &work->attachments)
        if (strcmp(attachment->role, "color") == 0)
            return true;
    return false;
}

struct pt_overdraw_map pt_overdraw_map_of_frame(const struct pt_profile *profile)
{
    const struct pt_replay *shot = pt_profile_screenshot(profile);
    struct pt_overdraw_map map = {0};
    if (shot)
        return (struct pt_overdraw_map){shot->picture.width, .height = shot->picture.height};
    PT_EACH (work, &profile->works)
        if (has_colour(work) && PT_MAX(work->width, work->height) <= PT_MAX_PICTURE_SIDE &&
            work->width * work->height > map.width * map.height)
            map = (struct pt_overdraw_map){work->width, .height = work->height};
    return map;
}

bool pt_overdraw_map_has(const struct pt_overdraw_map *map, const struct pt_work *work)
{
    if (work->kind != PT_WORK_RENDER || !work->draws || !work->width || !map->width)
        return false;
    const double stretch = (double)work->height * map->width / ((double)work->width * map->height);
    return has_colour(work) ? fabs(stretch - 1) <= shape_tolerance
                            : work->width == map->width && work->height == map->height;
}

bool pt_overdraw_map_add(struct pt_overdraw_map *map, const struct pt_texel_image *pass)
{
    const size_t pixels = (size_t)map->width * map->height;
    const uint64_t columns = pass->about.columns, rows = pass->about.rows;
    const double weight = (double)(columns * rows) / (double)pixels;
    map->counts = map->counts ? map->counts : calloc(pixels, sizeof *map->counts);
    for (size_t i = 0; map->counts && i < pixels; i++) {
        const uint8_t *texel =
            pt_texel_at(pass, (uint32_t)((2 * (i % map->width) + 1) * columns / 2 / map->width),
                        (uint32_t)((2 * (i / map->width) + 1) * rows / 2 / map->height));
        map->counts[i] +=
            (float)(weight * fmin(fmax(pt_texel_value(&pass->format, texel, 0), 0), 1e6));
    }
    return map->counts;
}

bool pt_overdraw_map_paint(const struct pt_overdraw_map *map, pt_bytes *rgb,
                           struct pt_overdraw_figures *out)
{
    const size_t pixels = (size_t)map->width * map->height;
    *out = (struct pt_overdraw_figures){0};
    for (size_t i = 0; i < pixels; i++) {
        const double count = map->counts[i];
        size_t band = count > 0;
        while (band + 1 < PT_OVERDRAW_BANDS && count + 0.5 >= pt_overdraw_bands[band + 1].least)
            band++;
        if (!pt_bytes_append(rgb, pt_overdraw_bands[band].rgb, 3))
            return false;
        out->pixels[band]++;
        out->mean += count;
        out->most = fmax(out->most, count);
    }
    out->mean /= (double)pixels;
    return true;
}
