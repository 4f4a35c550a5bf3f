/* The GPU's clock during the timed loops. */
#ifndef PT_ANALYSIS_CLOCK_H
#define PT_ANALYSIS_CLOCK_H
#include "base/error.h"
#include "wire/records.h"

/* All zeroes is one that was never read. */
struct pt_clock_range {
    double low_mhz, high_mhz, top_mhz; /* each is 0 if it is not known */
    enum pt_clock_source source;
    bool unsettled; /* the speed was still rising when a warm-up gave up */
};

void pt_clock_range_add(struct pt_clock_range *range, const struct pt_outcome *outcome);
/* False if it was steady and near its top, as far as is known. Else *out gets whole sentences,
 * with the command that locks it. */
bool pt_clock_range_warns(const struct pt_clock_range *range, struct pt_error *out);
#endif
