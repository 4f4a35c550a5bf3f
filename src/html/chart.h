/* The data of a timeline, which timeline.js shows: rows of marks along one axis. The script words
 * no figure, so each mark brings its own text. */
#ifndef PT_HTML_CHART_H
#define PT_HTML_CHART_H
#include "html/markup.h"

struct pt_chart {
    struct pt_html *page;
    size_t rows, marks; /* so far; the marks of the last row */
};

enum pt_chart_row_kind {
    PT_CHART_HEADING,
    PT_CHART_EVENTS, /* a mark's value is the share of its span in which something runs */
    PT_CHART_LEVELS, /* its mean and its peak, as shares of the row's height */
    PT_CHART_BARS,   /* its GPU time, and then its parts from the bottom, in nanoseconds */
};

struct pt_chart_row {
    enum pt_chart_row_kind kind;
    const char *name;
    const char *budget; /* of bars, in words; or NULL */
    double budget_ns;   /* of bars; or 0 */
    const char *styles; /* colours of page.css, with spaces between: one, or one for each part */
};

/* The marks of a row may come in any order. */
struct pt_chart_mark {
    struct pt_span span;
    const char *label, *note;
    const char *target; /* the id of the table's row that it stands for; or NULL */
    bool alarms;        /* it drifts, or is over the budget */
    double values[1 + PT_MAX_PARTS];
    size_t value_count;
};

/* The axis counts nanoseconds, or else frames. */
struct pt_chart pt_chart_begin(struct pt_html *page, struct pt_span axis, bool counts_frames);
void pt_chart_add_row(struct pt_chart *chart, struct pt_chart_row row);
void pt_chart_add_mark(struct pt_chart *chart, const struct pt_chart_mark *mark);
void pt_chart_end(struct pt_chart *chart);
#endif
