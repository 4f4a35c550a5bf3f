/* Finds the DRM clients of one GPU among a process's descriptors. */
#ifndef PT_TELEMETRY_DRM_CLIENTS_H
#define PT_TELEMETRY_DRM_CLIENTS_H
#include "agent/telemetry/fdinfo.h"
#include "agent/telemetry/gpu_identity.h"
#include "agent/telemetry/procfs.h"

/* One descriptor. After dup or fork, or once sent over a socket, a client has several. */
struct pt_drm_handle {
    pid_t pid;
    int fd;
    uint64_t client_id;
};

typedef PT_VEC(struct pt_drm_handle) pt_drm_handles;

/*
 * Appends the process's handles that are not yet in the list; it has none if it has gone. Sets
 * *refused if it is not ours to read. False when out of memory.
 */
bool pt_drm_find_handles(const struct pt_procfs *procfs, const struct pt_gpu_identity *gpu,
                         pid_t pid, pt_drm_handles *handles, bool *refused);

/* False once the descriptor is closed or stands for something else. The read may wake the GPU. */
bool pt_drm_read_handle(const struct pt_procfs *procfs, const struct pt_gpu_identity *gpu,
                        const struct pt_drm_handle *handle, struct pt_fdinfo *out);
#endif
