/* The calibration shader's times in the latest launches on each GPU, kept in the cache. */
#ifndef PT_STORE_CALIBRATION_H
#define PT_STORE_CALIBRATION_H
#include "model/profile.h"

/* Adds a time for the profile's machine, GPU and driver, unless it is NaN, and sums up those that
 * are kept. A cache that cannot be used gives what a new device does. */
struct pt_calibration pt_calibration_learn(const struct pt_machine *machine,
                                           const struct pt_gpu *gpu, double time_ns);
#endif
