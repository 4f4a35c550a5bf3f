#include "wire/formats.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

static bool is_word(const char *text, size_t length, const char *word)
{
    return length == strlen(word) && pt_starts_with(text, word);
}

static bool read_channels(const char *word, size_t length, struct pt_format_channels *out)
{
    for (const char *end = word + length; word < end;) {
        if (out->count == PT_MOST_CHANNELS || !strchr("RGBADSXE", *word) ||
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

bool pt_format_read_channels(const char *format, struct pt_format_channels *out)
{
    static const char *const types[][2] = {{"UNORM", ""},   {"SNORM", "SN"}, {"UINT", "UI"},
                                           {"SINT", "I"},   {"SFLOAT", "F"}, {"UFLOAT", "F"},
                                           {"SRGB", "sRGB"}};
    *out = (struct pt_format_channels){0};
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
    struct pt_format_channels of;
    if (!pt_format_read_channels(format, &of)) {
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
