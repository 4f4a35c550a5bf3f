/* Whether a device's times can be trusted. Each function leaves what it found in *detail. No I/O.
 */
#ifndef PT_ANALYSIS_ACCURACY_H
#define PT_ANALYSIS_ACCURACY_H
#include "analysis/summary.h"

/* Of sound profiles of one frame, each from its own launch: whether they differ by no more than
 * their margins. */
enum pt_check_state pt_accuracy_of_margins(const struct pt_summary *const *profiles, size_t count,
                                           struct pt_error *detail);

#define PT_WORK_STEPS 3

/* In each round, a pass's times with 1, 2 and 4 times some draws; NaN where one is missing. */
enum pt_check_state pt_accuracy_of_ratios(const double (*rounds_ns)[PT_WORK_STEPS], size_t count,
                                          struct pt_error *detail);

/* The curve of the profile's first warm-up, and its clock. *fix is for a failure. */
enum pt_check_state pt_accuracy_of_warmup(const struct pt_summary *summary, struct pt_error *detail,
                                          struct pt_error *fix);
#endif
