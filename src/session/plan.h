/* Which replays each task needs. No I/O. */
#ifndef PT_SESSION_PLAN_H
#define PT_SESSION_PLAN_H
#include "model/profile.h"
#include "wire/protocol.h"

/* Appends the jobs of a task's next step, which may depend on the results of the steps before it.
 * Steps count from 0; one without jobs ends the task. The jobs own nothing. False when out of
 * memory. */
bool pt_plan_step(const struct pt_profile *profile, enum pt_task_id task, unsigned step,
                  pt_jobs *jobs);
/* A job without loops yet, that times the frame in the way that this profile does. */
struct pt_job pt_plan_timing_job(const struct pt_profile *profile);
/* Whether the frame has turned out to drift, and Timing must run again with the cure. */
bool pt_plan_times_again(const struct pt_profile *profile);
#endif
