/* Other clients' engine time, from DRM fdinfo. */
#include "agent/telemetry/contention/source.h"
#include "agent/telemetry/drm_clients.h"

#include <string.h>

struct client {
    uint64_t id;
    pid_t pid; /* the holder that gets the blame */
    struct pt_fdinfo before, after;
};

struct drm_state {
    const struct pt_gpu_identity *gpu;
    struct pt_procfs *procfs;
    pt_drm_handles ours, theirs;
    PT_VEC(struct client) clients;     /* those in `theirs` and not in `ours` */
    PT_VEC(struct client) own_clients; /* `before` is from when the monitor was opened */
    uint64_t start_ns;
    bool sees_all, refused;
};

static bool is_ours(const struct drm_state *drm, uint64_t client_id)
{
    for (size_t i = 0; i < drm->ours.count; i++) {
        if (drm->ours.items[i].client_id == client_id)
            return true;
    }
    return false;
}

/* False if the driver gives no times, and when out of memory. */
static bool note_own_clients(struct drm_state *drm)
{
    bool gives_times = false;
    PT_EACH (handle, &drm->ours) {
        struct client client = {.id = handle->client_id};
        if (!pt_drm_read_handle(drm->procfs, drm->gpu, handle, &client.before))
            continue;
        if (!PT_APPEND(&drm->own_clients, client))
            return false;
        gives_times |= pt_fdinfo_gives_times(&client.before);
    }
    return gives_times;
}

static bool has_used(const struct drm_state *drm, const char *engine)
{
    PT_EACH (handle, &drm->ours) {
        struct pt_fdinfo now;
        const struct pt_fdinfo_engine *before = NULL, *after = NULL;
        if (pt_drm_read_handle(drm->procfs, drm->gpu, handle, &now))
            after = pt_fdinfo_engine(&now, engine);
        PT_EACH (client, &drm->own_clients)
            before = client->id == handle->client_id ? pt_fdinfo_engine(&client->before, engine)
                                                     : before;
        if (after && (after->busy_ns > (before ? before->busy_ns : 0) ||
                      after->cycles > (before ? before->cycles : 0)))
            return true;
    }
    return false;
}

/* Graphics and compute engines share the shader cores, so each of those slows the others. These
 * stand apart, and matter only if our own loops use them. */
static bool can_slow_us(const struct drm_state *drm, const char *engine)
{
    static const char *const apart[] = {"dec", "enc",  "enc_1", "jpeg",          "vpe",
                                        "dma", "copy", "video", "video-enhance", "bcs",
                                        "vcs", "vecs", "tfu"};
    for (size_t i = 0; i < PT_COUNT(apart); i++)
        if (strcmp(apart[i], engine) == 0)
            return has_used(drm, engine);
    return true;
}

static bool add_holder(struct drm_state *drm, const struct pt_drm_handle *handle)
{
    PT_EACH (client, &drm->clients) {
        if (client->id != handle->client_id)
            continue;
        /* logind and stray children hold a compositor's client too; the one that works is busier.
         */
        if (pt_procfs_cpu_ticks(drm->procfs, handle->pid) >
            pt_procfs_cpu_ticks(drm->procfs, client->pid))
            client->pid = handle->pid;
        return true;
    }
    return PT_APPEND(&drm->clients, (struct client){.id = handle->client_id, .pid = handle->pid});
}

/*
 * A new process opens the GPU some time after its birth, so it is searched again each time its age
 * doubles. Searching them all takes milliseconds, in which the GPU would slow down.
 */
static bool is_due(const struct drm_state *drm, const struct pt_process *process)
{
    if (process->found_at == 0)
        return drm->procfs->refreshes == 0;
    uint64_t age = drm->procfs->refreshes - process->found_at;
    return (age & (age - 1)) == 0;
}

static bool find_clients(struct drm_state *drm)
{
    size_t known = drm->theirs.count;
    bool fits = true;
    PT_EACH (process, &drm->procfs->others) {
        if (fits && !process->is_kernel_thread && is_due(drm, process))
            fits = pt_drm_find_handles(drm->procfs, drm->gpu, process->pid, &drm->theirs,
                                       &drm->refused);
    }
    /* A new client may be one that we opened lately and handed on. */
    if (fits && drm->theirs.count > known)
        fits = pt_drm_find_handles(drm->procfs, drm->gpu, drm->procfs->self, &drm->ours,
                                   &drm->refused);
    for (size_t i = known; fits && i < drm->theirs.count; i++) {
        if (!is_ours(drm, drm->theirs.items[i].client_id))
            fits = add_holder(drm, &drm->theirs.items[i]);
    }
    return fits;
}

/* Reads through any handle that still works, and forgets those that do not. */
static bool read_client(struct drm_state *drm, struct client *client)
{
    for (size_t i = 0; i < drm->theirs.count;) {
        struct pt_drm_handle *handle = &drm->theirs.items[i];
        struct pt_fdinfo info;
        if (handle->client_id != client->id) {
            i++;
        } else if (pt_drm_read_handle(drm->procfs, drm->gpu, handle, &info)) {
            pt_fdinfo_advance(&client->after, &info);
            return true;
        } else {
            *handle = drm->theirs.items[--drm->theirs.count];
        }
    }
    return false;
}

static void read_clients(struct drm_state *drm)
{
    for (size_t i = 0; i < drm->clients.count;) {
        struct client *client = &drm->clients.items[i];
        client->before = client->after;
        if (read_client(drm, client))
            i++;
        else
            *client = drm->clients.items[--drm->clients.count];
    }
}

static void drm_close(void *state)
{
    struct drm_state *drm = state;
    PT_VEC_FREE(&drm->ours);
    PT_VEC_FREE(&drm->theirs);
    PT_VEC_FREE(&drm->clients);
    PT_VEC_FREE(&drm->own_clients);
    free(drm);
}

static void *drm_open(const struct pt_gpu_identity *gpu, struct pt_procfs *procfs)
{
    struct drm_state *drm = gpu->is_cpu ? NULL : malloc(sizeof *drm);
    if (!drm)
        return NULL;
    *drm =
        (struct drm_state){.gpu = gpu, .procfs = procfs, .sees_all = pt_procfs_lists_all(procfs)};
    if (pt_drm_find_handles(procfs, gpu, procfs->self, &drm->ours, &drm->refused) &&
        note_own_clients(drm) && find_clients(drm))
        return drm;
    drm_close(drm);
    return NULL;
}

static bool drm_begin(void *state)
{
    struct drm_state *drm = state;
    if (!pt_procfs_refresh(drm->procfs) || !find_clients(drm) ||
        !pt_read_clock_ns(CLOCK_MONOTONIC, &drm->start_ns))
        return false;
    read_clients(drm);
    return true;
}

static double client_share(const struct client *client, const char *engine, uint64_t wall_ns)
{
    const struct pt_fdinfo_engine *after = pt_fdinfo_engine(&client->after, engine);
    if (!after)
        return 0;
    return pt_fdinfo_engine_share(pt_fdinfo_engine(&client->before, engine), after, wall_ns);
}

static struct pt_contention_finding judge_engine(struct drm_state *drm, const char *engine,
                                                 uint64_t wall_ns)
{
    struct pt_contention_finding finding = {0};
    double most = 0;
    PT_EACH (client, &drm->clients) {
        double share = client_share(client, engine, wall_ns);
        if (share == 0)
            continue;
        finding.share += share;
        double process_share = 0;
        PT_EACH (sibling, &drm->clients) {
            if (sibling->pid == client->pid)
                process_share += client_share(sibling, engine, wall_ns);
        }
        if (process_share > most) {
            most = process_share;
            finding.greediest = client->pid;
        }
    }
    return finding;
}

/* Looks for no new clients: a first reading is only a baseline. */
static bool drm_end(void *state, struct pt_contention_finding *out)
{
    struct drm_state *drm = state;
    read_clients(drm);
    uint64_t end_ns;
    if (!pt_read_clock_ns(CLOCK_MONOTONIC, &end_ns))
        return false;
    uint64_t wall_ns = end_ns - drm->start_ns;

    /* Engines run side by side, so their shares do not add up. */
    struct pt_contention_finding busiest = {0};
    PT_EACH (client, &drm->clients) {
        for (size_t i = 0; i < client->after.engine_count; i++) {
            const char *engine = client->after.engines[i].name;
            if (client_share(client, engine, wall_ns) == 0)
                continue;
            struct pt_contention_finding finding = judge_engine(drm, engine, wall_ns);
            if (finding.share > busiest.share && can_slow_us(drm, engine))
                busiest = finding;
        }
    }
    if (!drm->sees_all)
        busiest.gap = "some processes are hidden, as in a container";
    else if (drm->refused)
        busiest.gap = "only root can read the GPU time of other users' processes";
    *out = busiest;
    return true;
}

const struct pt_contention_source pt_drm_source = {
    .name = "DRM fdinfo",
    .open = drm_open,
    .begin = drm_begin,
    .end = drm_end,
    .close = drm_close,
};
