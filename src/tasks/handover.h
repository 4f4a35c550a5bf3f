/* An app's capture is whole only once its frame is let go, and an open view keeps the frame held.
 * So another passtime that needs the capture asks that view, through a FIFO in the user's state. */
#ifndef PT_TASKS_HANDOVER_H
#define PT_TASKS_HANDOVER_H
#include "tasks/internal.h"

/* For the session that holds the frame: call it after each change. True if another passtime asks it
 * to let go. A session that follows an app is never asked. */
bool pt_handover_attend(struct pt_session *session, bool is_following);
void pt_handover_close(struct pt_session *session);
/* For a saved profile with no capture: has such a view write it, and waits for that. */
void pt_handover_ask(struct pt_session *session);
#endif
