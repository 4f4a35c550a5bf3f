/* What the files of the comparison's screen share. */
#ifndef PT_TUI_DIFF_INTERNAL_H
#define PT_TUI_DIFF_INTERNAL_H
#include "report/diff.h"
#include "tui/common/split.h"
#include "tui/common/ui.h"
#include "tui/frame/timeline.h"

enum pt_diff_order {
    PT_DIFF_BY_CHANGE,
    PT_DIFF_BY_PLACE,
    PT_DIFF_BY_NAME,
    PT_DIFF_ORDERS,
};

struct pt_diff_table {
    PT_VEC(const struct pt_difference *) rows; /* has room for all; Total and Active come first */
    enum pt_diff_order order;
    bool reversed;
    struct pt_line filter;
    int cursor, top;
    struct pt_rect area;
};

#define PT_PAIR_PANES 3 /* A, B and their difference */

struct pt_diff_pictures {
    struct pt_view view;
    bool of_frame;  /* whatever row is selected */
    uint32_t place; /* among the stage's images */
    int enlarged;   /* a pane, or PT_PAIR_PANES for all */
    struct pt_picture_pair pair;
    struct pt_viewport viewport;
    struct pt_rect area, caption, panes[PT_PAIR_PANES];
    struct pt_scaled_image images[PT_PAIR_PANES];
};

struct pt_diff_screen {
    struct pt_view view;
    struct pt_ui *ui;
    const struct pt_comparison *comparison;
    struct pt_rect head;
    struct pt_split split;
    struct pt_timeline timelines[PT_SIDES];
    struct pt_diff_table changes;
    struct pt_diff_pictures pictures;
};

static inline const struct pt_difference *pt_diff_selection(const struct pt_diff_screen *view)
{
    return view->changes.rows.items[view->changes.cursor];
}

/* ---- table.c ---- */

/* Filters and sorts the rows anew, and keeps the selection if it is among them. */
void pt_diff_table_fill(struct pt_diff_screen *view);
/* Moves the cursor, and selects that stage in both timelines. */
void pt_diff_table_select(struct pt_diff_screen *view, int row);
/* Selects the row of what is selected in that side's timeline. */
void pt_diff_table_follow(struct pt_diff_screen *view, enum pt_side side);
void pt_diff_table_draw(const struct pt_diff_screen *view);
bool pt_diff_table_act(struct pt_diff_screen *view, enum pt_key_action action);
void pt_diff_table_point(struct pt_diff_screen *view, const struct pt_pointer *pointer);
enum pt_style pt_judgement_style(enum pt_judgement judgement);

/* ---- pictures.c ---- */

/* Opens the window, or for PT_ACT_EXPORT saves the selected row's pictures. */
void pt_diff_pictures_act(struct pt_diff_screen *view, enum pt_key_action action);

/* ---- pages.c; the context is the view ---- */

void pt_diff_write_details(struct pt_page *page, const void *context);
void pt_diff_write_notes(struct pt_page *page, const void *context);
#endif
