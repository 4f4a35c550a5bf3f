/* The parts of every page. Markup is always a literal of ours; all other text is escaped, so that
 * it stays text in an element and in a quoted attribute. It must be clean (model/text.h). */
#ifndef PT_HTML_MARKUP_H
#define PT_HTML_MARKUP_H
#include "config/keys.h"
#include "report/wording.h"

#include <locale.h>
#include <stdio.h>

struct pt_html {
    FILE *out; /* write errors stay in it */
    bool out_of_memory;
    locale_t utf8; /* in use while it is written, so that no label is cut down to ASCII */
};

/* Writes the markup, with the next text in place of each '$'. */
#define PT_HTML(page, markup, ...) pt_html_fill(page, "" markup, (const char *const[]){__VA_ARGS__})
void pt_html_fill(struct pt_html *page, const char *markup, const char *const *texts);
void pt_html_put(struct pt_html *page, const char *markup);

/* Up to the heading. pt_html_end must follow. */
struct pt_html pt_html_begin(FILE *out, const char *kind, const char *title);
/* Lists the keys of that screen which a page has too; 0 for a page with no timeline. */
bool pt_html_end(struct pt_html *page, enum pt_key_scope scope, struct pt_error *err);

/* Its lines go inside a <dl>. It skips an empty text. */
struct pt_line_sink pt_html_facts(struct pt_html *page);
void pt_html_fact(void *page, const char *name, const char *text);
void pt_html_warning(void *page, const char *name, const char *text);
void pt_html_warnings(struct pt_html *page, const pt_strings *warnings);
void pt_html_figure(struct pt_html *page, struct pt_figure figure);
/* A bar that fills that share, 0 to 1, of its place. */
void pt_html_meter(struct pt_html *page, double share, const char *style);
void pt_html_image(struct pt_html *page, const pt_bytes *rgb, uint32_t width, uint32_t height,
                   const char *description);
void pt_html_picture(struct pt_html *page, const pt_bytes *rgb, uint32_t width, uint32_t height,
                     const char *caption);
#endif
