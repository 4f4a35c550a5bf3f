/* How a stage's samples are spread. No I/O. */
#ifndef PT_ANALYSIS_HISTOGRAM_H
#define PT_ANALYSIS_HISTOGRAM_H
#include "analysis/summary.h"

#define PT_MAX_BINS 64

struct pt_histogram {
    double low_ns, high_ns; /* NaN without samples */
    size_t kept[PT_MAX_BINS], dropped[PT_MAX_BINS];
    size_t tallest; /* of the kept bins */
};

/* Takes a time for each of the summary's samples, and 1 to PT_MAX_BINS bins. */
struct pt_histogram pt_histogram_of(const struct pt_summary *summary, const double *samples_ns,
                                    size_t bins);
#endif
