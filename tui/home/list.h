/* A cursor among rows that scroll. */
#ifndef PT_TUI_HOME_LIST_H
#define PT_TUI_HOME_LIST_H
#include "tui/common/page.h"

struct pt_list {
    struct pt_rect area; /* its last column holds the scrollbar */
    int count, cursor, top;
};

/* Fills one row. The text starts two cells in, after the pointer. */
typedef void pt_row_drawer(const void *context, int index, struct pt_rect row, bool selected);

/* Also brings the cursor into view. */
void pt_list_arrange(struct pt_list *list, struct pt_rect area, size_t count);
void pt_list_draw(const struct pt_list *list, pt_row_drawer *draw, const void *context);
bool pt_list_act(struct pt_list *list, enum pt_key_action action);
/* True for a click on a row, which it selects. */
bool pt_list_point(struct pt_list *list, const struct pt_pointer *pointer);
#endif
