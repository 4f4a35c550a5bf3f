/* Drives a session without the full-screen view, with its progress on standard error. */
#ifndef PT_CLI_PROGRESS_H
#define PT_CLI_PROGRESS_H
#include "session/session.h"

/* Returns once the task `last` and all before it have ended. False if a signal came first. */
bool pt_progress_follow(struct pt_session *session, enum pt_task_id last);
#endif
