#include "analysis/ratio.h"

#include "base/vec.h"

enum {
    FEWEST_CONTROLS = 2,
};

/* The logarithm of a ratio. */
struct shift {
    double mean, error;
    size_t degrees;
};

static double margin_of(struct shift shift, double risk)
{
    return shift.degrees ? pt_student_limit(risk, shift.degrees) * shift.error : NAN;
}

static struct pt_ratio ratio_of(struct shift shift, double risk)
{
    double margin = margin_of(shift, risk);
    return (struct pt_ratio){exp(shift.mean), exp(shift.mean - margin), exp(shift.mean + margin)};
}

struct pt_ratio pt_ratio_of_estimates(struct pt_estimate before, size_t replays_before,
                                      struct pt_estimate after, size_t replays_after, double risk)
{
    double value = before.mean == after.mean ? 1 : after.mean / before.mean;
    if (before.margin == 0 && after.margin == 0)
        return (struct pt_ratio){value, value, value};
    if (replays_before < 2 || replays_after < 2 || !(value > 0 && value < INFINITY))
        return (struct pt_ratio){value, NAN, NAN};
    size_t free_a = replays_before - 1, free_b = replays_after - 1;
    double a = pow(before.margin / before.mean / pt_student_t(free_a), 2);
    double b = pow(after.margin / after.mean / pt_student_t(free_b), 2);
    /* Welch and Satterthwaite's degrees of freedom. */
    double degrees = (a + b) * (a + b) / (a * a / (double)free_a + b * b / (double)free_b);
    return ratio_of((struct shift){log(value), sqrt(a + b), (size_t)fmax(1, degrees + 1e-6)}, risk);
}

/* Drops the values that are not finite, sorts the rest, and returns their number. */
static size_t put_in_order(double *values, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(values[i]))
            values[kept++] = values[i];
    pt_sort_values(values, kept);
    return kept;
}

/* Disturbances only ever add time, so the quicker half of the loops says most. */
double pt_typical_time(double *times_ns, size_t count)
{
    struct pt_tally quicker = {0};
    count = put_in_order(times_ns, count);
    for (size_t i = 0; i < (count + 1) / 2; i++)
        pt_tally_add(&quicker, times_ns[i]);
    return pt_tally_mean(&quicker);
}

double pt_middle_mean(double *values, size_t count)
{
    struct pt_tally middle = {0};
    count = put_in_order(values, count);
    for (size_t cut = (count + 1) / 4, i = cut; i < count - cut; i++)
        pt_tally_add(&middle, values[i]);
    return pt_tally_mean(&middle);
}

/* A trimmed mean, with Tukey and McLaughlin's standard error. Reorders the values. */
static struct shift trimmed_mean(double *values, size_t count)
{
    /* A coarse clock can give the same ratio in every pair. */
    const double least_error = 0.001;
    struct pt_tally inner = {0}, pulled_in = {0};
    count = put_in_order(values, count);
    size_t cut = count * 15 / 100;
    for (size_t i = 0; i < count; i++) {
        if (i >= cut && i < count - cut)
            pt_tally_add(&inner, values[i]);
        pt_tally_add(&pulled_in, values[PT_MIN(PT_MAX(i, cut), count - cut - 1)]);
    }
    if (inner.count < 2)
        return (struct shift){pt_tally_mean(&inner), NAN, 0};
    double error = sqrt(pulled_in.squares / (double)(inner.count * (inner.count - 1)));
    return (struct shift){inner.mean, fmax(error, least_error), inner.count - 1};
}

/* Working space, for each pair but `steady`. */
struct study {
    struct pt_paired *series;
    size_t count, pairs;
    double *values; /* also has room for each series */
    double *common; /* the shift of the middle stage */
    double *sum_before_ns, *sum_after_ns;
    bool *steady; /* for each series */
};

static double shift_in(const struct pt_paired *series, size_t pair)
{
    return pt_log_ratio(series->before_ns[pair], series->after_ns[pair]);
}

static void find_common_shifts(const struct study *study)
{
    for (size_t pair = 0; pair < study->pairs; pair++) {
        size_t count = 0;
        for (size_t i = 0; i < study->count; i++)
            if (study->series[i].same_work)
                study->values[count++] = shift_in(&study->series[i], pair);
        count = put_in_order(study->values, count);
        study->common[pair] = count ? pt_median(study->values, count) : NAN;
    }
}

/* A stage can get slower with the same commands, shaders and counts, as when a constant changes.
 * So a steady one must also move with the others, and the steady ones must be most of them. */
static struct pt_steady find_steady(const struct study *study)
{
    size_t candidates = 0, count = 0;
    find_common_shifts(study);
    for (size_t i = 0; i < study->count; i++) {
        const struct pt_paired *series = &study->series[i];
        if (!series->same_work)
            continue;
        for (size_t pair = 0; pair < study->pairs; pair++)
            study->values[pair] = shift_in(series, pair) - study->common[pair];
        struct shift own = trimmed_mean(study->values, study->pairs);
        candidates += own.degrees > 0;
        study->steady[i] = fabs(own.mean) <= margin_of(own, PT_RATIO_RISK);
        count += study->steady[i];
        for (size_t pair = 0; study->steady[i] && pair < study->pairs; pair++) {
            study->sum_before_ns[pair] += series->before_ns[pair];
            study->sum_after_ns[pair] += series->after_ns[pair];
        }
    }
    for (size_t pair = 0; pair < study->pairs; pair++)
        study->values[pair] = pt_log_ratio(study->sum_before_ns[pair], study->sum_after_ns[pair]);
    struct pt_ratio ratio = ratio_of(trimmed_mean(study->values, study->pairs), PT_RATIO_RISK);
    bool usable =
        count >= FEWEST_CONTROLS && 2 * count > candidates && ratio.low <= 1 && ratio.high >= 1;
    return usable ? (struct pt_steady){count, ratio} : (struct pt_steady){0, PT_NO_RATIO};
}

/* Less a part of the shift of the steady stages other than itself. */
static struct shift controlled_shift(const struct study *study, size_t index, double part)
{
    const struct pt_paired *series = &study->series[index];
    double own = study->steady[index];
    for (size_t pair = 0; pair < study->pairs; pair++)
        study->values[pair] =
            shift_in(series, pair) -
            part * pt_log_ratio(study->sum_before_ns[pair] - own * series->before_ns[pair],
                                study->sum_after_ns[pair] - own * series->after_ns[pair]);
    return trimmed_mean(study->values, study->pairs);
}

static void judge(const struct study *study, size_t index, size_t steady_count, double risk)
{
    struct pt_paired *series = &study->series[index];
    for (size_t pair = 0; pair < study->pairs; pair++)
        study->values[pair] = shift_in(series, pair);
    struct shift shift = trimmed_mean(study->values, study->pairs);
    series->controlled = false;
    /* The controls have noise of their own, so half of their shift can serve better than all. */
    for (int halves = 1;
         halves <= 2 && steady_count >= (size_t)FEWEST_CONTROLS + study->steady[index]; halves++) {
        struct shift controlled = controlled_shift(study, index, halves / 2.0);
        if (controlled.error < shift.error) {
            shift = controlled;
            series->controlled = true;
        }
    }
    series->ratio = ratio_of(shift, risk);
}

/* Half goes to the stages whose work differs, which are the likelier to have changed. */
static double share_of_risk(size_t peers, size_t count)
{
    return 1 / (double)peers / (peers < count ? 2 : 1);
}

bool pt_ratios_of_pairs(struct pt_paired *series, size_t count, size_t pairs, double risk,
                        struct pt_steady *steady)
{
    double *space = calloc(4 * pairs + count + 1, sizeof *space);
    bool *flags = calloc(count + 1, sizeof *flags);
    bool ok = space && flags;
    if (ok) {
        struct study study = {
            series, count, pairs, space + 3 * pairs, space, space + pairs, space + 2 * pairs,
            flags};
        *steady = find_steady(&study);
        size_t same = 0;
        for (size_t i = 0; i < count; i++)
            same += series[i].same_work;
        for (size_t i = 0; i < count; i++)
            judge(&study, i, steady->count,
                  risk * share_of_risk(series[i].same_work ? same : count - same, count));
    }
    free(space);
    free(flags);
    return ok;
}
