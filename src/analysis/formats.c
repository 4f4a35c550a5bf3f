#include "analysis/formats.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

enum {
    MOST_CHANNELS = 8,
};

struct channels {
    size_t count;
    char letters[MOST_CHANNELS + 1];
    unsigned bits[MOST_CHANNELS];
    const char *type; /* a short ending for the numeric type */
};

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && pt_starts_with(text, word);
}

static bool read_channels(const char *word, size_t length, struct channels *out)
{
    for (const char *end = word + length; word < end;) {
        if (out->count == MOST_CHANNELS || !strchr("RGBADSXE", *word) ||
            !isdigit((unsigned char)word[1]))
            return false;
        char *rest;
        const unsigned long bits = strtoul(word + 1, &rest, 10);
        if (bits > 64)
            return false;
        out->letters[out->count] = *word;
        out->bits[out->count++] = (unsigned)bits;
        word = rest;
    }
    return true;
}

/* False for a format that is compressed, planar or unknown. */
static bool parse(const char *format, struct channels *out)
{
    static const char *const types[][2] = {{"UNORM", ""},   {"SNORM", "SN"}, {"UINT", "UI"},
                                           {"SINT", "I"},   {"SFLOAT", "F"}, {"UFLOAT", "F"},
                                           {"SRGB", "sRGB"}};
    *out = (struct channels){0};
    for (size_t length; *format; format += length + (format[length] == '_')) {
        length = strcspn(format, "_");
        size_t type = 0;
        while (type < PT_COUNT(types) && !is_word(format, length, types[type][0]))
            type++;
        if (type < PT_COUNT(types))
            out->type = types[type][1];
        else if (!pt_starts_with(format, "PACK") && !read_channels(format, length, out))
            return false;
    }
    return out->count && out->type;
}

struct pt_short_format pt_format_shorten(const char *format)
{
    struct pt_short_format out;
    struct channels of;
    if (!parse(format, &of)) {
        const size_t plain = strspn(format, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_x");
        snprintf(out.text, sizeof out.text, "%.*s", (int)PT_MIN(plain, 40), format);
        if (!*out.text)
            strcpy(out.text, "?");
        return out;
    }
    const bool is_depth = strpbrk(of.letters, "DS");
    size_t used = 0;
    for (size_t i = 0; i < of.count; i++) {
        if (of.letters[i] == 'X')
            continue;
        out.text[used++] = of.letters[i];
        if (is_depth || i + 1 == of.count || of.bits[i + 1] != of.bits[i])
            used += (size_t)snprintf(out.text + used, sizeof out.text - used, "%u", of.bits[i]);
    }
    snprintf(out.text + used, sizeof out.text - used, "%s", is_depth ? "" : of.type);
    return out;
}

/* Depth and stencil are attachments of their own, in one format. */
static double texel_bytes(const struct pt_attachment *attachment)
{
    struct channels of;
    if (!parse(attachment->format, &of))
        return NAN;
    const bool is_depth = strcmp(attachment->role, "depth") == 0;
    const bool is_stencil = strcmp(attachment->role, "stencil") == 0;
    unsigned bits = 0;
    for (size_t i = 0; i < of.count; i++)
        if (of.letters[i] == 'S' ? !is_depth : !is_stencil)
            bits += of.bits[i];
    return bits / 8.0;
}

struct pt_traffic pt_pass_traffic(const struct pt_work *pass)
{
    if (pass->kind != PT_WORK_RENDER || !pass->width)
        return (struct pt_traffic){NAN, NAN};
    const double pixels =
        (double)pass->width * pass->height * PT_MAX(PT_MAX(pass->depth, pass->views), 1);
    struct pt_traffic traffic = {0, 0};
    PT_EACH (one, &pass->attachments) {
        const double bytes = pixels * PT_MAX(one->samples, 1) * texel_bytes(one);
        if (strcmp(one->load, "load") == 0)
            traffic.loaded += bytes;
        if (strcmp(one->store, "store") == 0)
            traffic.stored += bytes;
    }
    return traffic;
}
