#include "agent/layer/measure/settling.h"

enum {
    STEADY_WINDOWS = 10, /* The speed of a window is a mean, so one quick run is no gain. */
    MOST_GROUPS = 1 << 25,
};

static const double least_gain = 1.02;

bool pt_settling_add(struct pt_settling *settling, uint32_t groups, uint64_t run_ns)
{
    settling->groups += groups;
    settling->busy_ns += run_ns;
    settling->elapsed_ns += run_ns;
    if (settling->busy_ns * STEADY_WINDOWS < settling->steady_ns)
        return run_ns > 0;
    const double speed = 1e6 * (double)settling->groups / (double)settling->busy_ns;
    settling->groups = settling->busy_ns = 0;
    settling->speeds[settling->windows] = speed;
    settling->ends_ns[settling->windows++] = (double)settling->elapsed_ns;
    /* Small gains add up against the last one that counted. */
    if (speed > least_gain * settling->best_speed) {
        settling->best_speed = speed;
        settling->gained_ns = settling->elapsed_ns;
    }
    const bool is_back = settling->known_speed > 0 && least_gain * speed >= settling->known_speed;
    return !is_back && settling->windows < PT_MOST_WINDOWS &&
           settling->elapsed_ns - settling->gained_ns < settling->steady_ns;
}

/* It leaves a size alone that is near, so that noise does not change it to and fro. */
uint32_t pt_settling_resize(uint32_t groups, uint64_t run_ns, uint64_t wanted_ns)
{
    if (run_ns < wanted_ns && groups < MOST_GROUPS)
        return groups * (4 * run_ns < wanted_ns && 2 * groups < MOST_GROUPS ? 4 : 2);
    return run_ns > 3 * wanted_ns && groups > PT_FEWEST_GROUPS ? groups / 2 : groups;
}
