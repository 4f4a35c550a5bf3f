/* Prints devices, for `devices` and `validate`. */
#ifndef PT_CLI_DEVICE_REPORT_H
#define PT_CLI_DEVICE_REPORT_H
#include "cli/output.h"
#include "device/devices.h"

/* Drives their checks or validations to the end, with progress. False if a signal came first. */
bool pt_devices_await(pt_devices *devices);

/* A few lines for each. */
bool pt_devices_print(const pt_devices *devices, const struct pt_output *output,
                      struct pt_error *err);
/* Every check of one that is ready. */
bool pt_device_print_checks(FILE *to, const struct pt_known_device *device,
                            const struct pt_output *output, struct pt_error *err);
#endif
