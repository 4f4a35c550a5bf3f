#include "agent/telemetry/pci.h"
#include "agent/telemetry/sysfs.h"
#include "agent/telemetry/system/internal.h"
#include "agent/telemetry/system/nodes.h"

#include <inttypes.h>
#include <string.h>

static const struct pt_system_source *const sources[] = {
    &pt_cores_source, &pt_app_source, &pt_sensors_source, &pt_nvidia_source, &pt_clients_source,
};
_Static_assert(PT_COUNT(sources) == PT_SYSTEM_SOURCES, "each source has a state");

static struct pt_sampled_device *add_subject(struct pt_sampler *sampler)
{
    struct pt_sampled_device *subject = calloc(1, sizeof *subject);
    if (subject && PT_APPEND(&sampler->subjects, subject))
        return subject;
    free(subject);
    return NULL;
}

struct pt_sampler *pt_sampler_open(const struct pt_sampler_setup *setup, struct pt_error *err)
{
    struct pt_sampler *sampler = calloc(1, sizeof *sampler);
    if (!sampler || !pt_procfs_open(&sampler->procfs, setup->root)) {
        free(sampler);
        pt_error_set(err, "cannot read /proc; check that it is mounted");
        return NULL;
    }
    sampler->setup = *setup;
    for (enum pt_system_track which = 0; which < PT_SYSTEM_TRACK_COUNT; which++)
        sampler->chosen[which] = pt_system_track_is_chosen(which, setup->chosen);
    if (add_subject(sampler))
        return sampler;
    pt_sampler_close(sampler);
    pt_error_set(err, "out of memory");
    return NULL;
}

void pt_sampler_close(struct pt_sampler *sampler)
{
    if (!sampler)
        return;
    PT_EACH (subject, &sampler->subjects) {
        for (size_t i = 0; i < PT_COUNT(sources); i++) {
            if ((*subject)->states[i] && sources[i]->release)
                sources[i]->release((*subject)->states[i]);
            free((*subject)->states[i]);
        }
        if ((*subject)->device)
            closedir((*subject)->device);
        free(*subject);
    }
    PT_VEC_FREE(&sampler->subjects);
    pt_map_free(&sampler->tracks, free);
    pt_record_free(PT_RECORD(SAMPLES, .samples = sampler->samples));
    pt_procfs_close(&sampler->procfs);
    free(sampler);
}

bool pt_sampler_add_gpu(struct pt_sampler *sampler, const struct pt_gpu_identity *gpu)
{
    char group[sizeof sampler->current->group] = "GPU";
    if (gpu->has_pci)
        snprintf(group, sizeof group, "GPU %s", pt_pci_address_of(gpu).text);
    else if (gpu->has_render_node)
        snprintf(group, sizeof group, "GPU renderD%" PRId64, gpu->render_minor);
    PT_EACH (known, &sampler->subjects)
        if (strcmp((*known)->group, group) == 0)
            return true;
    struct pt_sampled_device *subject = add_subject(sampler);
    if (!subject)
        return false;
    subject->gpu = *gpu;
    subject->device = pt_sysfs_open_device(gpu, sampler->setup.root);
    memcpy(subject->group, group, sizeof group);
    return true;
}

bool pt_sampler_add_all_gpus(struct pt_sampler *sampler)
{
    pt_gpu_identities gpus = {0};
    bool ok = pt_find_gpus(sampler->setup.root, &gpus);
    PT_EACH (gpu, &gpus)
        ok = ok && pt_sampler_add_gpu(sampler, gpu);
    PT_VEC_FREE(&gpus);
    return ok;
}

/* NULL if the GPU may be read. */
static const char *obstacle(const struct pt_sampler *sampler,
                            const struct pt_sampled_device *subject)
{
    if (!*subject->group)
        return sampler->setup.app ? "the app has made no Vulkan device"
                                  : "no GPU has a render node in /sys/class/drm";
    if (subject->gpu.is_cpu)
        return "the Vulkan driver renders on the CPU";
    return subject->device && pt_sysfs_is_suspended(subject->device)
               ? "the GPU is asleep, and reading it would wake it"
               : NULL;
}

static void tell_absences(struct pt_sampler *sampler, const char *gpu_obstacle)
{
    struct pt_sampled_device *subject = sampler->current;
    const enum pt_system_track end =
        *subject->group || sampler->subjects.count == 1 ? PT_SYSTEM_TRACK_COUNT : PT_GPU_BUSY;
    for (enum pt_system_track counter = *subject->group ? PT_GPU_BUSY : PT_CPU_LOAD; counter < end;
         counter++) {
        struct pt_counter_status *status = &subject->counters[counter];
        struct pt_track_info info = pt_sampler_track(sampler, counter);
        const char *why = counter >= PT_GPU_BUSY && gpu_obstacle ? gpu_obstacle
                          : status->why                          ? status->why
                                                                 : info.absent_because;
        if (!sampler->chosen[counter] || status->has_values || why == status->told_why)
            continue;
        status->told_why = info.absent_because = (char *)why;
        sampler->setup.send(PT_RECORD(TRACK, .track = info));
    }
}

static bool is_needed(const struct pt_sampler *sampler, const struct pt_system_source *source)
{
    bool needed = false;
    for (enum pt_system_track counter = source->first; counter <= source->last; counter++)
        needed |= sampler->chosen[counter];
    return needed;
}

static bool read_subject(struct pt_sampler *sampler, struct pt_sampled_device *subject,
                         uint64_t now_ns)
{
    const bool is_gpu = *subject->group;
    const char *gpu_obstacle = obstacle(sampler, subject);
    const struct pt_reading reading = {sampler,
                                       sampler->setup.root,
                                       &sampler->procfs,
                                       sampler->setup.app,
                                       is_gpu ? &subject->gpu : NULL,
                                       subject->device,
                                       now_ns,
                                       subject->read_ns ? now_ns - subject->read_ns : 0};
    sampler->current = subject;
    /* After a sleep, the first reading is a baseline again. */
    subject->read_ns = is_gpu && gpu_obstacle ? 0 : now_ns;
    for (size_t i = 0; subject->read_ns && i < PT_COUNT(sources); i++) {
        if (sources[i]->of_gpu != is_gpu || !is_needed(sampler, sources[i]))
            continue;
        if (!subject->states[i])
            subject->states[i] = calloc(1, sources[i]->state_size);
        if (!subject->states[i] || !sources[i]->read(subject->states[i], &reading))
            return false;
    }
    if (sampler->before_ns)
        tell_absences(sampler, gpu_obstacle);
    return true;
}

bool pt_sampler_read(struct pt_sampler *sampler, uint64_t now_ns)
{
    struct pt_samples *samples = &sampler->samples;
    bool ok = pt_procfs_refresh(&sampler->procfs);
    PT_EACH (subject, &sampler->subjects)
        ok = ok && read_subject(sampler, *subject, now_ns);
    ok = ok && !sampler->out_of_memory;
    if (ok && samples->tracks.count)
        sampler->setup.send(PT_RECORD(SAMPLES, .samples = *samples));
    samples->tracks.count = samples->time_ns.count = samples->values.count = 0;
    sampler->before_ns = now_ns;
    return ok;
}
