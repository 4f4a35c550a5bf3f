#include "analysis/histogram.h"

struct pt_histogram pt_histogram_of(const struct pt_summary *summary, const double *samples_ns,
                                    size_t bins)
{
    struct pt_histogram histogram = {.low_ns = NAN, .high_ns = NAN};
    for (size_t i = 0; i < summary->samples.count; i++) {
        histogram.low_ns = fmin(histogram.low_ns, samples_ns[i]);
        histogram.high_ns = fmax(histogram.high_ns, samples_ns[i]);
    }
    double range_ns = histogram.high_ns - histogram.low_ns;
    for (size_t i = 0; i < summary->samples.count; i++) {
        if (isnan(samples_ns[i]))
            continue;
        double place = range_ns > 0 ? (samples_ns[i] - histogram.low_ns) / range_ns : 0.5;
        size_t bin = PT_MIN((size_t)(place * (double)bins), bins - 1);
        bool kept = summary->samples.items[i].verdict == PT_SAMPLE_KEPT;
        (kept ? histogram.kept : histogram.dropped)[bin]++;
        histogram.tallest = PT_MAX(histogram.tallest, histogram.kept[bin]);
    }
    return histogram;
}
