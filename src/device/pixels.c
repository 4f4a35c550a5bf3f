#include "device/pixels.h"

#include "base/srgb.h"
#include "wire/texels.h"

#include <math.h>

/* A window's floats are of linear light. What is brighter than white is clipped. */
static void convert(const struct pt_texel_format *format, const uint8_t *pixel, uint8_t rgb[3])
{
    for (uint32_t channel = 0; channel < 3; channel++) {
        const double given = pt_texel_value(format, pixel, channel);
        const double value = given > 0 ? PT_MIN(given, 1) : 0;
        rgb[channel] = format->numeric >= PT_NUMERIC_UFLOAT ? pt_srgb_from_linear(value)
                                                            : (uint8_t)lround(value * 255);
    }
}

bool pt_pixels_convert(struct pt_record *record, struct pt_error *err)
{
    const struct pt_raw_pixels *raw = &record->as.raw_pixels;
    struct pt_texel_format format = {.bytes = 1};
    const bool is_known = pt_texel_format_parse(raw->format, &format) && format.channels == 3;
    const size_t each = format.bytes, count = raw->bytes.count / each;
    uint8_t *rgb = NULL;
    const bool ok = (is_known || PT_FAIL(err, "it sent pixels in an unknown format")) &&
                    (raw->bytes.count % each == 0 || PT_FAIL(err, "it sent a part of a pixel")) &&
                    ((rgb = malloc(3 * count + 1)) || PT_FAIL_MEMORY(err));
    for (size_t i = 0; ok && i < count; i++)
        convert(&format, raw->bytes.items + i * each, rgb + 3 * i);
    pt_record_free(record);
    if (ok)
        *record = *PT_RECORD(PIXELS, .pixels.rgb = {rgb, 3 * count, 3 * count + 1});
    return ok;
}
