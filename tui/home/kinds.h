/* The screens of each kind of profile. Each returns when the user leaves it. */
#ifndef PT_TUI_HOME_KINDS_H
#define PT_TUI_HOME_KINDS_H
#include "tasks/record.h"
#include "tui/common/ui.h"

bool pt_kind_show(struct pt_ui *ui, struct pt_session *session, struct pt_error *err);
/* Drives a recorder that has just started. The caller finishes it afterwards. */
bool pt_kind_record(struct pt_ui *ui, struct pt_trace_recorder *recorder, struct pt_error *err);
#endif
