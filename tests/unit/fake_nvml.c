/*
 * Stands in for libnvidia-ml.so.1, with one GPU. It declares NVML's types for itself, so that a
 * slip in ours shows. Environment variables, read at each call, set the scene:
 *
 *   FAKE_NVML_GRAPHICS, FAKE_NVML_COMPUTE   "PID PID ..."
 *   FAKE_NVML_SAMPLES                       "PID:PERCENT ...", with "!" after a stale one
 *
 * A call whose variable is unset is not supported.
 */
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SUCCESS = 0,
    UNINITIALIZED = 1,
    INVALID_ARGUMENT = 2,
    NOT_SUPPORTED = 3,
    NOT_FOUND = 6,
    INSUFFICIENT_SIZE = 7,
};

struct process {
    unsigned pid;
    unsigned long long memory;
};

struct sample {
    unsigned pid;
    unsigned long long time_us;
    unsigned sm, memory, encoder, decoder;
};

static char the_gpu;

static int find(const char *name, const char *expected, void **device)
{
    if (strcmp(name, expected) != 0)
        return NOT_FOUND;
    *device = &the_gpu;
    return SUCCESS;
}

static int list_processes(const char *variable, unsigned *count, struct process *processes)
{
    char *at = getenv(variable);
    if (!at)
        return NOT_SUPPORTED;
    unsigned room = *count;
    for (*count = 0; *at; ++*count) {
        unsigned pid = (unsigned)strtoul(at, &at, 10);
        if (*count < room)
            processes[*count] = (struct process){pid, 1 << 20};
    }
    return *count > room ? INSUFFICIENT_SIZE : SUCCESS;
}

#pragma GCC visibility push(default)

int fake_nvml_users;

int nvmlInit_v2(void)
{
    fake_nvml_users++;
    return SUCCESS;
}

int nvmlShutdown(void)
{
    fake_nvml_users--;
    return SUCCESS;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, void **device)
{
    if (fake_nvml_users == 0)
        return UNINITIALIZED;
    return find(uuid, "GPU-00112233-4455-6677-8899-aabbccddeeff", device);
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *address, void **device)
{
    if (fake_nvml_users == 0)
        return UNINITIALIZED;
    return find(address, "0000:c1:00.0", device);
}

int nvmlDeviceGetClockInfo(const void *device, int clock, unsigned *mhz)
{
    *mhz = clock == 0 ? 1755 : 9501;
    return device == &the_gpu ? SUCCESS : INVALID_ARGUMENT;
}

int nvmlDeviceGetMaxClockInfo(const void *device, int clock, unsigned *mhz)
{
    *mhz = clock == 0 ? 2100 : 9751;
    return device == &the_gpu ? SUCCESS : INVALID_ARGUMENT;
}

int nvmlDeviceGetUtilizationRates(const void *device, unsigned gpu_and_memory[2])
{
    gpu_and_memory[0] = 61;
    gpu_and_memory[1] = 17;
    return device == &the_gpu ? SUCCESS : INVALID_ARGUMENT;
}

int nvmlDeviceGetMemoryInfo(const void *device, unsigned long long total_free_used[3])
{
    total_free_used[0] = 8ULL << 30;
    total_free_used[1] = 3ULL << 30;
    total_free_used[2] = 5ULL << 30;
    return device == &the_gpu ? SUCCESS : INVALID_ARGUMENT;
}

int nvmlDeviceGetPowerUsage(const void *device, unsigned *milliwatts)
{
    *milliwatts = 123500;
    return device == &the_gpu ? SUCCESS : INVALID_ARGUMENT;
}

int nvmlDeviceGetGraphicsRunningProcesses(const void *device, unsigned *count,
                                          struct process *processes)
{
    if (device != &the_gpu)
        return INVALID_ARGUMENT;
    return list_processes("FAKE_NVML_GRAPHICS", count, processes);
}

int nvmlDeviceGetComputeRunningProcesses(const void *device, unsigned *count,
                                         struct process *processes)
{
    if (device != &the_gpu)
        return INVALID_ARGUMENT;
    return list_processes("FAKE_NVML_COMPUTE", count, processes);
}

int nvmlDeviceGetProcessUtilization(const void *device, struct sample *samples, unsigned *count,
                                    unsigned long long since_us)
{
    /* Wide enough for a slow machine; it catches another clock or another unit. */
    long long age_s = (long long)time(NULL) - (long long)(since_us / 1000000);
    if (device != &the_gpu || llabs(age_s) > 24LL * 60 * 60)
        return INVALID_ARGUMENT;
    char *at = getenv("FAKE_NVML_SAMPLES");
    if (!at)
        return NOT_SUPPORTED;
    if (*at == '\0')
        return NOT_FOUND;

    unsigned room = samples ? *count : 0;
    for (*count = 0; *at; ++*count) {
        struct sample sample = {.time_us = since_us + 1000, .memory = 99};
        sample.pid = (unsigned)strtoul(at, &at, 10);
        sample.sm = (unsigned)strtoul(at + 1, &at, 10);
        if (*at == '!') {
            sample.time_us = since_us - 1000;
            at++;
        }
        if (*count < room)
            samples[*count] = sample;
    }
    return *count > room ? INSUFFICIENT_SIZE : SUCCESS;
}

#pragma GCC visibility pop
