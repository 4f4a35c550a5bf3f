/* The screen that shows a comparison. */
#ifndef PT_TUI_DIFF_DIFF_H
#define PT_TUI_DIFF_DIFF_H
#include "report/diff.h"
#include "tui/common/ui.h"

/* Shows it until the user quits. See pt_tui_view for the rest. */
bool pt_tui_diff(const struct pt_comparison *comparison, bool ascii, struct pt_error *err);
/* The same on top of another screen. Takes what report/comparison.h gave, also NULL. */
bool pt_diff_show_and_close(struct pt_ui *ui, struct pt_comparison *comparison,
                            struct pt_error *err);
#endif
