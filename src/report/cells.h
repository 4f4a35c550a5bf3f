/* UTF-8 text, measured in the cells of a terminal. With `ascii`, every other character is a '?',
 * but for '×', which is an 'x'. */
#ifndef PT_REPORT_CELLS_H
#define PT_REPORT_CELLS_H
#include <stdbool.h>
#include <stddef.h>
#include <wchar.h>

struct pt_character {
    wchar_t code; /* '?' for one that cannot be shown */
    int cells;    /* 0 to 2 */
    size_t bytes; /* in the text; at least 1 */
};

/* Whether the locale's LC_CTYPE is UTF-8. */
bool pt_cells_unicode(void);
/* The first character of a text that is not empty. */
struct pt_character pt_cells_next(const char *text, bool ascii);
int pt_cells_width(const char *text, bool ascii);
/* How many bytes of the text fit. */
size_t pt_cells_fit(const char *text, int cells, bool ascii);
/* How many bytes make the first line, broken at a space if possible. Sets *rest to the next. */
size_t pt_cells_wrap(const char *text, int cells, bool ascii, const char **rest);

struct pt_line {
    char text[1024];
};

/* The text as it can be shown in so many cells. One that is too long loses its middle, because
 * the names of stages often differ only at their ends. */
struct pt_line pt_cells_shorten(const char *text, int cells, bool ascii);
/* The first line by pt_cells_wrap, as it can be shown. Moves *text on to the next. */
struct pt_line pt_cells_take_line(const char **text, int cells, bool ascii);
/* The text as a user would type it: with an 'x' for each '×'. */
struct pt_line pt_cells_typed(const char *text);
/* Whether the text has that part, in either spelling and any letter case. */
bool pt_cells_have(const char *text, const char *typed);
/* Formats a line, and cuts what does not fit. */
struct pt_line pt_line_of(const char *format, ...) __attribute__((format(printf, 1, 2)));
void pt_line_add(struct pt_line *line, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
#endif
