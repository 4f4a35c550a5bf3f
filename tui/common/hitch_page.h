/* The page that sets a frame against the median frame. */
#ifndef PT_TUI_COMMON_HITCH_PAGE_H
#define PT_TUI_COMMON_HITCH_PAGE_H
#include "model/trace.h"
#include "tui/common/page.h"

/* `bar` is one of the window's. */
void pt_page_write_hitch(struct pt_page *page, const struct pt_trace *trace,
                         const struct pt_window_bars *window, const struct pt_bar *bar);
#endif
