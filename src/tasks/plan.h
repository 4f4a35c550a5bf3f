/* Which jobs each task gives a held frame. No I/O. Each function that takes `jobs` appends to them,
 * and is false when out of memory. The jobs borrow from the profile. */
#ifndef PT_TASKS_PLAN_H
#define PT_TASKS_PLAN_H
#include "model/profile.h"
#include "wire/protocol.h"

/* What to run on each segment that cannot be held, for the tasks that are not done. */
bool pt_plan_early_jobs(const struct pt_profile *profile, pt_jobs *jobs);

bool pt_plan_screenshot(pt_jobs *jobs);

/* A task's next step, which may depend on the results of the steps before it. Steps count from 0,
 * and one without jobs is the last. */
bool pt_plan_counters(const struct pt_profile *profile, unsigned step, pt_jobs *jobs);
/* The same, for one of the profile's launches, from 0. */
bool pt_plan_timing(const struct pt_profile *profile, const struct pt_held *held, uint32_t launch,
                    unsigned step, pt_jobs *jobs);

/* A job without loops yet, that times the frame in the way that this profile does. */
struct pt_job pt_plan_timing_job(const struct pt_profile *profile);
/* Loops in which one round of the driver's counters is sampled, for work that takes about so long.
 */
struct pt_job pt_plan_sampled_job(const struct pt_profile *profile, uint64_t time_ns,
                                  uint32_t round);
/* Whether the frame has turned out to drift, and Timing must run again with the cure. */
bool pt_plan_times_again(const struct pt_profile *profile);
#endif
