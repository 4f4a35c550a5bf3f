#include "model/text.h"

#include <stdbool.h>
#include <string.h>
#include <utf8proc.h>

static bool is_safe(utf8proc_int32_t code)
{
    const utf8proc_property_t *property = utf8proc_get_property(code);
    switch (property->bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
        return false;
    default:
        return property->category != UTF8PROC_CATEGORY_CC &&
               property->category != UTF8PROC_CATEGORY_ZL &&
               property->category != UTF8PROC_CATEGORY_ZP;
    }
}

static void clean(char *text, char line_feed)
{
    char *to = text;
    for (const char *from = text; *from;) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)from, -1, &code);
        if (size > 0 && is_safe(code)) {
            memmove(to, from, (size_t)size);
            to += size;
        } else if (*from == '\n') {
            *to++ = line_feed;
        } else {
            *to = *from == '\t' || *from == '\r' ? ' ' : '?';
            to++;
        }
        from += size > 0 ? size : 1;
    }
    *to = '\0';
}

void pt_text_clean(char *text)
{
    clean(text, ' ');
}

void pt_text_clean_lines(char *text)
{
    clean(text, '\n');
}

int pt_text_compare(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    while (*a && *b) {
        const size_t in_a = strspn(a, digits), in_b = strspn(b, digits);
        if (in_a && in_b && in_a != in_b)
            return in_a < in_b ? -1 : 1;
        const size_t length = in_a && in_b ? in_a : 1;
        const int order = memcmp(a, b, length);
        if (order)
            return order;
        a += length;
        b += length;
    }
    return strcmp(a, b);
}
