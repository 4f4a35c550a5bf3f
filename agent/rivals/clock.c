/* The GPU's clock, from wherever its driver publishes it. */
#include "agent/rivals/kernel_file.h"
#include "agent/rivals/nvml.h"
#include "agent/rivals/pci.h"
#include "agent/rivals/rivals.h"
#include "base/vec.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

#define VENDOR_QUALCOMM 0x5143

/* The file `folder`/`pattern`/`file`; numbers in the middle name change between boots. */
struct clock_file {
    const char *folder, *pattern, *file;
    double units_per_mhz;
};

/* Under the device's own folder. */
static const struct clock_file device_clocks[] = {
    {"hwmon", "hwmon*", "freq1_input", 1e6}, /* amdgpu */
    {"drm", "card*", "gt_act_freq_mhz", 1},  /* i915 */
    {"tile0", "gt0", "freq0/act_freq", 1},   /* xe */
    {"devfreq", "[!.]*", "cur_freq", 1e6},   /* panfrost, panthor */
};

/* Under /sys: msm's DRM node belongs to the display controller, and kgsl has none. */
static const struct clock_file adreno_clocks[] = {
    {"class/devfreq", "*.gpu", "cur_freq", 1e6},
    {"class/kgsl", "kgsl-3d0", "clock_mhz", 1},
};

static bool read_clock(DIR *base, const struct clock_file *clock, double *out)
{
    DIR *folder = pt_kernel_open_folder(dirfd(base), "%s", clock->folder);
    if (!folder)
        return false;
    uint64_t value = 0;
    for (const struct dirent *entry; value == 0 && (entry = readdir(folder));) {
        char text[32];
        if (fnmatch(clock->pattern, entry->d_name, 0) == 0 &&
            pt_kernel_read(dirfd(folder), text, sizeof text, "%s/%s", entry->d_name, clock->file))
            value = strtoull(text, NULL, 10);
    }
    closedir(folder);
    /* Intel's drivers say 0 while the GPU rests, which is not the speed that any work ran at. */
    if (value == 0)
        return false;
    *out = (double)value / clock->units_per_mhz;
    return true;
}

/* Reading a sensor could wake the device. */
static bool is_suspended(DIR *device)
{
    char status[32];
    return pt_kernel_read(dirfd(device), status, sizeof status, "power/runtime_status") &&
           strcmp(status, "suspended\n") == 0;
}

/* Closes `base`, which may be NULL. */
static bool read_any_clock(DIR *base, const struct clock_file *clocks, size_t count, double *out)
{
    if (!base)
        return false;
    bool found = false;
    if (!is_suspended(base)) {
        for (size_t i = 0; i < count && !found; i++)
            found = read_clock(base, &clocks[i], out);
    }
    closedir(base);
    return found;
}

static DIR *open_node_device(const char *root, int64_t major, int64_t minor)
{
    return pt_kernel_open_folder(AT_FDCWD, "%s/sys/dev/char/%" PRId64 ":%" PRId64 "/device", root,
                                 major, minor);
}

static DIR *open_device(const struct pt_gpu_identity *gpu, const char *root)
{
    if (gpu->has_pci)
        return pt_kernel_open_folder(AT_FDCWD, "%s/sys/bus/pci/devices/%s", root,
                                     pt_pci_address_of(gpu).text);
    if (gpu->has_render_node)
        return open_node_device(root, gpu->render_major, gpu->render_minor);
    if (gpu->has_primary_node)
        return open_node_device(root, gpu->primary_major, gpu->primary_minor);
    return NULL;
}

bool pt_gpu_clock_mhz(const struct pt_gpu_identity *gpu, const char *root, double *out)
{
    if (gpu->is_cpu)
        return false;
    if (read_any_clock(open_device(gpu, root), device_clocks, PT_COUNT(device_clocks), out))
        return true;
    if (gpu->vendor_id == VENDOR_QUALCOMM)
        return read_any_clock(pt_kernel_open_folder(AT_FDCWD, "%s/sys", root), adreno_clocks,
                              PT_COUNT(adreno_clocks), out);
    struct pt_nvml *nvml = pt_nvml_open(gpu);
    bool found = nvml && pt_nvml_clock_mhz(nvml, out);
    pt_nvml_close(nvml);
    return found;
}
