#include "device/pixels.h"

#include <math.h>

static const struct layout {
    uint8_t shift[3], bits[3]; /* of red, green and blue */
} layouts[] = {
    [PT_PIXEL_RGBA8] = {{0, 8, 16}, {8, 8, 8}},
    [PT_PIXEL_BGRA8] = {{16, 8, 0}, {8, 8, 8}},
    [PT_PIXEL_RGB10A2] = {{0, 10, 20}, {10, 10, 10}},
    [PT_PIXEL_BGR10A2] = {{20, 10, 0}, {10, 10, 10}},
    [PT_PIXEL_RGB565] = {{0, 5, 11}, {5, 6, 5}},
    [PT_PIXEL_BGR565] = {{11, 5, 0}, {5, 6, 5}},
    [PT_PIXEL_RGBA16] = {{0, 16, 32}, {16, 16, 16}},
    [PT_PIXEL_RGBA16F] = {{0, 16, 32}, {16, 16, 16}},
};

/* What is brighter than white is clipped. */
static uint8_t srgb_from_half(uint32_t half)
{
    if (half & 0x8000)
        return 0;
    const double linear = fmin(ldexp(1024 + (half & 1023), (int)(half >> 10) - 25), 1);
    const double encoded =
        linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
    return (uint8_t)lround(255 * encoded);
}

static void convert(enum pt_pixel_format format, const uint8_t *pixel, uint8_t rgb[3])
{
    const struct layout *layout = &layouts[format];
    uint64_t word = 0;
    for (size_t i = 0; i < pt_pixel_bytes(format); i++)
        word |= (uint64_t)pixel[i] << 8 * i;
    for (int channel = 0; channel < 3; channel++) {
        const uint32_t full = (1U << layout->bits[channel]) - 1;
        const uint32_t value = (uint32_t)(word >> layout->shift[channel]) & full;
        rgb[channel] = format == PT_PIXEL_RGBA16F ? srgb_from_half(value)
                                                  : (uint8_t)((value * 255 + full / 2) / full);
    }
}

bool pt_pixels_convert(struct pt_record *record, struct pt_error *err)
{
    const struct pt_raw_pixels *raw = &record->as.raw_pixels;
    const size_t each = pt_pixel_bytes(raw->format), count = raw->bytes.count / each;
    uint8_t *rgb = NULL;
    const bool ok = (raw->bytes.count % each == 0 || PT_FAIL(err, "it sent a part of a pixel")) &&
                    ((rgb = malloc(3 * count + 1)) || PT_FAIL_MEMORY(err));
    for (size_t i = 0; ok && i < count; i++)
        convert(raw->format, raw->bytes.items + i * each, rgb + 3 * i);
    pt_record_free(record);
    if (ok)
        *record = *PT_RECORD(PIXELS, .pixels.rgb = {rgb, 3 * count, 3 * count + 1});
    return ok;
}
