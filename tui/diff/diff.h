/* The screen that shows a comparison. */
#ifndef PT_TUI_DIFF_DIFF_H
#define PT_TUI_DIFF_DIFF_H
#include "report/diff.h"

/* Shows it until the user quits. See pt_tui_view for the rest. */
bool pt_tui_diff(const struct pt_comparison *comparison, bool ascii, struct pt_error *err);
#endif
