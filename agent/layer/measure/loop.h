/* Executes an open segment as a job asks. What fails notes why, with pt_fail. */
#ifndef PT_LAYER_LOOP_H
#define PT_LAYER_LOOP_H
#include "agent/layer/measure/segment.h"

/* Whether to give up. It is asked between loops. */
typedef bool pt_interruption(void);

/* Free the run also after a failure. A job with no loops gets one. The first call on a segment
 * gives the execution that the app gets. */
bool pt_loop(struct pt_segment *segment, const struct pt_job *job, pt_interruption *interrupted,
             struct pt_run *out);
void pt_run_free(struct pt_run *run);

static inline bool pt_job_changes_frame(const struct pt_job *job)
{
    return job->experiment > PT_EXPERIMENT_COUNT_DRAWS || job->replacements.count;
}
#endif
