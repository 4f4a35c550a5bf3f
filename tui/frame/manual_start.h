#ifndef PT_TUI_FRAME_MANUAL_START_H
#define PT_TUI_FRAME_MANUAL_START_H
#include "tasks/session.h"
#include "tui/common/ui.h"

/* If the session awaits triggers, shows its screen until the app has stopped. False if that ended
 * without a capture. */
bool pt_manual_run(struct pt_ui *ui, struct pt_session *session);
#endif
