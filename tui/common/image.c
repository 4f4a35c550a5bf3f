#include "tui/common/image.h"

#include "base/vec.h"

#include <math.h>

struct pt_scaled_image pt_image_fit(const uint8_t *rgb, double width, double height,
                                    struct pt_rect room, struct pt_viewport *viewport)
{
    double fit = fmax(width / room.width, height / (2 * room.height));
    viewport->zoom = fmax(1, fmin(viewport->zoom, 8 * fit));
    double scale = fit / viewport->zoom;
    double half_x = fmin(0.5, scale * room.width / 2 / width),
           half_y = fmin(0.5, scale * room.height / height);
    viewport->centre_x = fmax(half_x, fmin(viewport->centre_x, 1 - half_x));
    viewport->centre_y = fmax(half_y, fmin(viewport->centre_y, 1 - half_y));
    return (struct pt_scaled_image){
        .rgb = rgb,
        .width = (int)width,
        .height = (int)height,
        .left = (viewport->centre_x - half_x) * width,
        .top = (viewport->centre_y - half_y) * height,
        .right = (viewport->centre_x + half_x) * width,
        .bottom = (viewport->centre_y + half_y) * height,
        .area = pt_rect_centred(room, (int)fmax(1, round(width / scale)),
                                (int)fmax(1, round(height / scale / 2))),
    };
}

bool pt_viewport_act(struct pt_viewport *viewport, enum pt_key_action action)
{
    static const struct {
        double x, y, zoom; /* in views, and in doublings */
    } moves[PT_ACT_COUNT] = {
        [PT_ACT_LEFT] = {-0.1, 0, 0},      [PT_ACT_RIGHT] = {0.1, 0, 0},
        [PT_ACT_UP] = {0, -0.1, 0},        [PT_ACT_DOWN] = {0, 0.1, 0},
        [PT_ACT_LEFT_FAST] = {-0.5, 0, 0}, [PT_ACT_RIGHT_FAST] = {0.5, 0, 0},
        [PT_ACT_UP_FAST] = {0, -0.5, 0},   [PT_ACT_DOWN_FAST] = {0, 0.5, 0},
        [PT_ACT_ZOOM_IN] = {0, 0, 0.5},    [PT_ACT_ZOOM_OUT] = {0, 0, -0.5},
        [PT_ACT_ZOOM_IN_FAST] = {0, 0, 2}, [PT_ACT_ZOOM_OUT_FAST] = {0, 0, -2},
        [PT_ACT_FIT] = {0, 0, -64},
    };
    viewport->centre_x += moves[action].x / viewport->zoom;
    viewport->centre_y += moves[action].y / viewport->zoom;
    viewport->zoom *= exp2(moves[action].zoom);
    return moves[action].x != 0 || moves[action].y != 0 || moves[action].zoom != 0;
}

void pt_viewport_point(struct pt_viewport *viewport, const struct pt_scaled_image *image,
                       const struct pt_pointer *pointer)
{
    static const enum pt_key_action wheel[] = {[PT_WHEEL_UP] = PT_ACT_ZOOM_IN,
                                               [PT_WHEEL_DOWN] = PT_ACT_ZOOM_OUT,
                                               [PT_WHEEL_LEFT] = PT_ACT_LEFT,
                                               [PT_WHEEL_RIGHT] = PT_ACT_RIGHT};
    if (pointer->gesture == PT_DRAG && image->rgb) {
        viewport->centre_x -=
            pointer->moved_x * (image->right - image->left) / image->area.width / image->width;
        viewport->centre_y -=
            pointer->moved_y * (image->bottom - image->top) / image->area.height / image->height;
    }
    pt_viewport_act(viewport, wheel[pointer->gesture]);
}

struct pt_rgb pt_image_sample(const struct pt_scaled_image *image, int column, int columns, int row,
                              int rows)
{
    enum {
        MOST_TAPS = 6 /* each way, so that the cost does not grow with the picture */
    };
    double across = (image->right - image->left) / columns,
           down = (image->bottom - image->top) / rows;
    int taps = pt_clamp((int)(across + 0.5), 1, MOST_TAPS), sums[3] = {0};
    for (int j = 0; j < taps; j++) {
        int y = pt_clamp((int)(image->top + down * (row + (j + 0.5) / taps)), 0, image->height - 1);
        for (int i = 0; i < taps; i++) {
            int x = (int)(image->left + across * (column + (i + 0.5) / taps));
            size_t at = (size_t)y * (size_t)image->width + (size_t)pt_clamp(x, 0, image->width - 1);
            for (size_t channel = 0; channel < 3; channel++)
                sums[channel] += image->rgb[3 * at + channel];
        }
    }
    int count = PT_MAX(taps * taps, 1);
    return (struct pt_rgb){(uint8_t)(sums[0] / count), (uint8_t)(sums[1] / count),
                           (uint8_t)(sums[2] / count)};
}

void pt_image_draw(const struct pt_scaled_image *image)
{
    struct pt_rect area = image->area;
    for (int y = 0; y < area.height; y++)
        for (int x = 0; x < area.width; x++)
            pt_draw_pixels(area.x + x, area.y + y,
                           pt_image_sample(image, x, area.width, 2 * y, 2 * area.height),
                           pt_image_sample(image, x, area.width, 2 * y + 1, 2 * area.height));
}
