/* The operation that gives jobs to a session's frame, which must be held. */
#ifndef PT_TASKS_RUN_H
#define PT_TASKS_RUN_H
#include "tasks/internal.h"

/* It takes over the list, though not what the jobs point to. Their records go into the profile, or
 * else to the operation that started this one. */
void pt_run_start(struct pt_session *session, pt_jobs jobs, bool for_profile);
#endif
