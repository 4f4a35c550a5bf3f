/* What every timeline has: a stretch of time in view, a ruler, scrollbars, a measured range, and
 * events as blocks. Its owner says what the rows are. */
#ifndef PT_TUI_AXIS_H
#define PT_TUI_AXIS_H
#include "analysis/subtrack.h"
#include "tui/page.h"

#include <math.h>

struct pt_axis {
    struct pt_rect area, plot; /* the plot lacks the ruler, the names and the scrollbars */
    double end_ns;             /* of all that there is, from 0 */
    int rows, top;
    struct pt_span shown;
    bool zoomed;          /* else `shown` follows the end */
    struct pt_span range; /* the measured one; NaN if none */
};

/* Set `end_ns` and `rows` first. `names` is the width left of the plot. */
void pt_axis_arrange(struct pt_axis *axis, struct pt_rect area, int names);
/* Scrolls to an event, unless some of it is in view. */
void pt_axis_reveal(struct pt_axis *axis, struct pt_span span, int row);
/* Pans and zooms; false for any other action. The selection may be NaN. */
bool pt_axis_act(struct pt_axis *axis, enum pt_key_action action, struct pt_span selection);

enum pt_axis_change {
    PT_AXIS_MOVED,
    PT_AXIS_MEASURED, /* the range was set or cleared, on the ruler */
    PT_AXIS_CLICKED,
};

enum pt_axis_change pt_axis_point(struct pt_axis *axis, const struct pt_pointer *pointer);

/* The time that one column of the plot covers. */
static inline double pt_axis_cell_ns(const struct pt_axis *axis)
{
    return (axis->shown.end_ns - axis->shown.start_ns) / axis->plot.width;
}

static inline double pt_axis_time_of(const struct pt_axis *axis, int cell)
{
    return axis->shown.start_ns + cell * pt_axis_cell_ns(axis);
}

/* ---- axis_draw.c ---- */

void pt_axis_draw_title(const struct pt_axis *axis, bool focused);
/* The ruler, the scrollbars and the range. */
void pt_axis_draw(const struct pt_axis *axis);
/* The sign for a share of a row's height; "?" for NaN. */
const char *pt_level_sign(double share);

/* A run of cells that shows one event, or a single cell that shows several. */
struct pt_event_block {
    int x, width;
    size_t entry; /* the first, in its subtrack */
    bool narrow, several, marked;
};

struct pt_block_iterator {
    const struct pt_axis *axis;
    const pt_subtrack *subtrack;
    size_t next;
    int x; /* the first free cell */
};

/* False if it is out of view. */
bool pt_block_of(const struct pt_axis *axis, struct pt_span span, struct pt_event_block *block);
/* Gives a subtrack's blocks in view, at a cost by the cell and not by the event. */
struct pt_block_iterator pt_blocks_start(const struct pt_axis *axis, const pt_subtrack *subtrack);
bool pt_blocks_next(struct pt_block_iterator *walk, struct pt_event_block *block);
/* The place of the entry drawn in that column of the screen, or PT_NO_EVENT. */
size_t pt_axis_event_at(const struct pt_axis *axis, const pt_subtrack *subtrack, int x);
void pt_block_draw(struct pt_rect row, struct pt_event_block block, enum pt_style style,
                   const char *title);
#endif
