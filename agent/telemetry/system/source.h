/* What the sampler and its sources give each other. */
#ifndef PT_TELEMETRY_SYSTEM_SOURCE_H
#define PT_TELEMETRY_SYSTEM_SOURCE_H
#include "agent/telemetry/procfs.h"
#include "agent/telemetry/system/sampler.h"

#include <math.h>

#define PT_MIB 1048576.0

/* One reading of the machine, or of one GPU. */
struct pt_reading {
    struct pt_sampler *sampler;
    const char *root;
    const struct pt_procfs *procfs;
    pid_t app;
    const struct pt_gpu_identity *gpu; /* NULL for the machine */
    DIR *device;                       /* the GPU's folder in sysfs, or NULL */
    uint64_t now_ns;
    uint64_t elapsed_ns; /* since this source was last read; 0 the first time */
};

struct pt_system_source {
    bool of_gpu; /* it has a state for each GPU, and is not read while that sleeps */
    enum pt_system_track first, last; /* it is not read unless one of these is chosen */
    size_t state_size;                /* the state starts as all zeroes */
    bool (*read)(void *state, const struct pt_reading *reading); /* false when out of memory */
    void (*release)(void *state);                                /* optional */
};

extern const struct pt_system_source pt_cores_source, pt_app_source, pt_sensors_source,
    pt_nvidia_source, pt_clients_source;

/* Gives the value of a track, which is named by `name` or else by its counter. NaN is no value. Of
 * two sources that give the same track, the earlier counts. */
void pt_reading_put(const struct pt_reading *reading, enum pt_system_track counter,
                    const char *name, double value);
/* The same for a track that keeps its `identity` while its name and description may change. A NULL
 * name or description is the counter's own. */
struct pt_track_title {
    const char *identity, *name, *description;
};
void pt_reading_put_titled(const struct pt_reading *reading, enum pt_system_track counter,
                           struct pt_track_title title, double value);
/* Gives a better reason for a counter to be absent, as a constant string. */
void pt_reading_explain(const struct pt_reading *reading, enum pt_system_track counter,
                        const char *why);
bool pt_reading_wants(const struct pt_reading *reading, enum pt_system_track counter);
/* For a process of this procfs, or with `is_local` false, of one that we cannot see. */
void pt_reading_put_process(const struct pt_reading *reading, enum pt_system_track counter,
                            pid_t pid, bool is_local, double value);
#endif
