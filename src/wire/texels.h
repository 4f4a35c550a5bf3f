/* Where a texel's channels lie, as the name of its Vulkan format tells. */
#ifndef PT_WIRE_TEXELS_H
#define PT_WIRE_TEXELS_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum pt_numeric {
    PT_NUMERIC_UNORM, /* or sRGB */
    PT_NUMERIC_SNORM,
    PT_NUMERIC_UINT,
    PT_NUMERIC_SINT,
    PT_NUMERIC_UFLOAT,
    PT_NUMERIC_SFLOAT,
};

/* Counted from the lowest bit of the texel's first byte. */
struct pt_bit_field {
    uint32_t shift, bits;
};

struct pt_texel_format {
    uint32_t bytes;
    enum pt_numeric numeric;
    uint32_t channels;             /* 1 to 3. Alpha counts only where it is alone */
    struct pt_bit_field fields[3]; /* red, green and blue; or the only one */
    struct pt_bit_field exponent;  /* no bits, unless the channels share one */
    bool is_depth;
};

/* Takes a name without "VK_FORMAT_". False for a format of blocks, of planes or of two aspects. */
bool pt_texel_format_parse(const char *name, struct pt_texel_format *out);
/* Reads one channel of `count` texels: the values that a shader would get, but that sRGB stays
 * encoded. */
void pt_texels_read(const struct pt_texel_format *format, uint32_t channel, const uint8_t *texels,
                    size_t count, double *out);
/* Makes 8-bit RGB of texels that lie `step` bytes apart. A window's floats are of linear light.
 * What is brighter than white is clipped. */
void pt_texels_as_shown(const struct pt_texel_format *format, const uint8_t *texels, size_t step,
                        size_t count, uint8_t *rgb);

static inline double pt_texel_value(const struct pt_texel_format *format, const uint8_t *texel,
                                    uint32_t channel)
{
    double value;
    pt_texels_read(format, channel, texel, 1, &value);
    return value;
}
#endif
