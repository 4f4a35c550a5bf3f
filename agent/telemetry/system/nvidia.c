/* What NVML tells of a GPU and its processes. */
#include "agent/telemetry/nvml.h"
#include "agent/telemetry/system/source.h"

#include <time.h>

struct nvidia {
    bool tried;
    struct pt_nvml *nvml;
    uint64_t since_us;
    pt_nvml_processes processes;
    pt_nvml_samples samples; /* the last that came; the driver makes them slower than we ask */
    uint64_t sampled_ns;
};

enum {
    SAMPLE_LIFE_NS = 1000000000, /* the longest of the driver's windows */
};

static bool take_samples(struct nvidia *nvidia, const struct pt_reading *reading)
{
    pt_nvml_samples fresh = {0};
    const bool supported = pt_nvml_add_samples(nvidia->nvml, nvidia->since_us, &fresh);
    if (fresh.count || reading->now_ns - nvidia->sampled_ns > SAMPLE_LIFE_NS) {
        const pt_nvml_samples old = nvidia->samples;
        nvidia->samples = fresh;
        nvidia->sampled_ns = reading->now_ns;
        fresh = old;
    }
    PT_VEC_FREE(&fresh);
    PT_EACH (sample, &nvidia->samples)
        nvidia->since_us = PT_MAX(nvidia->since_us, sample->time_us);
    return supported;
}

static void read_processes(struct nvidia *nvidia, const struct pt_reading *reading)
{
    const bool is_local = pt_procfs_is_the_hosts(reading->procfs);
    const bool sampled =
        pt_reading_wants(reading, PT_GPU_PROCESS_BUSY) && take_samples(nvidia, reading);
    nvidia->processes.count = 0;
    pt_nvml_add_processes(nvidia->nvml, PT_NVML_GRAPHICS, &nvidia->processes);
    pt_nvml_add_processes(nvidia->nvml, PT_NVML_COMPUTE, &nvidia->processes);
    PT_EACH (process, &nvidia->processes) {
        double percent = 0;
        unsigned count = 0;
        PT_EACH (sample, &nvidia->samples) {
            if (sample->pid == process->pid && sample->core_percent <= 100) {
                percent += sample->core_percent;
                count++;
            }
        }
        /* The driver leaves out a process that did nothing. */
        if (sampled)
            pt_reading_put_process(reading, PT_GPU_PROCESS_BUSY, (pid_t)process->pid, is_local,
                                   count ? percent / count : 0);
        if (process->memory_bytes != UINT64_MAX)
            pt_reading_put_process(reading, PT_GPU_PROCESS_MEMORY, (pid_t)process->pid, is_local,
                                   (double)process->memory_bytes / PT_MIB);
    }
}

static bool read_nvidia(void *state, const struct pt_reading *reading)
{
    struct nvidia *nvidia = state;
    if (reading->gpu->vendor_id != PT_VENDOR_NVIDIA)
        return true;
    if (!nvidia->tried) {
        *nvidia = (struct nvidia){true, pt_nvml_open(reading->gpu),
                                  .since_us = (uint64_t)time(NULL) * 1000000};
        for (enum pt_system_track counter = PT_GPU_BUSY; counter < PT_SYSTEM_TRACK_COUNT; counter++)
            pt_reading_explain(
                reading, counter,
                nvidia->nvml ? "NVML does not report this value for this GPU, or lists no process"
                             : "libnvidia-ml.so.1 is missing, or does not know this GPU");
    }
    if (!nvidia->nvml)
        return true;
    const struct pt_nvml_levels levels = pt_nvml_read_levels(nvidia->nvml);
    double mhz;
    pt_reading_put(reading, PT_GPU_BUSY, NULL, levels.busy_percent);
    pt_reading_put(reading, PT_GPU_FREQUENCY, NULL,
                   pt_nvml_clock_mhz(nvidia->nvml, &mhz) ? mhz : NAN);
    pt_reading_put(reading, PT_GPU_MEMORY, NULL, levels.used_bytes / PT_MIB);
    pt_reading_put(reading, PT_GPU_POWER, NULL, levels.watts);
    pt_reading_put(reading, PT_GPU_TEMPERATURE, NULL, levels.celsius);
    if (pt_reading_wants(reading, PT_GPU_PROCESS_BUSY) ||
        pt_reading_wants(reading, PT_GPU_PROCESS_MEMORY))
        read_processes(nvidia, reading);
    return true;
}

static void release_nvidia(void *state)
{
    struct nvidia *nvidia = state;
    pt_nvml_close(nvidia->nvml);
    PT_VEC_FREE(&nvidia->processes);
    PT_VEC_FREE(&nvidia->samples);
}

const struct pt_system_source pt_nvidia_source = {
    .of_gpu = true,
    .first = PT_GPU_BUSY,
    .last = PT_GPU_PROCESS_MEMORY,
    .state_size = sizeof(struct nvidia),
    .read = read_nvidia,
    .release = release_nvidia,
};
