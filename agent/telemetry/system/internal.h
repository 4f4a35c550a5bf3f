/* The sampler's state. sampler.c reads the sources, and reading.c takes the values that they give.
 */
#ifndef PT_TELEMETRY_SYSTEM_INTERNAL_H
#define PT_TELEMETRY_SYSTEM_INTERNAL_H
#include "agent/telemetry/system/source.h"
#include "base/map.h"

#define PT_SYSTEM_SOURCES 5

/* The machine, or one GPU. */
struct pt_sampled_device {
    struct pt_gpu_identity gpu;
    DIR *device;
    char group[64];
    void *states[PT_SYSTEM_SOURCES];
    uint64_t read_ns;
    struct pt_counter_status {
        bool has_values;
        const char *why, *told_why;
    } counters[PT_SYSTEM_TRACK_COUNT];
};

struct pt_sampler {
    struct pt_sampler_setup setup;
    struct pt_procfs procfs;
    bool chosen[PT_SYSTEM_TRACK_COUNT];
    PT_VEC(struct pt_sampled_device *) subjects; /* the machine comes first */
    struct pt_sampled_device *current;
    struct pt_map tracks;
    struct pt_samples samples;
    uint64_t before_ns;
    bool out_of_memory;
};

/* A counter's track for the current device. */
struct pt_track_info pt_sampler_track(const struct pt_sampler *sampler,
                                      enum pt_system_track counter);
#endif
