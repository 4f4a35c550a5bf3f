/* VK_KHR_performance_query: the driver's own counters. */
#ifndef PT_LAYER_HARDWARE_H
#define PT_LAYER_HARDWARE_H
#include "agent/layer/segment.h"

bool pt_hardware_wanted(void);
/* If the job wants them: takes the profiling lock, which must be held before any buffer is begun,
 * describes the counters, and chooses each family's. */
void pt_hardware_start(struct pt_device *device);
void pt_hardware_stop(struct pt_device *device);

/* Fills in a work's value of each of the device's counter_ids, and why any is absent. */
void pt_hardware_read(const struct pt_device *device, const struct pt_measured *measured,
                      double *values, const char **reasons);
#endif
