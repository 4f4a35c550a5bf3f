#include "analysis/estimate.h"

#include "base/vec.h"

#define RUNS ((size_t)4)
#define MOST_DEGREES ((size_t)200) /* of freedom; more would hardly lower t */

void pt_tally_add(struct pt_tally *tally, double value)
{
    if (isnan(value))
        return;
    double step = value - tally->mean;
    tally->mean += step / (double)++tally->count;
    tally->squares += step * (value - tally->mean);
}

double pt_tally_mean(const struct pt_tally *tally)
{
    return tally->count ? tally->mean : NAN;
}

struct pt_estimate pt_tally_estimate(const struct pt_tally *tally)
{
    struct pt_estimate estimate = {pt_tally_mean(tally), NAN};
    double count = (double)tally->count;
    if (tally->count >= 2)
        estimate.margin =
            pt_student_t(tally->count - 1) * sqrt(tally->squares / (count - 1) / count);
    return estimate;
}

struct pt_series pt_series_of(const double *values, size_t count)
{
    struct pt_series series = {count, count >= 2 * RUNS ? RUNS : 1, NAN, NAN, 0};
    struct pt_tally all = {0}, levels = {0};
    double squares = 0;
    for (size_t run = 0; run < series.runs; run++) {
        struct pt_tally within = {0};
        for (size_t i = run * count / series.runs; i < (run + 1) * count / series.runs; i++) {
            pt_tally_add(&within, values[i]);
            pt_tally_add(&all, values[i]);
        }
        squares += within.squares;
        pt_tally_add(&levels, pt_tally_mean(&within));
    }
    series.mean = pt_tally_mean(&all);
    if (count > series.runs)
        series.scatter = squares / (double)(count - series.runs);
    if (series.runs > 1)
        series.wander = fmax(0, levels.squares / (double)(series.runs - 1) -
                                    series.scatter * (double)series.runs / (double)count);
    return series;
}

struct pt_estimate pt_series_estimate(struct pt_series series, const struct pt_series *calibration)
{
    /* The mean of four runs wanders less than one run: a quarter as much, in variance, if they are
     * independent, and as much if the wandering is slow. `make accuracy` checks the middle way. */
    const double kept = 0.5;
    if (series.count <= series.runs)
        return (struct pt_estimate){series.mean, NAN};
    double wander = series.wander;
    if (calibration && calibration->runs > 1) {
        /* Four runs can agree by luck. Where even fixed work is unsteady, as much wandering as the
         * scatter would hide is not ruled out. */
        const double scale = pow(series.mean / calibration->mean, 2);
        double hidden =
            fmin(series.scatter, calibration->scatter * scale) * RUNS / (double)series.count;
        wander = fmax(wander, fmax(hidden, calibration->wander * scale));
    }
    double by_scatter =
        pt_student_t(series.count - series.runs) * sqrt(series.scatter / (double)series.count);
    return (struct pt_estimate){series.mean,
                                hypot(by_scatter, pt_student_t(RUNS - 1) * sqrt(kept * wander))};
}

double pt_series_wander(struct pt_series series)
{
    return series.wander > 0 ? sqrt(series.wander) / series.mean : 0;
}

/* The chance of a t within sqrt(degrees) tan(angle): a finite series, for whole degrees. */
static double student_within(double angle, size_t degrees)
{
    bool odd = degrees % 2;
    double cosine = cos(angle), term = odd ? cosine : 1, sum = 0;
    for (size_t k = odd; k + 2 <= degrees; k += 2) {
        sum += term;
        term *= cosine * cosine * (double)(k + 1) / (double)(k + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double pt_student_limit(double risk, size_t degrees_of_freedom)
{
    size_t degrees = PT_MIN(degrees_of_freedom, MOST_DEGREES);
    double low = 0, high = M_PI_2;
    if (degrees == 0)
        return INFINITY;
    for (int i = 0; i < 40; i++)
        *(student_within((low + high) / 2, degrees) < 1 - risk ? &low : &high) = (low + high) / 2;
    return sqrt((double)degrees) * tan(high);
}

double pt_student_t(size_t degrees_of_freedom)
{
    /* Every margin of every stage needs it, so each value is worked out once. */
    static _Thread_local double known[MOST_DEGREES + 1];
    double *t = &known[PT_MIN(degrees_of_freedom, MOST_DEGREES)];
    if (*t == 0)
        *t = round(1e4 * pt_student_limit(0.05, degrees_of_freedom)) / 1e4;
    return *t;
}

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

void pt_sort_values(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
}

double pt_median(double *values, size_t count)
{
    pt_sort_values(values, count);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

double pt_outlier_limit(double *values, size_t count)
{
    const double to_deviation = 1.4826; /* for a normal distribution */
    /* With a coarse clock most samples are equal, and one tick more is no outlier. */
    const double least_spread = 0.002;
    if (count < 4)
        return INFINITY;
    double middle = pt_median(values, count);
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(values[i] - middle);
    return middle + 3 * fmax(to_deviation * pt_median(values, count), least_spread * middle);
}
