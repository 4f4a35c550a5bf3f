/* Drives a session without the full-screen view, with its progress on standard error. */
#ifndef PT_CLI_PROGRESS_H
#define PT_CLI_PROGRESS_H
#include "tasks/session.h"

/* Returns once the session is idle, or with `until_frame` once it has a frame. False if a signal
 * came first. During a manual start, each line on standard input is a trigger, and its end or a "q"
 * stops the app. */
bool pt_progress_follow(struct pt_session *session, bool until_frame);
/* Asks the session's question, if it has one, and waits for a line that answers it. An input that
 * has ended says no. A signal makes it return, and is left to be taken. */
void pt_progress_ask(struct pt_session *session);

/* A terminal gets one line, rewritten in place. A log gets a line for each change. All zeroes to
 * begin; show "" to end. */
struct pt_status_line {
    char shown[200];
};

void pt_status_show(struct pt_status_line *status, const char *line);
#endif
