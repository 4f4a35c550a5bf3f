/* The operation that runs a session's wanted tasks in turn. One that fails does not stop the
 * others. */
#ifndef PT_TASKS_QUEUE_H
#define PT_TASKS_QUEUE_H
#include "tasks/internal.h"

/* The session's client must be open. */
void pt_queue_start(struct pt_session *session);
#endif
