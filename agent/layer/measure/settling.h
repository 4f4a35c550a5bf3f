/* The warm-up's rule: how large each run is, and when the GPU's speed has stopped rising.
 * Arithmetic alone. A speed is in workgroups a millisecond. */
#ifndef PT_LAYER_SETTLING_H
#define PT_LAYER_SETTLING_H
#include <stdbool.h>
#include <stdint.h>

#define PT_FEWEST_GROUPS 16
#define PT_MOST_WINDOWS 80 /* which limits its time */

/* Set the first two, and leave the rest zero. */
struct pt_settling {
    uint64_t steady_ns;       /* with no gain, after which it ends */
    double known_speed;       /* at which an earlier warm-up ended; or 0 */
    uint64_t groups, busy_ns; /* of the window that is open */
    uint64_t elapsed_ns, gained_ns;
    double best_speed;
    uint32_t windows;
    double speeds[PT_MOST_WINDOWS], ends_ns[PT_MOST_WINDOWS];
};

/* Takes a run's time on the GPU. False once no more runs are needed. */
bool pt_settling_add(struct pt_settling *settling, uint32_t groups, uint64_t run_ns);
/* The size, a power of two, that brings a run towards a time of `wanted_ns` to twice that. */
uint32_t pt_settling_resize(uint32_t groups, uint64_t run_ns, uint64_t wanted_ns);
#endif
