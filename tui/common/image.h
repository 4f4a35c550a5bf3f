/* A picture, scaled into cells or pixels. */
#ifndef PT_TUI_COMMON_IMAGE_H
#define PT_TUI_COMMON_IMAGE_H
#include "tui/common/draw.h"
#include "tui/common/input.h"

struct pt_scaled_image {
    const uint8_t *rgb; /* rows from the top */
    int width, height;
    double left, top, right, bottom; /* the part in view, in its pixels */
    struct pt_rect area;             /* the cells which that part fills */
};

/* Which part of a picture the user looks at. */
struct pt_viewport {
    double zoom, centre_x, centre_y; /* 1 fits; the centre runs from 0 to 1 */
};

#define PT_WHOLE_VIEWPORT ((struct pt_viewport){1, 0.5, 0.5})

/* Keeps the viewport where the picture fills the room. A cell counts as twice as tall as it is
 * wide. */
struct pt_scaled_image pt_image_fit(const uint8_t *rgb, double width, double height,
                                    struct pt_rect room, struct pt_viewport *viewport);
/* False unless the action pans or zooms. */
bool pt_viewport_act(struct pt_viewport *viewport, enum pt_key_action action);
void pt_viewport_point(struct pt_viewport *viewport, const struct pt_scaled_image *image,
                       const struct pt_pointer *pointer);

/* The mean colour of one place, when the part in view is cut into columns and rows. */
struct pt_rgb pt_image_sample(const struct pt_scaled_image *image, int column, int columns, int row,
                              int rows);
/* In half blocks, or in an ASCII ramp. */
void pt_image_draw(const struct pt_scaled_image *image);
#endif
