/* The operation that runs an app and takes a frame at each trigger. Each frame is measured at once,
 * into a session of its own, and the app then runs on. */
#ifndef PT_TASKS_FOLLOW_H
#define PT_TASKS_FOLLOW_H
#include "tasks/internal.h"

/* From a step. Records that are of no frame go to the operation that started this one. */
void pt_follow_start(struct pt_session *session);
/* Whether it has started, and not ended. */
bool pt_follow_is_active(const struct pt_session *session);
void pt_follow_trigger(struct pt_session *session);
/* Stops the app once the triggers so far have their answers. */
void pt_follow_finish(struct pt_session *session);
#endif
