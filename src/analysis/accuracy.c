#include "analysis/accuracy.h"

#include "base/clock.h"

enum {
    FEWEST_PROFILES = 4,
    MOST_POINTS = 16, /* of a curve in words */
};

/* True margins give 95%. Pairs of a few profiles are far from independent, so luck needs room. */
static const double least_agreement = 0.75;
/* A pass has a fixed cost too. */
static const double ratio_slack = 0.15;

static void compare(struct pt_estimate a, struct pt_estimate b, struct pt_tally *agreement)
{
    pt_tally_add(agreement, fabs(a.mean - b.mean) <= hypot(a.margin, b.margin));
}

enum pt_check_state pt_accuracy_of_margins(const struct pt_summary *const *profiles, size_t count,
                                           struct pt_error *detail)
{
    struct pt_tally totals = {0}, stages = {0}, margins = {0}, times = {0};
    double low_ns = INFINITY, high_ns = 0;
    if (count < FEWEST_PROFILES) {
        pt_error_set(detail, "only %zu profiles were sound; stop other programs", count);
        return PT_CHECK_SKIPPED;
    }
    for (size_t i = 0; i < count; i++) {
        const struct pt_summary *a = profiles[i];
        pt_tally_add(&margins, a->total.margin);
        pt_tally_add(&times, a->total.mean);
        low_ns = fmin(low_ns, a->total.mean);
        high_ns = fmax(high_ns, a->total.mean);
        for (size_t j = 0; j < i; j++) {
            const struct pt_summary *b = profiles[j];
            compare(a->total, b->total, &totals);
            for (size_t at = 0; at < PT_MIN(a->stages.count, b->stages.count); at++)
                compare(a->stages.items[at].duration, b->stages.items[at].duration, &stages);
        }
    }
    pt_error_set(
        detail,
        "of the pairs among %zu profiles of the sample, %.0f%% agree on Total and %.0f%% on "
        "stages. Total was %.4g to %.4g ms, with margins of %.1f%%",
        count, 100 * totals.mean, 100 * stages.mean, low_ns / PT_MS, high_ns / PT_MS,
        100 * margins.mean / times.mean);
    return fmin(totals.mean, stages.mean) >= least_agreement ? PT_CHECK_PASSED : PT_CHECK_FAILED;
}

enum pt_check_state pt_accuracy_of_ratios(const double (*rounds_ns)[PT_WORK_STEPS], size_t count,
                                          struct pt_error *detail)
{
    bool is_off = false, is_clear = true;
    pt_error_set(detail, "a pass with");
    for (unsigned step = 1; step < PT_WORK_STEPS; step++) {
        const double known = 1 << step;
        struct pt_tally ratios = {0};
        for (size_t round = 0; round < count; round++)
            if (isfinite(rounds_ns[round][step] / rounds_ns[round][0]))
                pt_tally_add(&ratios, rounds_ns[round][step] / rounds_ns[round][0]);
        if (ratios.count < 2) {
            pt_error_set(detail, "too few profiles were sound; stop other programs");
            return PT_CHECK_SKIPPED;
        }
        const struct pt_estimate ratio = pt_tally_estimate(&ratios);
        pt_error_append(detail, "%s %.0f times its draws takes %.2f +- %.2f times as long",
                        step > 1 ? "; with" : "", known, ratio.mean, ratio.margin);
        is_off |= fabs(ratio.mean - known) > ratio.margin + ratio_slack * known;
        is_clear &= ratio.margin < 2 * ratio_slack * known;
    }
    if (!is_off && !is_clear)
        pt_error_append(detail, ", which is too vague to judge");
    return is_off ? PT_CHECK_FAILED : is_clear ? PT_CHECK_PASSED : PT_CHECK_SKIPPED;
}

enum pt_check_state pt_accuracy_of_warmup(const struct pt_summary *summary, struct pt_error *detail,
                                          struct pt_error *fix)
{
    const struct pt_outcome *warmup = NULL;
    PT_EACH (replay, &summary->profile->replays)
        if (!warmup && replay->outcome.warmup_speeds.count &&
            replay->outcome.warmup_ends_ns.count == replay->outcome.warmup_speeds.count)
            warmup = &replay->outcome;
    if (!warmup) {
        pt_error_set(detail, "its shader did not run, or had no times");
        return PT_CHECK_FAILED;
    }
    const size_t points = warmup->warmup_speeds.count, shown = PT_MIN(points, MOST_POINTS);
    pt_error_set(detail, "a fixed shader's speed, which should level off, in percent of its last:");
    for (size_t i = 0; i < shown; i++) {
        const size_t at = i * (points - 1) / PT_MAX(shown - 1, 1);
        pt_error_append(detail, "%s %.0f%% at %.1f ms", i ? "," : "",
                        100 * warmup->warmup_speeds.items[at] / *PT_LAST(&warmup->warmup_speeds),
                        warmup->warmup_ends_ns.items[at] / PT_MS);
    }
    const struct pt_clock_range *clock = &summary->clock;
    if (clock->high_mhz > 0)
        pt_error_append(detail, ". The clock was then %.0f to %.0f MHz", clock->low_mhz,
                        clock->high_mhz);
    else
        pt_error_append(detail, ". The clock cannot be read");
    return pt_clock_range_warns(clock, fix) ? PT_CHECK_FAILED : PT_CHECK_PASSED;
}
