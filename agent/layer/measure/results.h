/* Reads a variant's queries after an execution, without waiting: a driver may never write one. */
#ifndef PT_LAYER_RESULTS_H
#define PT_LAYER_RESULTS_H
#include "agent/layer/measure/variant.h"

/* Each appends to the run's records, and is false when out of memory. The first two take what the
 * host has measured, and copy its strings. */
bool pt_results_add_stamps(const struct pt_variant *variant, const struct pt_stamps *of_host,
                           struct pt_run *run);
bool pt_results_add_sampled(const struct pt_variant *variant, struct pt_sampled_loop of_host,
                            struct pt_run *run);
bool pt_results_add_counts(const struct pt_variant *variant, struct pt_run *run);
/* After the last execution: packs the images that the job looks at, and the draws that it counts.
 * False, after pt_fail, on failure. */
bool pt_results_add_last(const struct pt_variant *variant, struct pt_run *run);
#endif
