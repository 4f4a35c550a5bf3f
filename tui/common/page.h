/* Text that wraps and scrolls. A writer function makes the page, once to measure and once to draw.
 */
#ifndef PT_TUI_COMMON_PAGE_H
#define PT_TUI_COMMON_PAGE_H
#include "base/vec.h"
#include "tui/common/draw.h"
#include "tui/common/input.h"

struct pt_page {
    struct pt_rect area; /* no rows, when measuring */
    int y;               /* of the next line; negative above the area */
    int name_width;      /* of fields */
};

typedef void pt_page_writer(struct pt_page *page, const void *context);

void pt_page_text(struct pt_page *page, int indent, enum pt_style style, const char *text);
void pt_page_print(struct pt_page *page, enum pt_style style, const char *format, ...) PT_PRINTF(3);
/* A name with a value beside it. Nothing if the value is empty. */
void pt_page_field(struct pt_page *page, const char *name, const char *format, ...) PT_PRINTF(3);
/* The context is a pt_strings. */
pt_page_writer pt_page_write_lines, pt_page_write_warnings;
/* Takes the next row, for the caller to draw in. It has no height when it is out of view. */
struct pt_rect pt_page_row(struct pt_page *page);

struct pt_pager {
    pt_page_writer *write;
    const void *context;
    struct pt_rect area; /* its last column holds the scrollbar */
    int top, lines;
    bool follows_end; /* for a log: it shows its end, unless the user has scrolled away from that */
    bool scrolled;
};

void pt_pager_arrange(struct pt_pager *pager, struct pt_rect area);
void pt_pager_draw(const struct pt_pager *pager);
bool pt_pager_act(struct pt_pager *pager, enum pt_key_action action);
void pt_pager_point(struct pt_pager *pager, const struct pt_pointer *pointer);

bool pt_action_scrolls(enum pt_key_action action);
/* Applies an action that moves up or down to a place in 0..last. False for any other action. */
bool pt_scroll_act(int *place, int last, int page_rows, enum pt_key_action action);
/* The same for the wheel, and for the scrollbar in the area's last column. */
bool pt_scroll_point(int *top, int lines, struct pt_rect area, const struct pt_pointer *pointer);
void pt_scroll_draw(int top, int lines, struct pt_rect area);

/* A drag and a release belong to the place where the button was pressed. */
static inline bool pt_pointer_is_for(const struct pt_pointer *pointer, struct pt_rect area)
{
    return pointer->gesture <= PT_RELEASE ? pt_rect_has(area, pointer->press_x, pointer->press_y)
                                          : pt_rect_has(area, pointer->x, pointer->y);
}
#endif
