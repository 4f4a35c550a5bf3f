/* Engine time and memory by process, from DRM fdinfo. */
#include "agent/telemetry/drm_clients.h"
#include "agent/telemetry/system/source.h"
#include "base/clock.h"

#include <stdio.h>
#include <string.h>

/* A search of every process's descriptors takes milliseconds. */
#define SEARCH_EVERY_NS (3 * PT_SECOND)

struct client {
    struct pt_drm_handle handle;
    bool has_before;
    struct pt_fdinfo before, after;
};

struct clients {
    PT_VEC(struct client) list;
    uint64_t searched_ns;
    bool is_partial; /* some process could not be searched, at any time */
};

/* A client that several processes hold is put down to the one that has used most CPU time. */
static bool add_handle(struct clients *clients, const struct pt_procfs *procfs,
                       struct pt_drm_handle handle)
{
    PT_EACH (client, &clients->list) {
        if (client->handle.client_id != handle.client_id)
            continue;
        if (client->handle.pid != handle.pid && pt_procfs_cpu_ticks(procfs, handle.pid) >
                                                    pt_procfs_cpu_ticks(procfs, client->handle.pid))
            client->handle = handle;
        return true;
    }
    return PT_APPEND(&clients->list, (struct client){.handle = handle});
}

/* Between whole searches, a new process is searched each time that its age doubles. */
static bool search(struct clients *clients, const struct pt_reading *reading)
{
    const struct pt_procfs *procfs = reading->procfs;
    const bool whole =
        !reading->elapsed_ns || reading->now_ns - clients->searched_ns >= SEARCH_EVERY_NS;
    pt_drm_handles handles = {0};
    bool ok = true;
    if (whole) {
        clients->searched_ns = reading->now_ns;
        clients->is_partial |= !pt_procfs_lists_all(procfs);
    }
    PT_EACH (process, &procfs->others) {
        const uint64_t age = procfs->refreshes - process->found_at;
        if (!process->is_kernel_thread && (whole || (process->found_at && (age & (age - 1)) == 0)))
            ok = ok && pt_drm_find_handles(procfs, reading->gpu, process->pid, &handles,
                                           &clients->is_partial);
    }
    PT_EACH (handle, &handles)
        ok = ok && add_handle(clients, procfs, *handle);
    PT_VEC_FREE(&handles);
    return ok;
}

static void advance(struct clients *clients, const struct pt_reading *reading)
{
    size_t open = 0;
    PT_EACH (client, &clients->list) {
        struct pt_fdinfo info;
        if (!pt_drm_read_handle(reading->procfs, reading->gpu, &client->handle, &info)) {
            clients->searched_ns = 0; /* another process may hold it still */
            continue;
        }
        client->has_before = *client->after.driver && reading->elapsed_ns;
        client->before = client->after;
        client->after = info;
        if (client->has_before)
            pt_fdinfo_advance(&client->after, &client->before);
        clients->list.items[open++] = *client;
    }
    clients->list.count = open;
}

/* Of one process, or with a pid of 0, of all. */
static double engine_percent(const struct clients *clients, const struct pt_reading *reading,
                             pid_t pid, const char *name)
{
    double share = 0;
    PT_EACH (client, &clients->list) {
        const struct pt_fdinfo_engine *after = pt_fdinfo_engine(&client->after, name);
        if (after && client->has_before && (!pid || client->handle.pid == pid))
            share += pt_fdinfo_engine_share(pt_fdinfo_engine(&client->before, name), after,
                                            reading->elapsed_ns);
    }
    return 100 * share;
}

/* A sum over the clients is the GPU's own figure only if none is out of sight. */
static void put_sum(const struct clients *clients, const struct pt_reading *reading,
                    enum pt_system_track counter, const char *name, double percent)
{
    char partial[48 + PT_FDINFO_NAME_SIZE];
    snprintf(partial, sizeof partial, "%s, visible processes", name ? name : "Busy");
    struct pt_track_title title = {name ? name : "", name, NULL};
    if (clients->is_partial) {
        title.name = partial;
        title.description =
            "Counts only the processes that passtime may read. Processes of other users, or "
            "outside the container, are missing, so the GPU may be busier.";
    }
    pt_reading_put_titled(reading, counter, title, percent);
}

/* Engines run side by side, so their shares do not add up. NaN if no client has times. */
static double busiest_engine(const struct clients *clients, const struct pt_reading *reading,
                             pid_t pid)
{
    struct pt_fdinfo all = {0};
    double most = NAN;
    PT_EACH (client, &clients->list) {
        if (client->has_before && (!pid || client->handle.pid == pid) &&
            pt_fdinfo_gives_times(&client->after)) {
            pt_fdinfo_advance(&all, &client->after);
            most = 0;
        }
    }
    for (size_t i = 0; i < all.engine_count; i++) {
        const double percent = engine_percent(clients, reading, pid, all.engines[i].name);
        char name[16 + PT_FDINFO_NAME_SIZE];
        snprintf(name, sizeof name, "Engine %s", all.engines[i].name);
        if (!pid && pt_fdinfo_engine_is_timed(&all.engines[i]))
            put_sum(clients, reading, PT_GPU_ENGINES, name, percent);
        most = PT_MAX(most, percent);
    }
    return most;
}

static double resident_mib(const struct clients *clients, pid_t pid)
{
    double mib = NAN;
    PT_EACH (client, &clients->list)
        if (client->handle.pid == pid && client->after.has_resident)
            mib = (isnan(mib) ? 0 : mib) + (double)client->after.resident_bytes / PT_MIB;
    return mib;
}

static void explain_untimed(const struct pt_reading *reading, const char *driver)
{
    const char *why = strcmp(driver, "panfrost") == 0
                          ? "root must first write 1 to the device's `profiling` file in sysfs"
                      : strcmp(driver, "panthor") == 0
                          ? "root must first write 3 to the device's `profiling` file in sysfs"
                          : "the driver gives no engine times";
    pt_reading_explain(reading, PT_GPU_BUSY, why);
    pt_reading_explain(reading, PT_GPU_ENGINES, why);
    pt_reading_explain(reading, PT_GPU_PROCESS_BUSY, why);
}

static bool read_clients(void *state, const struct pt_reading *reading)
{
    struct clients *clients = state;
    if (!search(clients, reading))
        return false;
    advance(clients, reading);
    put_sum(clients, reading, PT_GPU_BUSY, NULL, busiest_engine(clients, reading, 0));
    PT_EACH (client, &clients->list) {
        const pid_t pid = client->handle.pid;
        if (!pt_fdinfo_gives_times(&client->after))
            explain_untimed(reading, client->after.driver);
        if (!client->after.has_resident)
            pt_reading_explain(reading, PT_GPU_PROCESS_MEMORY,
                               "the driver gives no resident memory");
        pt_reading_put_process(reading, PT_GPU_PROCESS_BUSY, pid, true,
                               busiest_engine(clients, reading, pid));
        pt_reading_put_process(reading, PT_GPU_PROCESS_MEMORY, pid, true,
                               resident_mib(clients, pid));
    }
    return true;
}

static void release_clients(void *state)
{
    struct clients *clients = state;
    PT_VEC_FREE(&clients->list);
}

const struct pt_system_source pt_clients_source = {
    .of_gpu = true,
    .first = PT_GPU_BUSY,
    .last = PT_GPU_PROCESS_MEMORY,
    .state_size = sizeof(struct clients),
    .read = read_clients,
    .release = release_clients,
};
