/* A segment that must be given back before the frame ends cannot wait for jobs. So it runs the
 * setup's early jobs first. Their results are kept here, and later jobs take their loops from them.
 */
#ifndef PT_LAYER_EARLY_RESULTS_H
#define PT_LAYER_EARLY_RESULTS_H
#include "agent/layer/measure/jobs.h"

struct pt_early_run {
    pt_bytes key; /* all of its job that changes what it measures, but for `restore` */
    bool restore, is_timing;
    struct pt_run run;
    char *failure;     /* or NULL */
    uint32_t taken[2]; /* loops, by jobs without and with `restore` */
};

/* All zeroes is an empty one. */
struct pt_early_results {
    bool drifts;          /* if not, restoring makes no difference */
    struct pt_run repeat; /* of the first execution, where it drifts */
    PT_VEC(struct pt_early_run) runs;
};

/* What a segment gives to a job. */
struct pt_portion {
    enum {
        PT_PORTION_NONE,     /* it has nothing to do with the job */
        PT_PORTION_MEASURED, /* see the rest */
        PT_PORTION_TO_RUN,
        PT_PORTION_MISSING,
    } kind;
    const struct pt_run *run;
    uint32_t first, count; /* of its loops */
    const char *failure;
};

/* False, after pt_fail, if the segment is of no more use. */
bool pt_early_results_fill(struct pt_early_results *results, struct pt_segment *segment,
                           const pt_jobs *jobs);
/* No loop is given out twice. */
struct pt_portion pt_early_results_take(struct pt_early_results *results,
                                        const struct pt_segment *segment, const struct pt_job *job);
/* The fewest that a timing job can get; UINT32_MAX if it has none. */
uint32_t pt_early_results_timed_loops(const struct pt_early_results *results);
void pt_early_results_free(struct pt_early_results *results);
#endif
