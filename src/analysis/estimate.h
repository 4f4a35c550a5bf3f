/* Statistics of repeated measurements. No I/O; safe on any thread. */
#ifndef PT_ANALYSIS_ESTIMATE_H
#define PT_ANALYSIS_ESTIMATE_H
#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* Either figure is NaN where it is absent. */
struct pt_estimate {
    double mean;
    double margin; /* half-width of the 95% interval of the mean */
};

#define PT_NORMAL_LIMIT 1.96 /* standard deviations in such a margin */

#define PT_ABSENT ((struct pt_estimate){NAN, NAN})

/* A running mean and variance. All zeroes is empty. */
struct pt_tally {
    size_t count;
    double mean, squares;
};

/* Ignores NaN. */
void pt_tally_add(struct pt_tally *tally, double value);
/* NaN when empty. */
double pt_tally_mean(const struct pt_tally *tally);
/* For independent values, such as one mean from each replay. One value has no margin. */
struct pt_estimate pt_tally_estimate(const struct pt_tally *tally);

/* For values taken one after another on a device whose speed may wander. Eight or more are cut into
 * four runs in time. What the runs' means differ by, beyond what the scatter within them explains,
 * is wandering: a second measurement would meet it too, and more values do not average it away. */
struct pt_series {
    size_t count, runs;
    double mean;
    double scatter, wander; /* variances: of a value within its run, and of a run's true level */
};

/* No value may be NaN. */
struct pt_series pt_series_of(const double *values, size_t count);
/* `calibration` is a fixed workload's times over the same stretch, or NULL. */
struct pt_estimate pt_series_estimate(struct pt_series series, const struct pt_series *calibration);
/* The wandering's standard deviation, as a share of the mean. */
double pt_series_wander(struct pt_series series);

/* The t that Student's distribution exceeds, on either side, with that chance. */
double pt_student_limit(double risk, size_t degrees_of_freedom);
/* The same for a chance of 5%, as in every margin, to the four decimals of printed tables. */
double pt_student_t(size_t degrees_of_freedom);

/* Values above the result are outliers: the median plus three scaled median absolute deviations.
 * Overwrites the values. Infinite for fewer than four, which cannot show what is usual. */
double pt_outlier_limit(double *values, size_t count);
/* Lowest first. No value may be NaN. */
void pt_sort_values(double *values, size_t count);
/* Sorts the values. There must be some. */
double pt_median(double *values, size_t count);
#endif
