#include "agent/telemetry/pci.h"
#include "agent/telemetry/sysfs.h"
#include "agent/telemetry/system/nodes.h"
#include "agent/telemetry/system/source.h"
#include "base/map.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_TRACKS = 8192, /* half of what a profile can hold */
};

static const struct pt_system_source *const sources[] = {
    &pt_cores_source, &pt_app_source, &pt_sensors_source, &pt_nvidia_source, &pt_clients_source,
};

/* The machine, or one GPU. */
struct subject {
    struct pt_gpu_identity gpu;
    DIR *device;
    char group[64];
    void *states[PT_COUNT(sources)];
    uint64_t read_ns;
    struct standing {
        bool has_values;
        const char *why, *told_why;
    } counters[PT_SYSTEM_TRACK_COUNT];
};

struct track {
    uint32_t id, name; /* the second is a hash of what the host was told */
    uint64_t last_ns;
};

struct pt_sampler {
    struct pt_sampler_setup setup;
    struct pt_procfs procfs;
    bool chosen[PT_SYSTEM_TRACK_COUNT];
    PT_VEC(struct subject *) subjects; /* the machine comes first */
    struct subject *current;
    struct pt_map tracks;
    struct pt_samples samples;
    uint64_t before_ns;
    bool out_of_memory;
};

static struct subject *add_subject(struct pt_sampler *sampler)
{
    struct subject *subject = calloc(1, sizeof *subject);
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
    struct subject *subject = add_subject(sampler);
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

/* A lone GPU's tracks are in the group of its queues. The first GPU's take over the ids of those
 * that said there was none. */
static struct pt_track_info track_of(const struct pt_sampler *sampler, enum pt_system_track counter)
{
    struct pt_track_info info = pt_system_track_info(counter);
    if (*sampler->current->group && sampler->subjects.count > 2)
        info.group = sampler->current->group;
    if (*sampler->current->group && sampler->current != sampler->subjects.items[1])
        info.id = pt_id_of(info.id, info.group);
    return info;
}

static bool add_sample(struct pt_samples *samples, uint32_t track, uint64_t time_ns, double value)
{
    return PT_APPEND(&samples->tracks, track) && PT_APPEND(&samples->time_ns, time_ns) &&
           PT_APPEND(&samples->values, value);
}

bool pt_reading_wants(const struct pt_reading *reading, enum pt_system_track counter)
{
    return reading->sampler->chosen[counter];
}

void pt_reading_put_titled(const struct pt_reading *reading, enum pt_system_track counter,
                           struct pt_track_title title, double value)
{
    struct pt_sampler *sampler = reading->sampler;
    if (!sampler->chosen[counter] || !sampler->before_ns || !isfinite(value))
        return;
    struct pt_track_info info = track_of(sampler, counter);
    const uint32_t key = pt_id_of(info.id, title.identity);
    struct track *track = pt_map_get(&sampler->tracks, key);
    if (!track && sampler->tracks.used < MOST_TRACKS) {
        struct standing *standing = &sampler->current->counters[counter];
        if (!(track = calloc(1, sizeof *track)) || !pt_map_put(&sampler->tracks, key, track)) {
            free(track);
            sampler->out_of_memory = true;
            return;
        }
        /* A counter's first track replaces the one that said it was absent. */
        track->id = standing->has_values ? key : info.id;
        standing->has_values = true;
    }
    if (!track || track->last_ns == reading->now_ns)
        return;
    info.id = track->id;
    info.name = title.name ? (char *)title.name : info.name;
    info.description = title.description ? (char *)title.description : info.description;
    info.absent_because = NULL;
    if (track->name != pt_id_of(0, info.name))
        sampler->setup.send(PT_RECORD(TRACK, .track = info));
    track->name = pt_id_of(0, info.name);
    sampler->out_of_memory |=
        (track->last_ns != sampler->before_ns &&
         !add_sample(&sampler->samples, track->id, sampler->before_ns, NAN)) ||
        !add_sample(&sampler->samples, track->id, reading->now_ns, value);
    track->last_ns = reading->now_ns;
}

void pt_reading_put(const struct pt_reading *reading, enum pt_system_track counter,
                    const char *name, double value)
{
    pt_reading_put_titled(reading, counter, (struct pt_track_title){name ? name : "", name, NULL},
                          value);
}

void pt_reading_put_process(const struct pt_reading *reading, enum pt_system_track counter,
                            pid_t pid, bool is_local, double value)
{
    char command[32] = "", identity[16], name[64];
    snprintf(identity, sizeof identity, "%d", pid);
    if (is_local)
        pt_procfs_name(reading->procfs, pid, command, sizeof command);
    snprintf(name, sizeof name, "%s: %s %d", counter == PT_GPU_PROCESS_BUSY ? "Busy" : "Memory",
             *command ? command : "pid", pid);
    pt_reading_put_titled(reading, counter, (struct pt_track_title){identity, name, NULL}, value);
}

void pt_reading_explain(const struct pt_reading *reading, enum pt_system_track counter,
                        const char *why)
{
    reading->sampler->current->counters[counter].why = why;
}

/* NULL if the GPU may be read. */
static const char *obstacle(const struct pt_sampler *sampler, const struct subject *subject)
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
    struct subject *subject = sampler->current;
    const enum pt_system_track end =
        *subject->group || sampler->subjects.count == 1 ? PT_SYSTEM_TRACK_COUNT : PT_GPU_BUSY;
    for (enum pt_system_track counter = *subject->group ? PT_GPU_BUSY : PT_CPU_LOAD; counter < end;
         counter++) {
        struct standing *standing = &subject->counters[counter];
        struct pt_track_info info = track_of(sampler, counter);
        const char *why = counter >= PT_GPU_BUSY && gpu_obstacle ? gpu_obstacle
                          : standing->why                        ? standing->why
                                                                 : info.absent_because;
        if (!sampler->chosen[counter] || standing->has_values || why == standing->told_why)
            continue;
        standing->told_why = info.absent_because = (char *)why;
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

static bool read_subject(struct pt_sampler *sampler, struct subject *subject, uint64_t now_ns)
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
