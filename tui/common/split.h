/* The split pane: timelines above a rule, and below it a table beside the details. It keeps the
 * focus, the place of the rule, and the details' page. Its owner draws the other two panels. */
#ifndef PT_TUI_COMMON_SPLIT_H
#define PT_TUI_COMMON_SPLIT_H
#include "tui/common/page.h"

#define PT_SPLIT_MOUSE_HELP                                                                        \
    "Click to select or open. Drag the timeline to pan, its ruler to measure, and the line "       \
    "below it to move the split. The wheel scrolls; with Shift it pans, and with Ctrl it zooms."

enum pt_panel {
    PT_PANEL_TIMELINE,
    PT_PANEL_TABLE,
    PT_PANEL_DETAILS,
    PT_PANEL_COUNT,
};

struct pt_split_layout {
    struct pt_rect body;
    int timelines;   /* how many share the upper part, with the same height */
    int usual_rows;  /* of each, until the user moves the rule */
    int table_width; /* 0 for no table */
};

/* Set only `focus`, and the writer of `details`. */
struct pt_split {
    enum pt_panel focus;
    struct pt_pager details;
    struct pt_split_layout layout;
    struct pt_rect rule, areas[PT_PANEL_COUNT]; /* one that is hidden has no height */
    double share;                               /* of the rows, above the rule; 0 for the usual */
    bool maximised, dragging;
};

void pt_split_arrange(struct pt_split *split, struct pt_split_layout layout);
/* The rule and the details. Returns the x after the title of the details. */
int pt_split_draw(const struct pt_split *split);
/* Moves the focus or the rule, or scrolls the details if they have the focus. False for any other
 * action. */
bool pt_split_act(struct pt_split *split, enum pt_key_action action);
/* Moves the focus or the rule, or scrolls the details. Returns the panel that the pointer is for,
 * or PT_PANEL_COUNT. */
enum pt_panel pt_split_point(struct pt_split *split, const struct pt_pointer *pointer);

static inline enum pt_style pt_split_title_style(const struct pt_split *split, enum pt_panel panel)
{
    return split->focus == panel ? PT_SELECTED : PT_STRONG;
}
#endif
