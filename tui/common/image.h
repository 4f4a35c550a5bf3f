/* A picture, scaled into cells or pixels. */
#ifndef PT_TUI_COMMON_IMAGE_H
#define PT_TUI_COMMON_IMAGE_H
#include "tui/common/draw.h"

struct pt_scaled_image {
    const uint8_t *rgb; /* rows from the top */
    int width, height;
    double left, top, right, bottom; /* the part in view, in its pixels */
    struct pt_rect area;             /* the cells which that part fills */
};

/* The mean colour of one place, when the part in view is cut into columns and rows. */
struct pt_rgb pt_image_sample(const struct pt_scaled_image *image, int column, int columns, int row,
                              int rows);
/* In half blocks, or in an ASCII ramp. */
void pt_image_draw(const struct pt_scaled_image *image);
#endif
