/* The GPU's clock, from wherever its driver publishes it. `root` holds sys/, and is "" outside
 * tests. */
#ifndef PT_TELEMETRY_CONTENTION_CLOCK_H
#define PT_TELEMETRY_CONTENTION_CLOCK_H
#include "agent/telemetry/gpu_identity.h"
#include "wire/contention.h"

struct pt_clock_reading {
    double mhz, top_mhz; /* the second is 0 if it is not known */
    enum pt_clock_source source;
};

/* It borrows its arguments, and may have to start NVML, which is slow. NULL for a CPU, and when out
 * of memory; the others accept that. */
struct pt_clock *pt_clock_open(const struct pt_gpu_identity *gpu, const char *root);
/* At this moment, so call it while the GPU works. False, with *out untouched, when it cannot be
 * read, or the GPU is asleep. */
bool pt_clock_read(struct pt_clock *clock, struct pt_clock_reading *out);
void pt_clock_close(struct pt_clock *clock);
/* The same without NVML. */
bool pt_sysfs_clock_mhz(const struct pt_gpu_identity *gpu, const char *root, double *out);
#endif
