/* Turns the texels of a stage's image into a picture. No I/O. */
#ifndef PT_ANALYSIS_STAGE_PICTURE_H
#define PT_ANALYSIS_STAGE_PICTURE_H
#include "wire/records.h"
#include "wire/texels.h"

/* All the texels of a stage_image record. */
struct pt_texel_image {
    struct pt_stage_image about;
    struct pt_texel_format format;
    pt_bytes texels;
    bool is_upside_down;
};

/* `y` counts from the top of the picture. */
static inline const uint8_t *pt_texel_at(const struct pt_texel_image *image, uint32_t x, uint32_t y)
{
    const size_t row = image->is_upside_down ? image->about.rows - 1 - y : y;
    return image->texels.items + (row * image->about.columns + x) * image->format.bytes;
}

/* Fills in all of *out but `of`. Colours from 0 to 1 stay as they are, and all else is scaled to
 * its range. False when out of memory. */
bool pt_stage_picture_make(const struct pt_texel_image *image, struct pt_stage_picture *out);
/* Turns the picture of `after` grey, but for the pixels that differ from `before`, which has the
 * same size and format. Returns how many those are. */
uint64_t pt_stage_picture_mark(struct pt_stage_picture *picture,
                               const struct pt_texel_image *before,
                               const struct pt_texel_image *after);
/* Halves its width and height. */
void pt_stage_picture_halve(struct pt_stage_picture *picture);
#endif
