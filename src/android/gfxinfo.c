#include "android/gfxinfo.h"

#include "android/framestats.h"
#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>
#include <string.h>

#define DIGITS "0123456789"
#define VIEW_ROOT "android.view.ViewRootImpl"
#define PROCESS "** Graphics info for pid "
#define FAILURE "Failure while dumping the app"
#define NO_PROCESS "No process found for"
#define MARKER "---PROFILEDATA---"

enum {
    LONGEST_NAME = 400,
    SNIFFED_BYTES = 65536,
};

struct parser {
    struct pt_gfx_dump *dump;
    enum {
        IN_PROCESS,
        IN_WINDOW,
        IN_HIERARCHY, /* which names the windows again */
    } place;
    bool in_table;
    struct pt_framestats_layout layout;
    size_t rows;
};

/* As UTF-8 with no NUL inside. PowerShell saves UTF-16, with its mark. NULL, with errno set, on
 * failure; a last character that is cut off is none. */
static char *decode(const uint8_t *data, size_t size)
{
    size_t room = size + size / 2;
    char *text = malloc(room + 1), *to = text, *from = (char *)data;
    if (text && size >= 2 &&
        (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0)) {
        iconv_t decoder = iconv_open("UTF-8", "UTF-16");
        const bool ok = iconv(decoder, &from, &size, &to, &room) != (size_t)-1 || errno == EINVAL;
        iconv_close(decoder);
        if (!ok) {
            free(text);
            return NULL;
        }
    } else if (text && size) {
        to = (char *)memcpy(text, data, size) + size;
    }
    for (char *at = text; text && at <= to; at++)
        *at = (char)(at == to ? '\0' : *at ? *at : '?');
    return text;
}

/* What follows the prefix, or NULL. */
static const char *after(const char *line, const char *prefix)
{
    return pt_starts_with(line, prefix) ? line + strlen(prefix) : NULL;
}

/* Cuts the next line that is not blank out of *rest, without blanks at its ends. NULL at the end.
 */
static char *next_line(char **rest)
{
    char *line = *rest + strspn(*rest, " \t\r\n");
    while (after(line, "\xef\xbb\xbf"))
        line += 3 + strspn(line + 3, " \t\r\n");
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0');
    while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    return *line ? line : NULL;
}

/* -1 unless it is digits, up to a space or the end. */
static int64_t read_count(const char *text)
{
    text += strspn(text, " \t");
    const size_t digits = strspn(text, DIGITS);
    return digits && digits < 19 && (!text[digits] || text[digits] == ' ') ? strtoll(text, NULL, 10)
                                                                           : -1;
}

/* 3 or 4 for the heading of the classic table, and else 0. */
static size_t table_columns(const char *line)
{
    static const char *const words[] = {"Draw", "Prepare", "Process", "Execute"};
    size_t count = 0;
    for (size_t i = 0; i < PT_COUNT(words); i++) {
        const char *rest = after(line, words[i]);
        if (!rest && i != 1)
            return 0;
        count += rest != NULL;
        line = rest ? rest + strspn(rest, " \t") : line;
    }
    return *line ? 0 : count;
}

/* Android 4 prints these in the phone's language, so the point may be a comma. */
static bool read_milliseconds(const char **text, uint64_t *out_ns)
{
    const char *at = *text;
    const size_t digits = strspn(at, DIGITS);
    if (!digits || digits > 6 || (at[digits] != '.' && at[digits] != ',') ||
        strspn(at + digits + 1, DIGITS) < 2)
        return false;
    *out_ns = strtoull(at, NULL, 10) * 1000000;
    at += digits + 1;
    for (uint64_t unit_ns = 100000; isdigit((unsigned char)*at); unit_ns /= 10)
        *out_ns += unit_ns * (uint64_t)(*at++ - '0');
    *text = at + strspn(at, " \t");
    return !*at || *text > at;
}

static struct pt_gfx_row table_row(const char *line, size_t columns)
{
    struct pt_gfx_row row = {.sound = true, .gpu_ns = PT_GFX_NO_TIME};
    for (size_t i = 0; row.sound && i < columns; i++)
        row.sound = read_milliseconds(&line, &row.parts_ns[i]);
    row.sound &= !*line;
    return row;
}

static bool has_room(size_t sections, struct pt_error *err)
{
    return sections < PT_GFX_MAX_SECTIONS ||
           PT_FAIL(err, "it lists processes or windows more than %d times; split it",
                   PT_GFX_MAX_SECTIONS);
}

static bool begin_process(struct parser *parser, const char *rest, struct pt_error *err)
{
    const int64_t pid = read_count(rest);
    const char *name = rest + strcspn(rest, "[");
    name += *name == '[';
    *parser = (struct parser){parser->dump, IN_PROCESS, .rows = parser->rows};
    if (!has_room(parser->dump->processes.count, err))
        return false;
    const struct pt_gfx_process process = {pid > 0 && pid <= INT32_MAX ? (uint32_t)pid : 0,
                                           strndup(name, PT_MIN(strcspn(name, "]"), LONGEST_NAME)),
                                           {-1, -1}};
    if (process.name && PT_APPEND(&parser->dump->processes, process))
        return true;
    free(process.name);
    return PT_FAIL_MEMORY(err);
}

static bool begin_window(struct parser *parser, const char *line, struct pt_error *err)
{
    struct pt_gfx_dump *dump = parser->dump;
    const char *visibility = strstr(line, " (visibility=");
    const size_t length = visibility ? (size_t)(visibility - line) : strlen(line);
    const size_t cut = length - PT_MIN(length, LONGEST_NAME); /* its end tells it from others */
    parser->place = IN_WINDOW;
    if (!has_room(dump->windows.count, err))
        return false;
    const struct pt_gfx_window window = {
        .pid = dump->processes.count ? PT_LAST(&dump->processes)->pid : 0,
        .title = strndup(line + cut, length - cut),
        .hidden = visibility && !after(visibility, " (visibility=0"),
        .totals = {-1, -1}};
    if (window.title && PT_APPEND(&dump->windows, window))
        return true;
    free(window.title);
    return PT_FAIL_MEMORY(err);
}

/* Rows may have been saved without the lines above them. */
static bool begin_rows(struct parser *parser, bool of_table, struct pt_error *err)
{
    const struct pt_gfx_window *window =
        parser->place == IN_WINDOW ? PT_LAST(&parser->dump->windows) : NULL;
    parser->in_table = of_table;
    return (window && !(of_table ? window->table_columns : window->stats.count)) ||
           begin_window(parser, window ? window->title : "", err);
}

/* A log of rows alone has no line between one dump and the next. */
static bool repeats(const pt_gfx_rows *rows, const struct pt_gfx_row *row)
{
    for (size_t back = 1; row->sound && back <= PT_MIN(rows->count, PT_GFX_RING); back++) {
        const struct pt_gfx_row *earlier = &rows->items[rows->count - back];
        if (earlier->sound && earlier->sync_ns <= row->sync_ns)
            return earlier->sync_ns == row->sync_ns && earlier->vsync_ns == row->vsync_ns;
    }
    return false;
}

static bool add_row(struct parser *parser, const char *line, struct pt_error *err)
{
    struct pt_gfx_window *window = PT_LAST(&parser->dump->windows);
    const struct pt_gfx_row row = parser->in_table ? table_row(line, window->table_columns)
                                                   : pt_framestats_row(line, &parser->layout);
    if (++parser->rows > PT_GFX_MAX_ROWS)
        return PT_FAIL(err, "it has more than %d rows; split it", PT_GFX_MAX_ROWS);
    return (row.flags & PT_FRAMESTATS_SKIPPED) ||
           (!parser->in_table && repeats(&window->stats, &row)) ||
           PT_APPEND(parser->in_table ? &window->table : &window->stats, row) ||
           PT_FAIL_MEMORY(err);
}

static void read_totals(const struct parser *parser, const char *line)
{
    struct pt_gfx_dump *dump = parser->dump;
    struct pt_gfx_totals *totals = parser->place == IN_WINDOW ? &PT_LAST(&dump->windows)->totals
                                   : parser->place == IN_PROCESS && dump->processes.count
                                       ? &PT_LAST(&dump->processes)->totals
                                       : NULL;
    const char *frames = after(line, "Total frames rendered:"),
               *janky = after(line, "Janky frames:");
    if (totals && frames && totals->frames < 0)
        totals->frames = read_count(frames);
    if (totals && janky && totals->janky < 0)
        totals->janky = read_count(janky);
}

static bool read_words(struct parser *parser, const char *line, struct pt_error *err)
{
    const size_t columns = table_columns(line);
    parser->in_table = false;
    parser->dump->failed |= after(line, FAILURE) != NULL;
    parser->dump->no_process |= after(line, NO_PROCESS) != NULL;
    if (after(line, PROCESS))
        return begin_process(parser, after(line, PROCESS), err);
    if (pt_framestats_header(line, &parser->layout))
        return begin_rows(parser, false, err);
    if (columns) {
        if (!begin_rows(parser, true, err))
            return false;
        PT_LAST(&parser->dump->windows)->table_columns = columns;
        return true;
    }
    /* "Window:" mostly follows the line with the view's root, and then adds nothing. */
    const char *other =
        parser->place == IN_PROCESS ||
                (parser->place == IN_WINDOW && PT_LAST(&parser->dump->windows)->stats.count)
            ? after(line, "Window: ")
            : NULL;
    const bool names_window = other || (strstr(line, VIEW_ROOT) && parser->place != IN_HIERARCHY);
    if (after(line, "View hierarchy"))
        parser->place = IN_HIERARCHY;
    else if (after(line, "Profile data in ms") && parser->place == IN_HIERARCHY)
        parser->place = IN_PROCESS;
    if (names_window || after(line, MARKER) || parser->place != IN_WINDOW)
        parser->layout.count = 0;
    read_totals(parser, line);
    return !names_window || begin_window(parser, other ? other : line, err);
}

static bool read_line(struct parser *parser, const char *line, struct pt_error *err)
{
    if (!isdigit((unsigned char)line[*line == '"' || *line == '-']) || strstr(line, VIEW_ROOT))
        return read_words(parser, line, err);
    if (parser->in_table || parser->layout.count)
        return add_row(parser, line, err);
    if (!pt_framestats_guess(line, &parser->layout))
        return true;
    parser->dump->guessed_columns = true;
    return begin_rows(parser, false, err) && add_row(parser, line, err);
}

bool pt_gfx_parse(const uint8_t *data, size_t size, struct pt_gfx_dump *dump, struct pt_error *err)
{
    *dump = (struct pt_gfx_dump){0};
    if (size > PT_GFX_MAX_BYTES)
        return PT_FAIL(err, "a gfxinfo dump can have at most %zu MiB; split it",
                       PT_GFX_MAX_BYTES >> 20);
    struct parser parser = {.dump = dump};
    char *text = decode(data, size), *rest = text;
    bool ok = text || PT_FAIL_ERRNO(err, "cannot decode its text");
    for (const char *line; ok && (line = next_line(&rest));)
        ok = read_line(&parser, line, err);
    free(text);
    return ok;
}

bool pt_gfx_recognise(const uint8_t *data, size_t size)
{
    static const char *const signs[] = {"Applications Graphics Acceleration Info",
                                        PROCESS,
                                        MARKER,
                                        "Profile data in ms",
                                        FAILURE,
                                        NO_PROCESS};
    struct pt_framestats_layout layout;
    char *text = decode(data, PT_MIN(size, SNIFFED_BYTES)), *rest = text;
    bool found = false;
    /* A trace can quote a dump, but never begins as text. */
    for (const char *line;
         text && !found && (line = next_line(&rest)) && !strpbrk(line, "\1\2\3\4");) {
        for (size_t i = 0; i < PT_COUNT(signs); i++)
            found |= after(line, signs[i]) != NULL;
        found |= table_columns(line) || pt_framestats_header(line, &layout) ||
                 pt_framestats_guess(line, &layout);
    }
    free(text);
    return found;
}

void pt_gfx_free(struct pt_gfx_dump *dump)
{
    PT_EACH (process, &dump->processes)
        free(process->name);
    PT_EACH (window, &dump->windows) {
        free(window->title);
        PT_VEC_FREE(&window->stats);
        PT_VEC_FREE(&window->table);
    }
    PT_VEC_FREE(&dump->processes);
    PT_VEC_FREE(&dump->windows);
}
