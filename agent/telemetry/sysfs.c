#include "agent/telemetry/sysfs.h"

#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/pci.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static DIR *open_node_device(const char *root, int64_t major, int64_t minor)
{
    return pt_kernel_open_folder(AT_FDCWD, "%s/sys/dev/char/%" PRId64 ":%" PRId64 "/device", root,
                                 major, minor);
}

DIR *pt_sysfs_open_device(const struct pt_gpu_identity *gpu, const char *root)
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

bool pt_sysfs_is_suspended(DIR *device)
{
    char status[32];
    return pt_kernel_read(dirfd(device), status, sizeof status, "power/runtime_status") &&
           strcmp(status, "suspended\n") == 0;
}

static bool read_number(DIR *folder, const char *name, const struct pt_sensor *sensor, double *out)
{
    char text[32], *end;
    if (!pt_kernel_read(dirfd(folder), text, sizeof text, "%s/%s", name, sensor->file))
        return false;
    const long long value = strtoll(text, &end, 10);
    if (end != text)
        *out = (double)value / sensor->per_unit;
    return end != text;
}

bool pt_sysfs_read(DIR *base, const struct pt_sensor *sensor, double *out)
{
    if (!sensor->folder)
        return read_number(base, ".", sensor, out);
    DIR *folder = pt_kernel_open_folder(dirfd(base), "%s", sensor->folder);
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry; !found && (entry = readdir(folder));)
        found = fnmatch(sensor->pattern, entry->d_name, 0) == 0 &&
                read_number(folder, entry->d_name, sensor, out);
    closedir(folder);
    return found;
}
