/* The screens of a system profile. Each returns when the user leaves it. */
#ifndef PT_TUI_SYSTEM_SCREENS_H
#define PT_TUI_SYSTEM_SCREENS_H
#include "tasks/record.h"
#include "tui/common/ui.h"

/* Lets the user tick what to record, and puts that in the target's `tracks`, which the caller
 * frees. False, with *err set, after a failure and if the user goes back. */
bool pt_system_choose(struct pt_ui *ui, struct pt_settings *settings, struct pt_error *err);
/* For the home screen: chooses, and starts a recorder for pt_kind_record. Else as
 * pt_recorder_start. */
struct pt_trace_recorder *pt_system_start(struct pt_ui *ui, const struct pt_settings *settings,
                                          const char *path, struct pt_error *err);
/* Shows the recording's progress, and then its timeline. */
bool pt_system_record(struct pt_ui *ui, struct pt_trace_recorder *recorder, struct pt_error *err);
bool pt_system_show(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
#endif
