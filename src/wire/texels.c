#include "wire/texels.h"

#include "base/endian.h"
#include "base/srgb.h"
#include "base/text.h"
#include "base/vec.h"

#include <math.h>
#include <string.h>

static const char letters[] = "RGBADSEX";

enum {
    RED,
    ALPHA = 3,
    DEPTH,
    STENCIL,
    EXPONENT,
    LETTERS = sizeof letters - 1,
    MOST_BITS = 256,
};

/* Reads a run such as "R8G8B8A8_", in the order of the name. Returns the rest, or NULL. */
static const char *read_fields(const char *name, struct pt_bit_field fields[LETTERS],
                               uint32_t *total_bits)
{
    while (*name && strchr(letters, *name) && name[1] >= '1' && name[1] <= '9') {
        struct pt_bit_field *field = &fields[strchr(letters, *name) - letters];
        char *rest;
        const unsigned long bits = strtoul(name + 1, &rest, 10);
        if (field->bits || bits > 64 || *total_bits + bits > MOST_BITS)
            return NULL;
        *field = (struct pt_bit_field){*total_bits, (uint32_t)bits};
        *total_bits += field->bits;
        name = rest + (*rest == '_');
    }
    return name;
}

/* Returns the rest, or NULL. */
static const char *read_numeric(const char *name, enum pt_numeric *out)
{
    static const struct {
        const char *word;
        enum pt_numeric numeric;
    } words[] = {
        {"UNORM", PT_NUMERIC_UNORM},  {"SRGB", PT_NUMERIC_UNORM},    {"SNORM", PT_NUMERIC_SNORM},
        {"UINT", PT_NUMERIC_UINT},    {"USCALED", PT_NUMERIC_UINT},  {"SINT", PT_NUMERIC_SINT},
        {"SSCALED", PT_NUMERIC_SINT}, {"UFLOAT", PT_NUMERIC_UFLOAT}, {"SFLOAT", PT_NUMERIC_SFLOAT}};
    for (size_t i = 0; i < PT_COUNT(words); i++) {
        if (pt_starts_with(name, words[i].word)) {
            *out = words[i].numeric;
            return name + strlen(words[i].word);
        }
    }
    return NULL;
}

static bool has_usable_width(const struct pt_texel_format *format, uint32_t bits)
{
    if (format->numeric == PT_NUMERIC_SFLOAT)
        return bits == 16 || bits == 32 || bits == 64;
    if (format->numeric == PT_NUMERIC_UFLOAT)
        return bits >= 9 && bits <= 11 && (!format->exponent.bits || format->exponent.bits == 5);
    return bits >= 2;
}

bool pt_texel_format_parse(const char *name, struct pt_texel_format *out)
{
    struct pt_bit_field fields[LETTERS] = {{0}};
    struct pt_texel_format format = {0};
    uint32_t total_bits = 0;
    const char *rest = read_fields(name, fields, &total_bits);
    rest = rest ? read_numeric(rest, &format.numeric) : NULL;
    const bool is_packed = rest && pt_starts_with(rest, "_PACK");
    /* A digit after the numeric format tells of planes, of several words, or of a stencil. */
    if (!rest || total_bits % 8 || (!is_packed && strpbrk(rest, "0123456789")))
        return false;
    /* The name of a packed format begins with its highest bits. */
    for (size_t i = 0; is_packed && i < LETTERS; i++)
        fields[i].shift = total_bits - fields[i].shift - fields[i].bits;
    for (size_t i = RED; i <= STENCIL; i++)
        if (fields[i].bits && (i < ALPHA || format.channels == 0))
            format.fields[format.channels++] = fields[i];
    format.bytes = total_bits / 8;
    format.exponent = fields[EXPONENT];
    format.is_depth = fields[DEPTH].bits;
    for (uint32_t i = 0; i < format.channels; i++)
        if (!has_usable_width(&format, format.fields[i].bits))
            return false;
    if (format.channels)
        *out = format;
    return format.channels;
}

static uint64_t bits_of(const uint8_t *texel, struct pt_bit_field field)
{
    uint64_t value = (uint64_t)texel[field.shift / 8] >> field.shift % 8;
    for (uint32_t have = 8 - field.shift % 8; have < field.bits; have += 8)
        value |= (uint64_t)texel[(field.shift + have) / 8] << have;
    return value & UINT64_MAX >> (64 - field.bits);
}

/* Half floats and the narrower ones all have five bits of exponent. */
static inline double small_float(uint64_t bits, uint32_t fraction_bits)
{
    const uint64_t one = UINT64_C(1) << fraction_bits;
    const uint64_t exponent = bits >> fraction_bits & 31, fraction = bits & (one - 1);
    if (exponent == 31)
        return fraction ? NAN : INFINITY;
    const uint64_t whole = exponent ? (one + fraction) << (exponent - 1) : fraction;
    return (double)whole / (double)(one << 14);
}

static inline double signed_float(uint64_t bits, uint32_t width)
{
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    if (width == 16)
        return bits >> 15 ? -small_float(bits, 10) : small_float(bits, 10);
    return width == 32 ? narrow.value : wide.value;
}

static double value_of(const struct pt_texel_format *format, const uint8_t *texel,
                       struct pt_bit_field field)
{
    const uint64_t bits = bits_of(texel, field), full = UINT64_MAX >> (64 - field.bits);
    const double as_signed = bits > full / 2 ? -(double)(full - bits) - 1 : (double)bits;
    switch (format->numeric) {
    case PT_NUMERIC_UNORM:
        return (double)bits / (double)full;
    case PT_NUMERIC_SNORM:
        return PT_MAX(as_signed / (double)(full >> 1), -1);
    case PT_NUMERIC_UINT:
        return (double)bits;
    case PT_NUMERIC_SINT:
        return as_signed;
    case PT_NUMERIC_UFLOAT:
        return format->exponent.bits
                   ? (double)(bits << bits_of(texel, format->exponent)) / (1 << 24)
                   : small_float(bits, field.bits - 5);
    default:
        return signed_float(bits, field.bits);
    }
}

/* A picture has millions of texels, so the common formats have loops of their own. In those, a
 * channel lies inside one of the texel's 32-bit words, or is all of a 16-bit texel. */
void pt_texels_read(const struct pt_texel_format *format, uint32_t channel, const uint8_t *texels,
                    size_t count, double *out)
{
    const struct pt_bit_field field = format->fields[channel];
    const size_t step = format->bytes;
    const uint32_t shift = field.shift % 32;
    const bool is_in_word = step % 4 == 0 && shift + field.bits <= 32;
    const uint32_t full = is_in_word ? UINT32_MAX >> (32 - field.bits) : 0;
    const uint8_t *word = texels + (size_t)field.shift / 32 * 4;
    if (is_in_word && format->numeric == PT_NUMERIC_UNORM) {
        for (size_t i = 0; i < count; i++)
            out[i] = (pt_get_u32(word + i * step) >> shift & full) / (double)full;
    } else if (is_in_word && format->numeric == PT_NUMERIC_SFLOAT) {
        for (size_t i = 0; i < count; i++)
            out[i] = signed_float(pt_get_u32(word + i * step) >> shift & full, field.bits);
    } else if (step == 2 && field.bits == 16 && format->numeric == PT_NUMERIC_UNORM) {
        for (size_t i = 0; i < count; i++)
            out[i] = (texels[2 * i] | texels[2 * i + 1] << 8) / (double)UINT16_MAX;
    } else {
        for (size_t i = 0; i < count; i++)
            out[i] = value_of(format, texels + i * step, field);
    }
}

void pt_texels_as_shown(const struct pt_texel_format *format, const uint8_t *texels, size_t step,
                        size_t count, uint8_t *rgb)
{
    for (uint32_t channel = 0; channel < 3; channel++) {
        const struct pt_bit_field field = format->fields[channel];
        /* Most windows have this, and the layer converts on the app's thread. */
        if (format->numeric == PT_NUMERIC_UNORM && field.bits == 8 && field.shift % 8 == 0) {
            for (size_t i = 0; i < count; i++)
                rgb[3 * i + channel] = texels[i * step + field.shift / 8];
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            const double given = pt_texel_value(format, texels + i * step, channel);
            const double value = given > 0 ? PT_MIN(given, 1) : 0;
            rgb[3 * i + channel] = format->numeric >= PT_NUMERIC_UFLOAT
                                       ? pt_srgb_from_linear(value)
                                       : (uint8_t)(((unsigned)(value * 510) + 1) / 2);
        }
    }
}
