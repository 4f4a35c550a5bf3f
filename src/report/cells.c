#include "report/cells.h"

#include "base/text.h"

#include <langinfo.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

bool pt_cells_unicode(void)
{
    return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

struct pt_character pt_cells_next(const char *text, bool ascii)
{
    if (*text >= ' ' && *text <= '~')
        return (struct pt_character){(unsigned char)*text, 1, 1};
    utf8proc_int32_t code;
    utf8proc_ssize_t bytes = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    if (bytes <= 0)
        return (struct pt_character){L'?', 1, 1};
    if (ascii && code == L'×')
        return (struct pt_character){L'x', 1, (size_t)bytes};
    int cells = ascii ? -1 : wcwidth(code);
    return cells < 0 ? (struct pt_character){L'?', 1, (size_t)bytes}
                     : (struct pt_character){code, cells, (size_t)bytes};
}

int pt_cells_width(const char *text, bool ascii)
{
    int cells = 0;
    while (*text) {
        struct pt_character next = pt_cells_next(text, ascii);
        cells += next.cells;
        text += next.bytes;
    }
    return cells;
}

size_t pt_cells_fit(const char *text, int cells, bool ascii)
{
    size_t bytes = 0;
    while (text[bytes]) {
        struct pt_character next = pt_cells_next(text + bytes, ascii);
        cells -= next.cells;
        if (cells < 0)
            break;
        bytes += next.bytes;
    }
    return bytes;
}

size_t pt_cells_wrap(const char *text, int cells, bool ascii, const char **rest)
{
    size_t bytes = pt_cells_fit(text, cells < 2 ? 2 : cells, ascii);
    const char *gap = memchr(text, '\n', bytes + 1);
    for (size_t at = bytes; !gap && text[bytes] && at > 0; at--)
        gap = text[at] == ' ' ? text + at : NULL;
    *rest = gap ? gap + 1 : text + bytes;
    return gap ? (size_t)(gap - text) : bytes;
}

static void add_shown(struct pt_line *line, const char *text, const char *end, bool ascii)
{
    size_t used = strlen(line->text);
    while (text < end && used + 4 < sizeof line->text) {
        struct pt_character next = pt_cells_next(text, ascii);
        used += (size_t)utf8proc_encode_char(next.code, (utf8proc_uint8_t *)line->text + used);
        text += next.bytes;
    }
    line->text[used] = '\0';
}

struct pt_line pt_cells_shorten(const char *text, int cells, bool ascii)
{
    struct pt_line line;
    line.text[0] = '\0';
    int width = pt_cells_width(text, ascii);
    if (width <= cells || cells < 4) {
        add_shown(&line, text, text + pt_cells_fit(text, cells, ascii), ascii);
        return line;
    }
    int tail_cells = cells < 15 ? 0 : cells / 4;
    const char *tail = text + pt_cells_fit(text, width - tail_cells, ascii);
    int head_cells = cells - pt_cells_width(tail, ascii) - (ascii ? 2 : 1);
    add_shown(&line, text, text + pt_cells_fit(text, head_cells, ascii), ascii);
    pt_line_add(&line, "%s", ascii ? ".." : "…");
    add_shown(&line, tail, tail + strlen(tail), ascii);
    return line;
}

struct pt_line pt_cells_typed(const char *text)
{
    struct pt_line line;
    size_t used = 0;
    for (; *text && used + 1 < sizeof line.text; text++) {
        const bool is_times = pt_starts_with(text, "×");
        line.text[used++] = (char)(is_times ? 'x' : *text);
        text += is_times;
    }
    line.text[used] = '\0';
    return line;
}

bool pt_cells_have(const char *text, const char *typed)
{
    return strcasestr(text, typed) || strcasestr(pt_cells_typed(text).text, typed);
}

struct pt_line pt_line_of(const char *format, ...)
{
    struct pt_line line;
    va_list args;
    va_start(args, format);
    vsnprintf(line.text, sizeof line.text, format, args);
    va_end(args);
    return line;
}

void pt_line_add(struct pt_line *line, const char *format, ...)
{
    size_t used = strlen(line->text);
    va_list args;
    va_start(args, format);
    vsnprintf(line->text + used, sizeof line->text - used, format, args);
    va_end(args);
}

struct pt_line pt_cells_take_line(const char **text, int cells, bool ascii)
{
    const char *line = *text;
    const size_t bytes = pt_cells_wrap(line, cells, ascii, text);
    return pt_cells_shorten(pt_line_of("%.*s", (int)bytes, line).text, INT16_MAX, ascii);
}
