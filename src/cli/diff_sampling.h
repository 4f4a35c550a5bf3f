/* Takes the pairs of a comparison, until its limits can be ruled on, its intervals are narrow
 * enough, or its time is up. */
#ifndef PT_CLI_DIFF_SAMPLING_H
#define PT_CLI_DIFF_SAMPLING_H
#include "report/gate.h"
#include "tasks/compare.h"

/* 0 is the default for each. */
struct pt_sampling_wishes {
    uint32_t pairs;
    double precision, time_limit_s;
};

/* Blocks. Gives how the pairs were taken, for pt_diff_of_pairs. */
bool pt_cli_sample(struct pt_remeasure *run, const struct pt_budget *budget,
                   struct pt_sampling_wishes wishes, struct pt_sampling *out, struct pt_error *err);
#endif
