#include "tui/common/image.h"

#include "base/vec.h"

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
