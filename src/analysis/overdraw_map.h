/* How often each pixel is drawn, in one pass or in several. No I/O. */
#ifndef PT_ANALYSIS_OVERDRAW_MAP_H
#define PT_ANALYSIS_OVERDRAW_MAP_H
#include "analysis/stage_picture.h"
#include "model/profile.h"

#define PT_OVERDRAW_BANDS 8

/* The counts that share a colour. Each is brighter than the one before. */
struct pt_overdraw_band {
    uint32_t least;
    const char *name;
    uint8_t rgb[3];
};

extern const struct pt_overdraw_band pt_overdraw_bands[PT_OVERDRAW_BANDS];

/* Set the size, and leave the rest zero. Free `counts`. */
struct pt_overdraw_map {
    uint32_t width, height;
    float *counts;
};

struct pt_overdraw_figures {
    uint64_t pixels[PT_OVERDRAW_BANDS];
    double mean, most;
};

/* The size of the frame's map: the window's, or else that of the largest pass with colour. */
struct pt_overdraw_map pt_overdraw_map_of_frame(const struct pt_profile *profile);
/* Whether the frame's map has that work: a pass that draws, in the shape of the map. Depth alone
 * counts only at the map's own size, since it may be a shadow map. */
bool pt_overdraw_map_has(const struct pt_overdraw_map *map, const struct pt_work *work);
/* Adds a pass's counts. A smaller pass adds less to each pixel, by its area. False when out of
 * memory. */
bool pt_overdraw_map_add(struct pt_overdraw_map *map, const struct pt_texel_image *pass);
/* After at least one pass. False when out of memory. */
bool pt_overdraw_map_paint(const struct pt_overdraw_map *map, pt_bytes *rgb,
                           struct pt_overdraw_figures *out);
#endif
