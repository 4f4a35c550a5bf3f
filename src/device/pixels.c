#include "device/pixels.h"

#include "wire/texels.h"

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
    if (ok)
        pt_texels_as_shown(&format, raw->bytes.items, each, count, rgb);
    pt_record_free(record);
    if (ok)
        *record = *PT_RECORD(PIXELS, .pixels.rgb = {rgb, 3 * count, 3 * count + 1});
    return ok;
}
