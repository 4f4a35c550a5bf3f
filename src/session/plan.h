/* Which replays each task needs. No I/O. */
#ifndef PT_SESSION_PLAN_H
#define PT_SESSION_PLAN_H
#include "model/profile.h"
#include "wire/protocol.h"

#define PT_MAX_LOOPS 10000

/* Appends the jobs of a task's next step, which may depend on the results of the steps before it.
 * Steps count from 0; one without jobs ends the task. The jobs own nothing. False when out of
 * memory. */
bool pt_plan_step(const struct pt_profile *profile, enum pt_task_id task, unsigned step,
                  pt_jobs *jobs);
#endif
