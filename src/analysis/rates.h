/* The counters along the timeline. A stage's count is spread evenly over its duration, which ends
 * where its span ends. No I/O. */
#ifndef PT_ANALYSIS_RATES_H
#define PT_ANALYSIS_RATES_H
#include "analysis/summary.h"

struct pt_rates;

/* Points into the summary. NULL when out of memory. */
struct pt_rates *pt_rates_new(const struct pt_summary *summary);
void pt_rates_free(struct pt_rates *rates);
/* Whether some timed stage has a value above zero for the counter. */
bool pt_rates_any(const struct pt_rates *rates, size_t counter);
/* Cuts a stretch into slices, and gives every counter's level in each, at out[slice * counters +
 * counter]: a sum per nanosecond, or an average. NaN where only stages without a value run.
 * A slice takes logarithmic time. False when out of memory. */
bool pt_rates_slice(const struct pt_rates *rates, struct pt_span stretch, size_t slices,
                    double *out);
#endif
