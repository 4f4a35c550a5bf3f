/* Draws a timeline's tracks: events as blocks, and counters as levels. The cost is by the cell, and
 * not by the event. The timeline's owner describes each row. */
#ifndef PT_TUI_COMMON_TRACKS_H
#define PT_TUI_COMMON_TRACKS_H
#include "tui/common/axis.h"

struct pt_track_row {
    struct pt_line name, value; /* left of the plot; the value may be empty */
    enum pt_style name_style;
    int indent;
    bool has_cursor;
    /* The plot shows at most one of these three. */
    struct pt_line note;
    const pt_subtrack *events;
    bool has_levels;

    bool has_selection;
    size_t selected; /* a place in `events` */
    enum pt_style level_style;
    double peak;   /* the level that fills the row; 0 for the highest in view */
    bool has_gaps; /* NaN means that nothing was sampled there, and not that it is unknown */
};

/* A row counts from the first of all. An event is the `index` that its subtrack holds. */
struct pt_tracks_ops {
    struct pt_track_row (*describe)(const void *context, int row);
    struct pt_line (*event_title)(const void *context, int row, uint32_t event);
    /* With `several`, the event is the first of several in one cell. */
    enum pt_style (*event_style)(const void *context, int row, uint32_t event, bool several);
    double (*level)(const void *context, int row, int cell);
};

/* The rows in view, with the axis around them. */
void pt_tracks_draw(const struct pt_axis *axis, const struct pt_tracks_ops *ops,
                    const void *context);
void pt_tracks_draw_title(const struct pt_axis *axis, enum pt_style style, const char *title);
/* The place of the event drawn in that column of the screen, or PT_NO_EVENT. */
size_t pt_tracks_event_at(const struct pt_axis *axis, const pt_subtrack *subtrack, int x);
#endif
