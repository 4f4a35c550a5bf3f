/* Turns the values that sources give into tracks and samples. */
#include "agent/telemetry/system/internal.h"

#include <stdio.h>

enum {
    MOST_TRACKS = 8192, /* half of what a profile can hold */
};

struct track {
    uint32_t id, name; /* the second is a hash of what the host was told */
    uint64_t last_ns;
};

/* A lone GPU's tracks are in the group of its queues. The first GPU's take over the ids of those
 * that said there was none. */
struct pt_track_info pt_sampler_track(const struct pt_sampler *sampler,
                                      enum pt_system_track counter)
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
    struct pt_track_info info = pt_sampler_track(sampler, counter);
    const uint32_t key = pt_id_of(info.id, title.identity);
    struct track *track = pt_map_get(&sampler->tracks, key);
    if (!track && sampler->tracks.used < MOST_TRACKS) {
        struct pt_counter_status *status = &sampler->current->counters[counter];
        if (!(track = calloc(1, sizeof *track)) || !pt_map_put(&sampler->tracks, key, track)) {
            free(track);
            sampler->out_of_memory = true;
            return;
        }
        /* A counter's first track replaces the one that said it was absent. */
        track->id = status->has_values ? key : info.id;
        status->has_values = true;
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
