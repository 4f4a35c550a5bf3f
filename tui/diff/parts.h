/* What the files of the comparison's screen share. */
#ifndef PT_TUI_DIFF_PARTS_H
#define PT_TUI_DIFF_PARTS_H
#include "report/diff.h"
#include "tui/frame/frame.h"

enum pt_diff_order {
    PT_DIFF_BY_CHANGE,
    PT_DIFF_BY_PLACE,
    PT_DIFF_BY_NAME,
    PT_DIFF_ORDERS,
};

struct pt_changes {
    PT_VEC(const struct pt_difference *) rows; /* has room for all; Total and Active come first */
    enum pt_diff_order order;
    bool reversed;
    struct pt_line filter;
    int cursor, top;
    struct pt_rect area;
};

struct pt_diff_view {
    struct pt_view view;
    struct pt_ui *ui;
    const struct pt_comparison *comparison;
    struct pt_frame frames[PT_SIDES]; /* for their timelines */
    enum pt_panel focus;
    bool maximised;
    int timeline_rows; /* of each; 0 for the usual */
    struct pt_rect head, rule;
    struct pt_changes changes;
    struct pt_pager details;
};

static inline const struct pt_difference *pt_diff_selection(const struct pt_diff_view *view)
{
    return view->changes.rows.items[view->changes.cursor];
}

/* ---- changes.c ---- */

/* Filters and sorts the rows anew, and keeps the selection if it is among them. */
void pt_changes_fill(struct pt_diff_view *view);
/* Moves the cursor, and selects that stage in both timelines. */
void pt_changes_select(struct pt_diff_view *view, int row);
/* Selects the row of what is selected in that side's timeline. */
void pt_changes_follow(struct pt_diff_view *view, enum pt_side side);
void pt_changes_draw(const struct pt_diff_view *view);
bool pt_changes_act(struct pt_diff_view *view, enum pt_action action);
void pt_changes_point(struct pt_diff_view *view, const struct pt_pointer *pointer);
enum pt_style pt_judgement_style(enum pt_judgement judgement);

/* ---- pages.c; the context is the view ---- */

void pt_diff_write_details(struct pt_page *page, const void *context);
void pt_diff_write_notes(struct pt_page *page, const void *context);
#endif
