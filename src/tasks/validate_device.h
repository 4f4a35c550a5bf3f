/* Validates one of the listed devices. pt_device_pump drives it. */
#ifndef PT_TASKS_VALIDATE_DEVICE_H
#define PT_TASKS_VALIDATE_DEVICE_H
#include "device/devices.h"

/* Logs in and starts. The result, or the failure, goes into the device's report. A `full` one adds
 * the checks that are too slow to come before a first profile. */
void pt_device_validate(struct pt_known_device *device, const char *gpu, bool full);
#endif
