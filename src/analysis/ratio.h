/* How much one figure differs from another, with an interval. docs/numbers.md has the method. */
#ifndef PT_ANALYSIS_RATIO_H
#define PT_ANALYSIS_RATIO_H
#include "analysis/estimate.h"

/* The chance that an interval misses. Those of the stages share it. */
#define PT_RATIO_RISK 0.01

/* The new figure over the baseline. NaN where absent; the ends are absent without repeats. */
struct pt_ratio {
    double value, low, high;
};

#define PT_NO_RATIO ((struct pt_ratio){NAN, NAN, NAN})

/* For two independent estimates, each from so many replays. */
struct pt_ratio pt_ratio_of_estimates(struct pt_estimate before, size_t replays_before,
                                      struct pt_estimate after, size_t replays_after, double risk);

/* One time for a replay from those of its loops, which it reorders. NaN if there are none. */
double pt_typical_time(double *times_ns, size_t count);
/* The mean of the middle half of the values, likewise. */
double pt_middle_mean(double *values, size_t count);

static inline double pt_log_ratio(double before_ns, double after_ns)
{
    return log((after_ns + 1) / (before_ns + 1)); /* a stage can take no time at all */
}

/* A stage's or a frame's time in each of the pairs; NaN where there is none. */
struct pt_paired {
    double *before_ns, *after_ns;
    bool same_work; /* by all that is known apart from its times */
    /* The results: */
    struct pt_ratio ratio;
    bool controlled; /* measured against the steady stages of the same pairs */
};

/* The stages that did the same work in the same time. */
struct pt_steady {
    size_t count;
    struct pt_ratio ratio; /* of their sum, measured directly */
};

/* Fills in the results of all the series, which share the risk. False when out of memory. */
bool pt_ratios_of_pairs(struct pt_paired *series, size_t count, size_t pairs, double risk,
                        struct pt_steady *steady);
#endif
