/* The screen that shows a comparison. */
#ifndef PT_TUI_DIFF_DIFF_H
#define PT_TUI_DIFF_DIFF_H
#include "report/diff.h"
#include "tasks/session.h"

/* Shows it until the user quits. The sessions hold its two profiles. See pt_tui_view for the rest.
 */
bool pt_tui_diff(const struct pt_comparison *comparison,
                 struct pt_session *const sessions[PT_SIDES], bool ascii, struct pt_error *err);
#endif
