/* Which of the samples that other programs seem to have disturbed can be kept after all. A desktop
 * uses its GPU all the time, a driver may bill it for waiting behind our own work, and NVML tells
 * only of long stretches. CPU time has none of these faults. */
#include "analysis/internal.h"

#include <string.h>

enum {
    FEWEST_CLEAN = 5
};

static const double most_sharing = 0.15;

/* Leaves the Totals of the samples with that verdict, up to a limit, in `values`. */
static size_t list_totals(const struct pt_summary *summary, enum pt_verdict verdict,
                          double limit_ns, double *values)
{
    size_t count = 0;
    PT_EACH (sample, &summary->samples)
        if (sample->verdict == verdict && sample->total_ns <= limit_ns)
            values[count++] = sample->total_ns;
    return count;
}

static void keep_up_to(struct pt_summary *summary, double limit_ns)
{
    PT_EACH (sample, &summary->samples) {
        if (sample->verdict == PT_SAMPLE_CONTENDED && sample->total_ns <= limit_ns) {
            sample->verdict = PT_SAMPLE_KEPT;
            sample->other_program = "";
        }
    }
}

/* They are judged together: to keep just the quick ones among them would shorten the mean. */
static void keep_matching(struct pt_summary *summary, double *values)
{
    const size_t clean = list_totals(summary, PT_SAMPLE_KEPT, INFINITY, values);
    if (clean < FEWEST_CLEAN)
        return;
    const double usual_ns = pt_median(values, clean), limit_ns = pt_outlier_limit(values, clean);
    const size_t flagged = list_totals(summary, PT_SAMPLE_CONTENDED, limit_ns, values);
    if (flagged && pt_median(values, flagged) <= (1 + PT_CONTENTION_LIMIT) * usual_ns)
        keep_up_to(summary, limit_ns);
}

void pt_excuse_samples(struct pt_summary *summary, double *values)
{
    struct pt_tally shares = {0};
    if (summary->profile->gpu.is_cpu || !summary->held)
        return;
    keep_matching(summary, values);
    PT_EACH (sample, &summary->samples)
        if (sample->verdict == PT_SAMPLE_CONTENDED)
            pt_tally_add(&shares, sample->others_share);
    if (5 * shares.count <= 4 * summary->samples.count || !(shares.mean <= most_sharing))
        return;
    summary->shared = shares.mean;
    summary->shared_with = pt_main_other_program(summary);
    keep_up_to(summary, INFINITY);
}

const char *pt_main_other_program(const struct pt_summary *summary)
{
    const char *name = "";
    size_t lead = 0;
    PT_EACH (sample, &summary->samples) {
        if (!*sample->other_program)
            continue;
        if (lead == 0)
            name = sample->other_program;
        lead = strcmp(name, sample->other_program) == 0 ? lead + 1 : lead - 1;
    }
    return *name ? name : "another program";
}
