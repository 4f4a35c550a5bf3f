/* How some CPUs have spent their time, from /proc/stat. It covers the processes that a PID
 * namespace or hidepid hides, but only in ticks. */
#ifndef PT_TELEMETRY_CPU_TOTALS_H
#define PT_TELEMETRY_CPU_TOTALS_H
#include "agent/telemetry/procfs.h"

#include <sched.h>

/* Each is a sum over the CPUs, since boot. */
struct pt_cpu_totals {
    double idle_ns; /* which the kernel times exactly; the others it only samples */
    double interrupts_ns, stolen_ns, all_ns;
    double resolution_ns; /* by which the difference of two readings of one of them may be wrong */
};

/* False if the file is missing, lacks one of the CPUs, or is a container's imitation. */
bool pt_cpu_totals_read(const struct pt_procfs *procfs, const cpu_set_t *cpus,
                        struct pt_cpu_totals *out);
#endif
