#include "agent/telemetry/contention/contention.h"

#include "agent/telemetry/contention/source.h"

#include <stdio.h>

struct pt_contention_monitor {
    struct pt_gpu_identity gpu;
    struct pt_procfs procfs;
    const struct pt_contention_source *source;
    void *state;
    bool begun;
    const char *gap;
};

/* The first that opens is used, so those that can judge a single loop come first. */
static const struct pt_contention_source *const sources[] = {
    &pt_cpu_source,
    &pt_drm_source,
    &pt_nvml_source,
};

struct pt_contention_monitor *pt_contention_open(const struct pt_gpu_identity *gpu,
                                                 const char *root)
{
    struct pt_contention_monitor *monitor = calloc(1, sizeof *monitor);
    if (!monitor)
        return NULL;
    monitor->gpu = *gpu;
    if (pt_procfs_open(&monitor->procfs, root)) {
        for (size_t i = 0; i < PT_COUNT(sources); i++) {
            monitor->source = sources[i];
            monitor->state = sources[i]->open(&monitor->gpu, &monitor->procfs);
            if (monitor->state)
                return monitor;
        }
        pt_procfs_close(&monitor->procfs);
    }
    free(monitor);
    return NULL;
}

void pt_contention_close(struct pt_contention_monitor *monitor)
{
    if (!monitor)
        return;
    monitor->source->close(monitor->state);
    pt_procfs_close(&monitor->procfs);
    free(monitor);
}

const char *pt_contention_source_name(const struct pt_contention_monitor *monitor)
{
    return monitor ? monitor->source->name : "";
}

static const char no_reading[] = "the usage figures could not be read, or had no sample yet";

static void describe(struct pt_contention_monitor *monitor,
                     const struct pt_contention_finding *finding, struct pt_contention *out)
{
    *out = (struct pt_contention){.share = PT_MIN(finding->share, 1.0)};
    if (finding->greediest)
        pt_procfs_name(&monitor->procfs, finding->greediest, out->name, sizeof out->name);
    else if (finding->name)
        snprintf(out->name, sizeof out->name, "%s", finding->name);
    if (finding->gap)
        monitor->gap = finding->gap;
}

void pt_contention_begin(struct pt_contention_monitor *monitor)
{
    if (!monitor || !monitor->source->begin)
        return;
    monitor->begun = monitor->source->begin(monitor->state);
    if (!monitor->begun)
        monitor->gap = no_reading;
}

static bool ask(struct pt_contention_monitor *monitor,
                bool (*judge)(void *, struct pt_contention_finding *), struct pt_contention *out)
{
    struct pt_contention_finding finding = {0};
    if (!judge(monitor->state, &finding)) {
        monitor->gap = no_reading;
        return false;
    }
    describe(monitor, &finding, out);
    return true;
}

bool pt_contention_end(struct pt_contention_monitor *monitor, struct pt_contention *out)
{
    if (!monitor || !monitor->begun)
        return false;
    monitor->begun = false;
    return ask(monitor, monitor->source->end, out);
}

bool pt_contention_overall(struct pt_contention_monitor *monitor, struct pt_contention *out)
{
    return monitor && monitor->source->overall && ask(monitor, monitor->source->overall, out);
}

const char *pt_contention_take_gap(struct pt_contention_monitor *monitor)
{
    if (!monitor)
        return "this driver or sandbox gives no figures of GPU usage";
    const char *gap = monitor->gap;
    monitor->gap = NULL;
    return gap;
}
