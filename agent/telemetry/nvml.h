/* The little of NVIDIA's management library that we use, loaded at run time. */
#ifndef PT_TELEMETRY_NVML_H
#define PT_TELEMETRY_NVML_H
#include "agent/telemetry/gpu_identity.h"
#include "base/vec.h"

/* nvmlReturn_t */
enum pt_nvml_result {
    PT_NVML_SUCCESS = 0,
    PT_NVML_NOT_FOUND = 6,
    PT_NVML_INSUFFICIENT_SIZE = 7,
};

/* nvmlProcessInfo_v1_t, the one layout that is the same in every driver */
struct pt_nvml_process {
    uint32_t pid;
    uint64_t memory_bytes;
};

/* nvmlProcessUtilizationSample_t */
struct pt_nvml_sample {
    uint32_t pid;
    uint64_t time_us;      /* CLOCK_REALTIME */
    uint32_t core_percent; /* graphics and compute */
    uint32_t memory_percent, encoder_percent, decoder_percent;
};

typedef PT_VEC(struct pt_nvml_process) pt_nvml_processes;
typedef PT_VEC(struct pt_nvml_sample) pt_nvml_samples;

enum pt_nvml_context {
    PT_NVML_GRAPHICS,
    PT_NVML_COMPUTE,
};

struct pt_nvml;

/* NULL for another maker's GPU, or if the library is missing or does not know this GPU. */
struct pt_nvml *pt_nvml_open(const struct pt_gpu_identity *gpu);
void pt_nvml_close(struct pt_nvml *nvml); /* accepts NULL */

bool pt_nvml_clock_mhz(const struct pt_nvml *nvml, double *out);
/* 0 where the driver does not tell. */
double pt_nvml_top_clock_mhz(const struct pt_nvml *nvml);

/* Each is NaN where the GPU does not tell. */
struct pt_nvml_levels {
    double busy_percent, used_bytes, watts, celsius;
};

struct pt_nvml_levels pt_nvml_read_levels(const struct pt_nvml *nvml);

/* Appends the processes that have such a context. Their pids may be those outside our container. */
bool pt_nvml_add_processes(const struct pt_nvml *nvml, enum pt_nvml_context context,
                           pt_nvml_processes *processes);

/* Appends the samples taken after `since_us`, if any. False where the GPU cannot sample. */
bool pt_nvml_add_samples(const struct pt_nvml *nvml, uint64_t since_us, pt_nvml_samples *samples);
#endif
