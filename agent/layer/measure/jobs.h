/* Runs a job on an open segment: all of it, or just the pass of an experiment. What fails notes
 * why, with pt_fail. */
#ifndef PT_LAYER_JOBS_H
#define PT_LAYER_JOBS_H
#include "agent/layer/measure/loop.h"

/* As pt_loop. */
bool pt_job_run(struct pt_segment *segment, const struct pt_job *job, pt_interruption *interrupted,
                struct pt_run *out);
/* If the segment stands at a pass, runs it whole, so that it ends as usual. */
bool pt_job_leave_pass(struct pt_segment *segment);
#endif
