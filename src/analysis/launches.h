/* Margins that cover a new launch of the app. docs/numbers.md has the method. No I/O. */
#ifndef PT_ANALYSIS_LAUNCHES_H
#define PT_ANALYSIS_LAUNCHES_H
#include "analysis/estimate.h"
#include "wire/records.h"

/* The mean of one block of loops. */
struct pt_loop_block {
    uint32_t launch;
    double mean;
};

/* The blocks are in the order of time. `deviation` is the standard deviation to expect between
 * launches that lie far apart, in the unit of the means. */
struct pt_estimate pt_launches_estimate(const struct pt_loop_block *blocks, size_t count,
                                        double deviation);

/* That deviation for the device's speed, as a share of it. The calibration may be all zeroes. */
double pt_launches_time_spread(struct pt_calibration calibration, bool is_cpu);
/* From that spread: the deviation of the time that so many stages take. */
double pt_launches_time_deviation_ns(double spread, double time_ns, size_t stages, bool is_cpu);
/* The deviation of a share of the frame. The blocks' means run from 0 to `whole`. */
double pt_launches_share_deviation(const struct pt_loop_block *blocks, size_t count, double whole);

#define PT_CALIBRATION_LAUNCHES 30 /* the latest, which count */

/* From the calibration shader's time in each of a device's launches, the oldest first. */
struct pt_calibration pt_calibration_of(const double *times_ns, size_t count);
#endif
