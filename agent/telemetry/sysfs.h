/* A GPU's folder in sysfs, and the numbers in it. `root` holds sys/, and is "" outside tests. */
#ifndef PT_TELEMETRY_SYSFS_H
#define PT_TELEMETRY_SYSFS_H
#include "agent/telemetry/gpu_identity.h"

#include <dirent.h>

/* The file `folder`/`pattern`/`file`; numbers in the middle name change between boots. With no
 * folder, just `file`. */
struct pt_sensor {
    const char *folder, *pattern, *file;
    double per_unit; /* what the file says for one of our units */
};

/* The caller closes it with closedir. NULL if the GPU has none. */
DIR *pt_sysfs_open_device(const struct pt_gpu_identity *gpu, const char *root);
/* Reading a sensor could then wake the device. */
bool pt_sysfs_is_suspended(DIR *device);
bool pt_sysfs_read(DIR *base, const struct pt_sensor *sensor, double *out);
#endif
