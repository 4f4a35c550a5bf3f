#include "agent/telemetry/nvml.h"

#include "agent/telemetry/pci.h"

#include <dlfcn.h>
#include <math.h>
#include <string.h>

#define CLOCK_GRAPHICS 0
#define SENSOR_GPU 0

/* A list can grow between the call that sizes it and the call that fills it. */
#define LIST_ATTEMPTS 3
#define LIST_SLACK 8

struct nvml_device;

typedef enum pt_nvml_result find_device_fn(const char *name, struct nvml_device **out);
typedef enum pt_nvml_result list_processes_fn(struct nvml_device *device, uint32_t *count,
                                              struct pt_nvml_process *processes);

struct pt_nvml {
    void *library;
    struct nvml_device *device;
    enum pt_nvml_result (*init)(void);
    enum pt_nvml_result (*shutdown)(void);
    find_device_fn *find_by_uuid, *find_by_pci;
    list_processes_fn *list_graphics, *list_compute;
    enum pt_nvml_result (*list_samples)(struct nvml_device *device, struct pt_nvml_sample *samples,
                                        uint32_t *count, uint64_t since_us);
    enum pt_nvml_result (*read_clock)(struct nvml_device *device, int clock, uint32_t *mhz);
};

/* `function` is the address of a function pointer, to which ISO C cannot assign a void pointer. */
static bool load(void *library, const char *name, void *function)
{
    void *symbol = dlsym(library, name);
    memcpy(function, &symbol, sizeof symbol);
    return symbol != NULL;
}

static bool load_functions(struct pt_nvml *nvml)
{
    void *library = nvml->library;
    return load(library, "nvmlInit_v2", &nvml->init) &&
           load(library, "nvmlShutdown", &nvml->shutdown) &&
           load(library, "nvmlDeviceGetHandleByUUID", &nvml->find_by_uuid) &&
           load(library, "nvmlDeviceGetHandleByPciBusId_v2", &nvml->find_by_pci) &&
           load(library, "nvmlDeviceGetGraphicsRunningProcesses", &nvml->list_graphics) &&
           load(library, "nvmlDeviceGetComputeRunningProcesses", &nvml->list_compute) &&
           load(library, "nvmlDeviceGetProcessUtilization", &nvml->list_samples) &&
           load(library, "nvmlDeviceGetClockInfo", &nvml->read_clock);
}

static bool find_device(struct pt_nvml *nvml, const struct pt_gpu_identity *gpu)
{
    char uuid[sizeof "GPU-00000000-0000-0000-0000-000000000000"] = "GPU";
    for (size_t i = 0; i < sizeof gpu->uuid; i++) {
        bool starts_group = i == 0 || i == 4 || i == 6 || i == 8 || i == 10;
        size_t used = strlen(uuid);
        snprintf(uuid + used, sizeof uuid - used, "%s%02x", starts_group ? "-" : "", gpu->uuid[i]);
    }
    if (nvml->find_by_uuid(uuid, &nvml->device) == PT_NVML_SUCCESS)
        return true;
    return gpu->has_pci &&
           nvml->find_by_pci(pt_pci_address_of(gpu).text, &nvml->device) == PT_NVML_SUCCESS;
}

struct pt_nvml *pt_nvml_open(const struct pt_gpu_identity *gpu)
{
    struct pt_nvml *nvml = gpu->vendor_id == PT_VENDOR_NVIDIA ? calloc(1, sizeof *nvml) : NULL;
    if (!nvml)
        return NULL;
    /* Never unmapped, since nothing promises that its threads end with nvmlShutdown. */
    nvml->library = dlopen("libnvidia-ml.so.1", RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (nvml->library) {
        if (load_functions(nvml) && nvml->init() == PT_NVML_SUCCESS) {
            if (find_device(nvml, gpu))
                return nvml;
            nvml->shutdown();
        }
        dlclose(nvml->library);
    }
    free(nvml);
    return NULL;
}

void pt_nvml_close(struct pt_nvml *nvml)
{
    if (!nvml)
        return;
    nvml->shutdown();
    dlclose(nvml->library);
    free(nvml);
}

bool pt_nvml_clock_mhz(const struct pt_nvml *nvml, double *out)
{
    uint32_t mhz = 0;
    if (nvml->read_clock(nvml->device, CLOCK_GRAPHICS, &mhz) != PT_NVML_SUCCESS || mhz == 0)
        return false;
    *out = mhz;
    return true;
}

double pt_nvml_top_clock_mhz(const struct pt_nvml *nvml)
{
    enum pt_nvml_result (*read_top)(struct nvml_device * device, int clock, uint32_t *out);
    uint32_t mhz;
    return load(nvml->library, "nvmlDeviceGetMaxClockInfo", &read_top) &&
                   read_top(nvml->device, CLOCK_GRAPHICS, &mhz) == PT_NVML_SUCCESS
               ? mhz
               : 0;
}

/* A driver may lack any of these functions, and a GPU may not support it. */
struct pt_nvml_levels pt_nvml_read_levels(const struct pt_nvml *nvml)
{
    enum pt_nvml_result (*read)(struct nvml_device * device, void *out);
    enum pt_nvml_result (*read_sensor)(struct nvml_device * device, int sensor, uint32_t *out);
    struct {
        uint32_t gpu, memory;
    } percent;
    struct {
        uint64_t total, free, used;
    } bytes;
    uint32_t milliwatts, celsius;
    struct pt_nvml_levels levels = {NAN, NAN, NAN, NAN};
    if (load(nvml->library, "nvmlDeviceGetUtilizationRates", &read) &&
        read(nvml->device, &percent) == PT_NVML_SUCCESS)
        levels.busy_percent = percent.gpu;
    if (load(nvml->library, "nvmlDeviceGetMemoryInfo", &read) &&
        read(nvml->device, &bytes) == PT_NVML_SUCCESS)
        levels.used_bytes = (double)bytes.used;
    if (load(nvml->library, "nvmlDeviceGetPowerUsage", &read) &&
        read(nvml->device, &milliwatts) == PT_NVML_SUCCESS)
        levels.watts = milliwatts / 1e3;
    if (load(nvml->library, "nvmlDeviceGetTemperature", &read_sensor) &&
        read_sensor(nvml->device, SENSOR_GPU, &celsius) == PT_NVML_SUCCESS)
        levels.celsius = celsius;
    return levels;
}

bool pt_nvml_add_processes(const struct pt_nvml *nvml, enum pt_nvml_context context,
                           pt_nvml_processes *processes)
{
    list_processes_fn *list =
        context == PT_NVML_GRAPHICS ? nvml->list_graphics : nvml->list_compute;
    uint32_t count = 0;
    for (int attempt = 0; attempt < LIST_ATTEMPTS; attempt++) {
        count += LIST_SLACK;
        if (!PT_RESERVE(processes, count))
            return false;
        enum pt_nvml_result result =
            list(nvml->device, &count, processes->items + processes->count);
        if (result == PT_NVML_SUCCESS)
            processes->count += count;
        if (result != PT_NVML_INSUFFICIENT_SIZE)
            return result == PT_NVML_SUCCESS;
    }
    return false;
}

bool pt_nvml_add_samples(const struct pt_nvml *nvml, uint64_t since_us, pt_nvml_samples *samples)
{
    uint32_t count = 0;
    enum pt_nvml_result result = nvml->list_samples(nvml->device, NULL, &count, since_us);
    for (int attempt = 0; result == PT_NVML_INSUFFICIENT_SIZE && attempt < LIST_ATTEMPTS;
         attempt++) {
        count += LIST_SLACK;
        if (!PT_RESERVE(samples, count))
            return false;
        result =
            nvml->list_samples(nvml->device, samples->items + samples->count, &count, since_us);
        if (result == PT_NVML_SUCCESS)
            samples->count += count;
    }
    return result == PT_NVML_SUCCESS || result == PT_NVML_NOT_FOUND;
}
