/* Other processes' utilisation, from NVML. Its samples span 1/6 s or more: too long for a loop. */
#include "agent/telemetry/contention/source.h"
#include "agent/telemetry/nvml.h"

#include <unistd.h>

struct nvml_state {
    struct pt_nvml *nvml;
    const struct pt_procfs *procfs;
    uint32_t self; /* our pid as NVML numbers it */
    uint64_t since_us;
};

static bool has_pid(const pt_nvml_processes *processes, uint32_t pid)
{
    for (size_t i = 0; i < processes->count; i++) {
        if (processes->items[i].pid == pid)
            return true;
    }
    return false;
}

/*
 * In a container NVML may give the host's pids, where ours is unknown and our number may be someone
 * else's. But we hold a graphics context, so if only one process does, that is us. 0 when unsure.
 */
static uint32_t find_self(const struct nvml_state *state)
{
    if (pt_procfs_is_the_hosts(state->procfs))
        return (uint32_t)getpid();
    pt_nvml_processes graphics = {0};
    uint32_t self = 0;
    if (pt_nvml_add_processes(state->nvml, PT_NVML_GRAPHICS, &graphics) && graphics.count == 1)
        self = graphics.items[0].pid;
    PT_VEC_FREE(&graphics);
    return self;
}

static bool gives_samples(const struct nvml_state *state)
{
    pt_nvml_samples samples = {0};
    bool gives = pt_nvml_add_samples(state->nvml, state->since_us, &samples);
    PT_VEC_FREE(&samples);
    return gives;
}

static void nvml_close(void *opaque)
{
    struct nvml_state *state = opaque;
    pt_nvml_close(state->nvml);
    free(state);
}

static void *nvml_open(const struct pt_gpu_identity *gpu, struct pt_procfs *procfs)
{
    struct nvml_state *state = malloc(sizeof *state);
    if (!state)
        return NULL;
    *state = (struct nvml_state){.nvml = pt_nvml_open(gpu), .procfs = procfs};
    uint64_t now_ns;
    if (state->nvml && pt_read_clock_ns(CLOCK_REALTIME, &now_ns)) {
        state->since_us = now_ns / 1000;
        state->self = find_self(state);
        if (state->self != 0 && gives_samples(state))
            return state;
    }
    nvml_close(state);
    return NULL;
}

/* Drivers are known to return stale samples, and percentages far above 100. */
static bool is_sound(const struct nvml_state *state, const struct pt_nvml_sample *sample)
{
    return sample->time_us > state->since_us && sample->core_percent <= 100;
}

static double mean_share(const struct nvml_state *state, const pt_nvml_samples *samples,
                         uint32_t pid)
{
    double percent = 0;
    unsigned count = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const struct pt_nvml_sample *sample = &samples->items[i];
        if (sample->pid == pid && is_sound(state, sample)) {
            percent += sample->core_percent;
            count++;
        }
    }
    return count == 0 ? 0 : percent / count / 100;
}

/* Only living processes count: a sample's window can reach back to our own previous replay. */
static bool judge(const struct nvml_state *state, const pt_nvml_samples *samples,
                  const pt_nvml_processes *living, struct pt_contention_finding *out)
{
    bool has_evidence = false;
    for (size_t i = 0; i < samples->count && !has_evidence; i++)
        has_evidence =
            is_sound(state, &samples->items[i]) && has_pid(living, samples->items[i].pid);
    if (!has_evidence)
        return false;

    bool pids_are_local = pt_procfs_is_the_hosts(state->procfs);
    struct pt_contention_finding finding = {0};
    if (!pids_are_local)
        finding.gap = "NVML may leave out the processes outside this container";
    double most = 0;
    for (size_t i = 0; i < living->count; i++) {
        uint32_t pid = living->items[i].pid;
        /* A process with both kinds of context is listed twice. */
        pt_nvml_processes earlier = {.items = living->items, .count = i};
        if (pid == state->self || has_pid(&earlier, pid))
            continue;
        double share = mean_share(state, samples, pid);
        finding.share += share;
        if (share > most) {
            most = share;
            finding.greediest = pids_are_local ? (pid_t)pid : 0;
        }
    }
    *out = finding;
    return true;
}

static bool nvml_overall(void *opaque, struct pt_contention_finding *out)
{
    const struct nvml_state *state = opaque;
    pt_nvml_samples samples = {0};
    pt_nvml_processes living = {0};
    bool judged = find_self(state) == state->self &&
                  pt_nvml_add_samples(state->nvml, state->since_us, &samples) &&
                  pt_nvml_add_processes(state->nvml, PT_NVML_GRAPHICS, &living) &&
                  pt_nvml_add_processes(state->nvml, PT_NVML_COMPUTE, &living) &&
                  judge(state, &samples, &living, out);
    PT_VEC_FREE(&living);
    PT_VEC_FREE(&samples);
    return judged;
}

const struct pt_contention_source pt_nvml_source = {
    .name = "NVML",
    .open = nvml_open,
    .overall = nvml_overall,
    .close = nvml_close,
};
