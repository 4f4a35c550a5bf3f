/* The timeline of a system profile: its state, and the files that share it. */
#ifndef PT_TUI_SYSTEM_SYSTEM_H
#define PT_TUI_SYSTEM_SYSTEM_H
#include "report/system.h"
#include "tui/common/split.h"
#include "tui/common/tracks.h"
#include "tui/system/screens.h"

struct pt_system_row {
    const struct pt_indexed_track *track; /* of a heading, the first in its group */
    bool is_heading;
    size_t subtrack;
};

struct pt_system_screen {
    struct pt_view view;
    struct pt_ui *ui;
    struct pt_session *session;
    const struct pt_profile *profile;
    struct pt_track_index tracks;
    pt_strings warnings;
    struct pt_frame_figures frames, range_frames; /* of the main window */

    PT_VEC(struct pt_system_row) rows; /* has room for all, so a filter cannot fail */
    struct pt_line filter;
    int cursor;                            /* a row; never a heading */
    const struct pt_subtrack_event *event; /* `entry`; or NULL if none is selected */
    struct pt_subtrack_event entry;
    size_t place;          /* of that in the cursor's subtrack */
    struct pt_span anchor; /* where a range made with keys starts; NaN if none */

    struct pt_rect area;
    struct pt_split split;
    struct pt_axis axis;
};

/* ---- rows.c ---- */

/* Lists those that pass the filter. False when out of memory, which only the first call can be. */
bool pt_system_fill(struct pt_system_screen *system);
/* NULL if there are no rows. */
const struct pt_indexed_track *pt_system_track(const struct pt_system_screen *system);
/* NULL unless the row has events. */
const pt_subtrack *pt_system_subtrack(const struct pt_system_screen *system, int row);
/* Selects that row, or the nearest track in that direction, and the event at a place in its
 * subtrack, or PT_NO_EVENT. */
void pt_system_select(struct pt_system_screen *system, int row, int direction, size_t place);
/* To the next event of the row; with a filter, to the next of any row that matches it. */
void pt_system_step(struct pt_system_screen *system, int direction);
void pt_system_set_range(struct pt_system_screen *system, struct pt_span range);

/* ---- draw.c, details.c ---- */

void pt_system_draw(const struct pt_system_screen *system);
pt_page_writer pt_system_write_details, pt_system_write_device;
#endif
