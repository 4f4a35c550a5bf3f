#include "agent/telemetry/contention/clock.h"

#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/nvml.h"
#include "agent/telemetry/sysfs.h"

#include <fcntl.h>
#include <string.h>

static const struct place {
    enum pt_clock_source source;
    bool is_adreno; /* under /sys: msm's DRM node is the display controller's, and kgsl has none */
    struct pt_sensor now;
    const char *top_file; /* beside it, in its unit */
} places[] = {
    {PT_CLOCK_AMDGPU, false, {"hwmon", "hwmon*", "freq1_input", 1e6}, NULL},
    {PT_CLOCK_I915, false, {"drm", "card*", "gt_act_freq_mhz", 1}, "gt_RP0_freq_mhz"},
    {PT_CLOCK_XE, false, {"tile0", "gt0", "freq0/act_freq", 1}, "freq0/rp0_freq"},
    {PT_CLOCK_DEVFREQ, false, {"devfreq", "[!.]*", "cur_freq", 1e6}, "max_freq"},
    {PT_CLOCK_DEVFREQ, true, {"class/devfreq", "*.gpu", "cur_freq", 1e6}, "max_freq"},
    {PT_CLOCK_KGSL, true, {"class/kgsl", "kgsl-3d0", "clock_mhz", 1}, "max_clock_mhz"},
};

struct pt_clock {
    const struct pt_gpu_identity *gpu;
    const char *root;
    struct pt_nvml *nvml;
    bool has_asked_top;
    double top_mhz;
};

/* amdgpu lists its levels, each as "2: 2475Mhz". */
static double top_of_amdgpu(DIR *device)
{
    char text[1024];
    double top_mhz = 0;
    if (!pt_kernel_read(dirfd(device), text, sizeof text, "pp_dpm_sclk"))
        return 0;
    for (const char *colon = text; (colon = strchr(colon, ':')); colon++)
        top_mhz = PT_MAX(top_mhz, (double)strtoul(colon + 1, NULL, 10));
    return top_mhz;
}

static double top_of(DIR *base, const struct place *place)
{
    struct pt_sensor sensor = place->now;
    double top_mhz = 0;
    sensor.file = place->top_file;
    if (!sensor.file)
        return top_of_amdgpu(base);
    pt_sysfs_read(base, &sensor, &top_mhz);
    return top_mhz;
}

/* Closes `base`, which may be NULL. */
static bool read_under(DIR *base, bool is_adreno, bool with_top, struct pt_clock_reading *out)
{
    double mhz = 0;
    /* Intel's drivers say 0 while the GPU rests, which is not the speed that any work ran at. */
    for (size_t i = 0; base && i < PT_COUNT(places) && mhz <= 0 && !pt_sysfs_is_suspended(base);
         i++)
        if (places[i].is_adreno == is_adreno && pt_sysfs_read(base, &places[i].now, &mhz) &&
            mhz > 0)
            *out = (struct pt_clock_reading){mhz, with_top ? top_of(base, &places[i]) : 0,
                                             places[i].source};
    if (base)
        closedir(base);
    return mhz > 0;
}

static bool read_sysfs(const struct pt_gpu_identity *gpu, const char *root, bool with_top,
                       struct pt_clock_reading *out)
{
    return read_under(pt_sysfs_open_device(gpu, root), false, with_top, out) ||
           (gpu->vendor_id == PT_VENDOR_QUALCOMM &&
            read_under(pt_kernel_open_folder(AT_FDCWD, "%s/sys", root), true, with_top, out));
}

bool pt_sysfs_clock_mhz(const struct pt_gpu_identity *gpu, const char *root, double *out)
{
    struct pt_clock_reading reading;
    if (!read_sysfs(gpu, root, false, &reading))
        return false;
    *out = reading.mhz;
    return true;
}

struct pt_clock *pt_clock_open(const struct pt_gpu_identity *gpu, const char *root)
{
    struct pt_clock *clock = gpu->is_cpu ? NULL : malloc(sizeof *clock);
    if (clock)
        *clock = (struct pt_clock){gpu, root, .nvml = pt_nvml_open(gpu)};
    return clock;
}

bool pt_clock_read(struct pt_clock *clock, struct pt_clock_reading *out)
{
    struct pt_clock_reading reading = {.source = PT_CLOCK_NVML};
    if (!clock ||
        !(clock->nvml ? pt_nvml_clock_mhz(clock->nvml, &reading.mhz)
                      : read_sysfs(clock->gpu, clock->root, !clock->has_asked_top, &reading)))
        return false;
    if (!clock->has_asked_top)
        clock->top_mhz = clock->nvml ? pt_nvml_top_clock_mhz(clock->nvml) : reading.top_mhz;
    clock->has_asked_top = true;
    reading.top_mhz = clock->top_mhz;
    *out = reading;
    return true;
}

void pt_clock_close(struct pt_clock *clock)
{
    if (clock)
        pt_nvml_close(clock->nvml);
    free(clock);
}
