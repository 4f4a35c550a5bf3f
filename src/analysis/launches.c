#include "analysis/launches.h"

/* What is known beforehand weighs as much as this many launches that were measured. */
#define PRIOR_LAUNCHES 4

struct pt_estimate pt_launches_estimate(const struct pt_loop_block *blocks, size_t count,
                                        double deviation)
{
    /* Of the variance between launches, the part that those of one profile have in common. */
    const double slow = 0.5;
    struct pt_tally launches = {0}, within = {0};
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && blocks[i].launch != blocks[i - 1].launch)
            within = (struct pt_tally){0};
        pt_tally_add(&within, blocks[i].mean);
        if (i + 1 == count || blocks[i + 1].launch != blocks[i].launch)
            pt_tally_add(&launches, pt_tally_mean(&within));
    }
    if (launches.count < 2) {
        const struct pt_estimate loops = pt_tally_estimate(&within);
        return (struct pt_estimate){loops.mean, hypot(loops.margin, PT_NORMAL_LIMIT * deviation)};
    }
    const size_t degrees = PRIOR_LAUNCHES + launches.count - 1;
    const double variance =
        (PRIOR_LAUNCHES * (1 - slow) * deviation * deviation + launches.squares) / (double)degrees;
    return (struct pt_estimate){
        launches.mean, hypot(pt_student_t(degrees) * sqrt(variance / (double)launches.count),
                             PT_NORMAL_LIMIT * sqrt(slow) * deviation)};
}

double pt_launches_time_spread(struct pt_calibration calibration, bool is_cpu)
{
    /* A frame's memory lands elsewhere in each process, which the shader does not feel. */
    const double placement = 0.022;
    const double usual = is_cpu ? 0.08 : 0.03;
    const bool learned = calibration.launches > 1 && calibration.spread >= 0;
    const double degrees = learned ? calibration.launches - 1 : 0;
    const double squares = learned ? degrees * pow(fmin(calibration.spread, 1), 2) : 0;
    const double spread =
        sqrt((PRIOR_LAUNCHES * usual * usual + squares) / (PRIOR_LAUNCHES + degrees));
    /* On a shared CPU a frame can take 30% longer while the shader takes 2% longer. So there a
     * steady shader proves nothing. */
    return hypot(placement, is_cpu ? fmax(spread, usual) : spread);
}

/* A CPU driver wakes its threads for each stage, and where they land changes how long that takes.
 */
double pt_launches_time_deviation_ns(double spread, double time_ns, size_t stages, bool is_cpu)
{
    const double waking_ns = 0.12e6, most_waking = 0.2;
    return hypot(spread * time_ns,
                 is_cpu ? fmin(waking_ns * sqrt((double)stages), most_waking * time_ns) : 0);
}

/* Stages that are alike keep their shares when the device's speed changes, and others do not. The
 * blocks of a launch show which these are. The place of memory they cannot show: if that moves a
 * stage by a fraction against the rest, it moves its share by that of share times (1 - share). */
double pt_launches_share_deviation(const struct pt_loop_block *blocks, size_t count, double whole)
{
    const double lasting = 0.45; /* of the variance between blocks */
    const double placement = 0.015;
    struct pt_tally all = {0}, within = {0};
    double squares = 0, degrees = 0;
    for (size_t i = 0; i < count; i++) {
        pt_tally_add(&all, blocks[i].mean / whole);
        pt_tally_add(&within, blocks[i].mean);
        if (i + 1 < count && blocks[i + 1].launch == blocks[i].launch)
            continue;
        squares += within.squares;
        degrees += (double)within.count - 1;
        within = (struct pt_tally){0};
    }
    return hypot(degrees > 0 ? sqrt(lasting * squares / degrees) : 0,
                 whole * placement * all.mean * fmax(0, 1 - all.mean));
}

/* The shader's own time has rare outliers that no frame shares, so those are pulled in. */
struct pt_calibration pt_calibration_of(const double *times_ns, size_t count)
{
    const double to_deviation = 1.4826, least_reach = 0.15;
    double logs[PT_CALIBRATION_LAUNCHES], distances[PT_CALIBRATION_LAUNCHES];
    struct pt_tally pulled_in = {0};
    size_t kept = 0;
    while (count-- > 0 && kept < PT_CALIBRATION_LAUNCHES)
        if (times_ns[count] > 0 && isfinite(times_ns[count]))
            logs[kept++] = log(times_ns[count]);
    if (kept < 2)
        return (struct pt_calibration){(uint32_t)kept, 0};
    const double middle = pt_median(logs, kept);
    for (size_t i = 0; i < kept; i++)
        distances[i] = fabs(logs[i] - middle);
    const double reach = fmax(3 * to_deviation * pt_median(distances, kept), least_reach);
    for (size_t i = 0; i < kept; i++)
        pt_tally_add(&pulled_in, fmin(fmax(logs[i], middle - reach), middle + reach));
    return (struct pt_calibration){(uint32_t)kept, sqrt(pulled_in.squares / (double)(kept - 1))};
}
