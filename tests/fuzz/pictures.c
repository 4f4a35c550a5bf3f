/* What a picture is made from: texels in a named format, and an app's fragment shader. */
#include "agent/layer/measure/counting_shader.h"
#include "analysis/overdraw_map.h"
#include "report/picture_words.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

/* A format's name, a line end, and one row of texels. */
bool fuzz_texels(const uint8_t *data, size_t size)
{
    const uint8_t *end = size ? memchr(data, '\n', size) : NULL;
    char *name = end ? strndup((const char *)data, (size_t)(end - data)) : NULL;
    struct pt_texel_image image = {.about.rows = 1};
    const bool is_format = name && pt_texel_format_parse(name, &image.format);
    free(name);
    if (!is_format)
        return false;
    image.about.columns = (uint32_t)((size_t)(data + size - end - 1) / image.format.bytes);
    image.texels =
        (pt_bytes){(uint8_t *)end + 1, (size_t)image.about.columns * image.format.bytes, 0};
    struct pt_stage_picture picture = {.of = image.about};
    HOLDS(pt_stage_picture_make(&image, &picture) &&
          picture.rgb.count == (size_t)3 * image.about.columns);
    HOLDS(!(picture.low > picture.high));
    pt_say_picture_scale(&picture);
    struct pt_overdraw_map map = {3, .height = 2};
    struct pt_overdraw_figures figures = {0};
    HOLDS(!image.about.columns || (pt_overdraw_map_add(&map, &image) &&
                                   pt_overdraw_map_paint(&map, &picture.rgb, &figures)));
    HOLDS(figures.mean >= 0);
    free(map.counts);
    PT_VEC_FREE(&picture.rgb);
    return true;
}

bool fuzz_counting_shader(const uint8_t *data, size_t size)
{
    const size_t count = size / sizeof(uint32_t);
    uint32_t *words = malloc(count * sizeof *words + 1);
    pt_u32s changed = {0};
    HOLDS(words);
    if (count)
        memcpy(words, data, count * sizeof *words);
    const bool ok = pt_counting_shader(words, count, "main", &changed);
    size_t at = 5;
    while (ok && at < changed.count && changed.items[at] >> 16)
        at += changed.items[at] >> 16;
    HOLDS(!ok || (at == changed.count && changed.count > count));
    PT_VEC_FREE(&changed);
    free(words);
    return ok;
}
