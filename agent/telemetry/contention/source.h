/* What each source of evidence provides to contention.c. */
#ifndef PT_TELEMETRY_CONTENTION_SOURCE_H
#define PT_TELEMETRY_CONTENTION_SOURCE_H
#include "agent/telemetry/contention/contention.h"
#include "agent/telemetry/procfs.h"

#include <time.h>

struct pt_contention_finding {
    double share;     /* may pass 1, since the kernel books time in lumps */
    pid_t greediest;  /* 0 for none, or for one that has no pid in our namespace */
    const char *name; /* for one that is no process; or NULL */
    const char *gap;  /* why a small share proves nothing; NULL if it does */
};

/* A source has `begin` and `end`, or `overall`, or all three. Each is false when it has no verdict.
 */
struct pt_contention_source {
    const char *name;
    /* NULL if the source knows nothing of this GPU. The arguments outlive the state. */
    void *(*open)(const struct pt_gpu_identity *gpu, struct pt_procfs *procfs);
    bool (*begin)(void *state);
    bool (*end)(void *state, struct pt_contention_finding *out); /* only after a successful begin */
    bool (*overall)(void *state, struct pt_contention_finding *out);
    void (*close)(void *state);
};

extern const struct pt_contention_source pt_cpu_source, pt_drm_source, pt_nvml_source;

static inline bool pt_read_clock_ns(clockid_t clock, uint64_t *out)
{
    struct timespec time;
    if (clock_gettime(clock, &time) != 0)
        return false;
    *out = (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
    return true;
}
#endif
