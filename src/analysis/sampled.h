/* The counters that a driver samples by the clock, and not round the work. docs/numbers.md has the
 * method. No I/O. */
#ifndef PT_ANALYSIS_SAMPLED_H
#define PT_ANALYSIS_SAMPLED_H
#include "analysis/estimate.h"
#include "wire/records.h"

#define PT_FEWEST_SAMPLED_LOOPS 5

/* The loops of a frame, or of one pass. */
struct pt_sampled_work {
    PT_VEC(const struct pt_sampled_loop *) loops;
    uint32_t first_segment, segments;
    struct pt_estimate time_ns; /* as it was timed: a rate is the amount in one loop, over this */
};

struct pt_sampled_value {
    const struct pt_counter *counter;
    struct pt_estimate value; /* for one loop */
    const char *because;      /* why it is absent; else "" */
};

/* Fills in the values of those counters that are sampled. `known` has the counters that they are
 * divided by. False when out of memory. */
bool pt_sampled_measure(const struct pt_sampled_work *work, const struct pt_counter *known,
                        size_t known_count, struct pt_sampled_value *values, size_t count);
#endif
