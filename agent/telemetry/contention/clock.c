/* The GPU's clock, from wherever its driver publishes it. */
#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/nvml.h"
#include "agent/telemetry/sysfs.h"
#include "base/vec.h"

#include <fcntl.h>

/* Under the device's own folder. */
static const struct pt_sensor device_clocks[] = {
    {"hwmon", "hwmon*", "freq1_input", 1e6}, /* amdgpu */
    {"drm", "card*", "gt_act_freq_mhz", 1},  /* i915 */
    {"tile0", "gt0", "freq0/act_freq", 1},   /* xe */
    {"devfreq", "[!.]*", "cur_freq", 1e6},   /* panfrost, panthor */
};

/* Under /sys: msm's DRM node belongs to the display controller, and kgsl has none. */
static const struct pt_sensor adreno_clocks[] = {
    {"class/devfreq", "*.gpu", "cur_freq", 1e6},
    {"class/kgsl", "kgsl-3d0", "clock_mhz", 1},
};

/* Closes `base`, which may be NULL. */
static bool read_any_clock(DIR *base, const struct pt_sensor *clocks, size_t count, double *out)
{
    if (!base)
        return false;
    double mhz = 0;
    /* Intel's drivers say 0 while the GPU rests, which is not the speed that any work ran at. */
    for (size_t i = 0; i < count && mhz == 0 && !pt_sysfs_is_suspended(base); i++)
        pt_sysfs_read(base, &clocks[i], &mhz);
    closedir(base);
    if (mhz > 0)
        *out = mhz;
    return mhz > 0;
}

bool pt_sysfs_clock_mhz(const struct pt_gpu_identity *gpu, const char *root, double *out)
{
    return read_any_clock(pt_sysfs_open_device(gpu, root), device_clocks, PT_COUNT(device_clocks),
                          out) ||
           (gpu->vendor_id == PT_VENDOR_QUALCOMM &&
            read_any_clock(pt_kernel_open_folder(AT_FDCWD, "%s/sys", root), adreno_clocks,
                           PT_COUNT(adreno_clocks), out));
}

bool pt_gpu_clock_mhz(const struct pt_gpu_identity *gpu, const char *root, double *out)
{
    if (gpu->is_cpu)
        return false;
    if (pt_sysfs_clock_mhz(gpu, root, out))
        return true;
    struct pt_nvml *nvml = pt_nvml_open(gpu);
    bool found = nvml && pt_nvml_clock_mhz(nvml, out);
    pt_nvml_close(nvml);
    return found;
}
