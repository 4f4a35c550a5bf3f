#include "agent/telemetry/drm_clients.h"

#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/pci.h"
#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#define NODE_FOLDER "/dev/dri/"

static bool is_named(const char *node, const char *prefix, int64_t number)
{
    char expected[48];
    snprintf(expected, sizeof expected, NODE_FOLDER "%s%" PRId64, prefix, number);
    return strcmp(node, expected) == 0;
}

static bool is_numbered(dev_t device, int64_t node_major, int64_t node_minor)
{
    return major(device) == node_major && minor(device) == node_minor;
}

/* A container may rename a node, so its name counts only when its number cannot be had. */
static bool is_our_node(const struct pt_procfs *procfs, const struct pt_gpu_identity *gpu,
                        const char *link, const char *node)
{
    struct stat status;
    if (fstatat(procfs->fd, link, &status, 0) == 0 && S_ISCHR(status.st_mode))
        return (gpu->has_render_node &&
                is_numbered(status.st_rdev, gpu->render_major, gpu->render_minor)) ||
               (gpu->has_primary_node &&
                is_numbered(status.st_rdev, gpu->primary_major, gpu->primary_minor));
    return (gpu->has_render_node && is_named(node, "renderD", gpu->render_minor)) ||
           (gpu->has_primary_node && is_named(node, "card", gpu->primary_minor));
}

static bool read_client(const struct pt_procfs *procfs, const struct pt_gpu_identity *gpu,
                        pid_t pid, int fd, struct pt_fdinfo *out)
{
    char link[32];
    char node[64];
    snprintf(link, sizeof link, "%d/fd/%d", pid, fd);
    if (!pt_kernel_read_link(procfs->fd, node, sizeof node, "%s", link) ||
        !pt_starts_with(node, NODE_FOLDER))
        return false;

    /* Where the nodes are known, this spares another GPU the read that would wake it. */
    bool by_node = gpu->has_render_node && gpu->has_primary_node;
    if (by_node && !is_our_node(procfs, gpu, link, node))
        return false;

    char text[8192];
    if (!pt_kernel_read(procfs->fd, text, sizeof text, "%d/fdinfo/%d", pid, fd) ||
        !pt_fdinfo_parse(text, strlen(text), out) || !out->has_client_id)
        return false;
    if (by_node)
        return true;
    if (gpu->has_pci && out->pdev[0] != '\0')
        return strcmp(out->pdev, pt_pci_address_of(gpu).text) == 0;
    return is_our_node(procfs, gpu, link, node);
}

static bool add_once(pt_drm_handles *handles, struct pt_drm_handle handle)
{
    PT_EACH (known, handles) {
        if (known->pid == handle.pid && known->fd == handle.fd &&
            known->client_id == handle.client_id)
            return true;
    }
    return PT_APPEND(handles, handle);
}

bool pt_drm_find_handles(const struct pt_procfs *procfs, const struct pt_gpu_identity *gpu,
                         pid_t pid, pt_drm_handles *handles, bool *refused)
{
    DIR *folder = pt_kernel_open_folder(procfs->fd, "%d/fd", pid);
    if (!folder) {
        *refused |= errno == EACCES || errno == EPERM;
        return true;
    }
    bool fits = true;
    for (int fd; fits && pt_kernel_next_number(folder, &fd);) {
        struct pt_fdinfo info;
        errno = 0;
        if (read_client(procfs, gpu, pid, fd, &info))
            fits = add_once(handles, (struct pt_drm_handle){pid, fd, info.client_id});
        else /* root without CAP_SYS_PTRACE may list them, but not read them */
            *refused |= errno == EACCES || errno == EPERM;
    }
    closedir(folder);
    return fits;
}

bool pt_drm_read_handle(const struct pt_procfs *procfs, const struct pt_gpu_identity *gpu,
                        const struct pt_drm_handle *handle, struct pt_fdinfo *out)
{
    struct pt_fdinfo info;
    if (!read_client(procfs, gpu, handle->pid, handle->fd, &info) ||
        info.client_id != handle->client_id)
        return false;
    *out = info;
    return true;
}
