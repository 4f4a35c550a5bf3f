/* The screen that unfolds a render pass into its draws. */
#ifndef PT_TUI_FRAME_DRAWS_H
#define PT_TUI_FRAME_DRAWS_H
#include "report/draw_table.h"
#include "tui/frame/frame.h"

struct pt_draws_screen {
    struct pt_view view;
    struct pt_frame_screen *frame;
    size_t stage;
    struct pt_draw_table table;
    struct pt_line filter;
    struct pt_rect title, headings, rows;
    struct pt_pager notes;
    int cursor, top;
    bool reveal;            /* the cursor has moved, and must be brought into view */
    bool awaits_counts;     /* the task Draws runs for it */
    struct pt_line failure; /* of that task; or "" */
};

/* Shows the draws of a pass that has some, until the user leaves. They are counted if need be. */
void pt_open_draws(struct pt_frame_screen *frame, size_t stage);
/* The two ends of that, for a caller with a loop of its own. */
void pt_draws_init(struct pt_draws_screen *screen, struct pt_frame_screen *frame, size_t stage);
void pt_draws_free(struct pt_draws_screen *screen);
#endif
