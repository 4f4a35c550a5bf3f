/* What every timeline has: a stretch of time in view, a ruler, scrollbars and a measured range. */
#ifndef PT_TUI_COMMON_AXIS_H
#define PT_TUI_COMMON_AXIS_H
#include "analysis/subtrack.h"
#include "tui/common/page.h"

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

static inline struct pt_span pt_axis_cell_span(const struct pt_axis *axis, int cell)
{
    return (struct pt_span){pt_axis_time_of(axis, cell), pt_axis_time_of(axis, cell + 1)};
}

/* From -1, for all that lies to the left, to the plot's width. */
static inline int pt_axis_cell_of(const struct pt_axis *axis, double time_ns)
{
    double cell = floor((time_ns - axis->shown.start_ns) / pt_axis_cell_ns(axis) + 1e-6);
    return (int)fmax(-1, fmin(cell, axis->plot.width));
}

/* The ruler, the scrollbars and the range. */
void pt_axis_draw(const struct pt_axis *axis);
#endif
