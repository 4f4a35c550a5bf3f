/* same-picture PROFILE BMP: whether a profile's picture is the one in gfxrecon-replay's screenshot.
 */
#include "base/endian.h"
#include "base/file.h"
#include "store/store.h"

#include <stdio.h>

static bool compare(const struct pt_replay *shot, const pt_bytes *bmp, struct pt_error *err)
{
    if (!shot || bmp->count < 54)
        return PT_FAIL(err, "a picture is missing");
    size_t width = shot->picture.width, height = shot->picture.height;
    size_t start = pt_get_u32(bmp->items + 10), depth = bmp->items[28] / 8U;
    size_t stride = (width * depth + 3) / 4 * 4;
    if (pt_get_u32(bmp->items + 18) != width || pt_get_u32(bmp->items + 22) != height ||
        bmp->count < start + stride * height)
        return PT_FAIL(err, "the sizes differ");
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const uint8_t *rgb = &shot->rgb.items[3 * (y * width + x)];
            const uint8_t *bgr = &bmp->items[start + (height - 1 - y) * stride + x * depth];
            if (rgb[0] != bgr[2] || rgb[1] != bgr[1] || rgb[2] != bgr[0])
                return PT_FAIL(err, "the pictures differ at %zu, %zu", x, y);
        }
    }
    return true;
}

int main(int argc, char **argv)
{
    struct pt_error err = {"usage: same-picture PROFILE BMP"};
    struct pt_profile *profile = argc == 3 ? pt_store_load(argv[1], &err) : NULL;
    pt_bytes bmp = {0};
    bool same = profile && pt_file_read(argv[2], PT_STORE_MAX_BYTES, &bmp, &err) &&
                compare(pt_profile_screenshot(profile), &bmp, &err);
    if (!same)
        fprintf(stderr, "%s\n", err.message);
    pt_profile_free(profile);
    PT_VEC_FREE(&bmp);
    return !same;
}
