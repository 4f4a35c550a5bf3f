/* Lends the terminal to the user's editor. */
#ifndef PT_TUI_COMMON_EDITOR_H
#define PT_TUI_COMMON_EDITOR_H
#include "tui/common/ui.h"

/* Opens the file in $EDITOR, or else in vi, and returns when that has ended. The screen's `pump`
 * goes on meanwhile, and must not draw. False unless the editor ended well. */
bool pt_editor_run(struct pt_ui *ui, const char *path, struct pt_error *err);
#endif
