/* The question whether an app shall run on, after its frame could not be measured without harm. */
#ifndef PT_TUI_COMMON_RUN_ON_H
#define PT_TUI_COMMON_RUN_ON_H
#include "tasks/session.h"
#include "tui/common/ui.h"

/* Opens it while the session waits for the answer, unless a window is open. For `arrange`. */
void pt_ask_to_run_on(struct pt_ui *ui, struct pt_session *session);
#endif
