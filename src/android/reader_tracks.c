/* The tracks and names that a trace has given so far, and the records that are made of them. */
#include "android/counters.h"
#include "android/reader.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_NAME = 200,
};

struct name {
    uint32_t id;
    int32_t tid;
    char text[];
};

void pt_reading_fail(struct pt_perfetto *trace, const char *format, ...)
{
    if (trace->failed)
        return;
    va_list args;
    va_start(args, format);
    vsnprintf(trace->error.message, sizeof trace->error.message, format, args);
    va_end(args);
    trace->failed = true;
}

bool pt_reading_noted(struct pt_perfetto *trace, bool stored)
{
    if (!stored)
        pt_reading_fail(trace, "out of memory");
    if (++trace->notes > PT_PERFETTO_MAX_NOTES)
        pt_reading_fail(trace, "it has more than %d threads, names and clock readings; record less",
                        PT_PERFETTO_MAX_NOTES);
    return !trace->failed;
}

void *pt_reading_note(struct pt_perfetto *trace, struct pt_map *map, uint64_t key, size_t size)
{
    void *value = pt_map_get(map, key);
    if (value || trace->failed)
        return value;
    value = calloc(1, size);
    if (value && !pt_map_put(map, key, value)) {
        free(value);
        value = NULL;
    }
    pt_reading_noted(trace, value);
    return value;
}

uint64_t pt_reading_key(uint64_t first, uint64_t second)
{
    const uint64_t odd = 0x9e3779b97f4a7c15U;
    uint64_t key = (first + 1) * odd;
    key = ((key ^ key >> 32) + second) * odd;
    key ^= key >> 29;
    return key ? key : 1;
}

uint64_t pt_reading_text_key(uint64_t seed, const char *text)
{
    uint64_t hash = 14695981039346656037U; /* FNV-1a */
    for (size_t i = 0; i < LONGEST_NAME && text[i]; i++)
        hash = (hash ^ (uint8_t)text[i]) * 1099511628211U;
    return pt_reading_key(seed, hash);
}

void pt_reading_send(struct pt_perfetto *trace, const struct pt_record *record)
{
    trace->failed = trace->failed || !trace->sink.take(trace->sink.context, record, &trace->error);
}

static void send_track(struct pt_perfetto *trace, const struct pt_reading_track *track)
{
    static const struct pt_track_info kinds[] = {
        [PT_ROW_STAGE] = {.key = "trace.stages", .description = "A stage of the GPU's work."},
        [PT_ROW_CPU] = {.key = "trace.sched",
                        .group = "CPU scheduling",
                        .description = "The threads that ran on this core."},
        [PT_ROW_CPU_FREQUENCY] = {.key = "cpu.frequency",
                                  .group = "CPU frequency",
                                  .units = "MHz",
                                  .description = "A core's clock, from its first change on."},
        [PT_ROW_GPU_FREQUENCY] = {.key = "gpu.frequency",
                                  .group = "GPU frequency",
                                  .units = "MHz",
                                  .description = "A clock of the GPU, from its first change on. "
                                                 "One GPU can have several."},
        [PT_ROW_COUNTER] = {.description = "The trace lacks the driver's description of it."},
    };
    const struct pt_reading_label *label = track->label && track->label->name ? track->label : NULL;
    const bool of_cpu = track->kind == PT_ROW_CPU || track->kind == PT_ROW_CPU_FREQUENCY;
    struct pt_track_info info = kinds[track->kind];
    char key[32], name[32], gpu[16] = "GPU", group[LONGEST_NAME + 32];
    if (track->unit)
        snprintf(gpu, sizeof gpu, "GPU %u", track->unit);
    snprintf(name, sizeof name, "%s %u", of_cpu ? "CPU" : "GPU", track->unit);
    if (track->kind == PT_ROW_COUNTER) {
        snprintf(key, sizeof key, PT_COUNTER_KEY, track->number);
        snprintf(name, sizeof name, "Counter %u", track->number);
        snprintf(group, sizeof group, "%s counters", gpu);
        info.key = key;
    } else if (track->kind == PT_ROW_STAGE) {
        snprintf(name, sizeof name, "Unnamed stage");
        snprintf(group, sizeof group, "%s: %s", gpu,
                 track->queue->name ? track->queue->name : "unnamed queue");
    }
    info.id = track->id;
    info.kind = track->kind <= PT_ROW_CPU ? PT_HOLDS_EVENTS : PT_HOLDS_COUNTER;
    info.rank = (uint32_t)track->kind << 16 | PT_MIN(track->unit, UINT16_MAX);
    info.group = info.group ? info.group : group;
    info.name = label ? label->name : name;
    info.units = label ? label->units : info.units;
    if (label && (*label->description || track->kind == PT_ROW_COUNTER))
        info.description = label->description;
    pt_reading_send(trace, PT_RECORD(TRACK, .track = info));
}

static uint64_t key_of(const struct pt_reading_track *like)
{
    return pt_reading_key(
        pt_reading_key((uint64_t)like->kind << 32 | like->unit, (uintptr_t)like->queue),
        (uintptr_t)like->label);
}

struct pt_reading_track *pt_reading_find(const struct pt_perfetto *trace,
                                         const struct pt_reading_track *like)
{
    return pt_map_get(&trace->tracks_by_key, key_of(like));
}

struct pt_reading_track *pt_reading_track(struct pt_perfetto *trace,
                                          const struct pt_reading_track *like)
{
    struct pt_reading_track *track =
        pt_reading_note(trace, &trace->tracks_by_key, key_of(like), sizeof *track);
    if (!track || track->id)
        return track;
    *track = *like;
    track->id = (uint32_t)trace->tracks.count + 1;
    track->tid = -1;
    if (track->id > PT_PERFETTO_MAX_TRACKS)
        pt_reading_fail(trace, "it has more than %d tracks", PT_PERFETTO_MAX_TRACKS);
    pt_reading_noted(trace, PT_APPEND(&trace->tracks, track));
    send_track(trace, track);
    return track;
}

uint32_t pt_reading_name(struct pt_perfetto *trace, int32_t tid, const char *text)
{
    const size_t length = strnlen(text, LONGEST_NAME);
    struct name *name = pt_reading_note(
        trace, &trace->names, pt_reading_text_key((uint32_t)tid, text), sizeof *name + length + 1);
    if (name && !name->id) {
        name->id = (uint32_t)trace->names.used;
        name->tid = tid;
        memcpy(name->text, text, length);
    }
    return name ? name->id : 0;
}

static void send_events(struct pt_perfetto *trace)
{
    const size_t count = trace->events.count;
    const struct pt_events events = {{trace->events.tracks, count, 0},
                                     {trace->events.names, count, 0},
                                     {trace->events.start_ns, count, 0},
                                     {trace->events.duration_ns, count, 0}};
    pt_reading_send(trace, PT_RECORD(EVENTS, .events = events));
    trace->events.count = 0;
}

static void send_samples(struct pt_perfetto *trace)
{
    const size_t count = trace->samples.count;
    const struct pt_samples samples = {{trace->samples.tracks, count, 0},
                                       {trace->samples.time_ns, count, 0},
                                       {trace->samples.values, count, 0}};
    pt_reading_send(trace, PT_RECORD(SAMPLES, .samples = samples));
    trace->samples.count = 0;
}

static bool count_item(struct pt_perfetto *trace, uint64_t end_ns)
{
    trace->last_ns = PT_MAX(trace->last_ns, end_ns);
    if (++trace->items > PT_PERFETTO_MAX_ITEMS)
        pt_reading_fail(trace, "it has more than %d events and samples; record less",
                        PT_PERFETTO_MAX_ITEMS);
    return !trace->failed;
}

void pt_reading_event(struct pt_perfetto *trace, const struct pt_reading_track *track,
                      uint32_t name, uint64_t start_ns, uint64_t duration_ns)
{
    if (!track || !count_item(trace, start_ns + duration_ns))
        return;
    const size_t at = trace->events.count++;
    trace->events.tracks[at] = track->id;
    trace->events.names[at] = name;
    trace->events.start_ns[at] = start_ns;
    trace->events.duration_ns[at] = duration_ns;
    if (trace->events.count == PT_READING_BATCH)
        send_events(trace);
}

static void queue_sample(struct pt_perfetto *trace, uint32_t track, uint64_t time_ns, double value)
{
    const size_t at = trace->samples.count++;
    trace->samples.tracks[at] = track;
    trace->samples.time_ns[at] = time_ns;
    trace->samples.values[at] = value;
    if (trace->samples.count == PT_READING_BATCH)
        send_samples(trace);
}

void pt_reading_sample(struct pt_perfetto *trace, struct pt_reading_track *track,
                       struct pt_reading_level level, bool looks_ahead)
{
    if (!track || !count_item(trace, level.time_ns))
        return;
    if (!looks_ahead)
        queue_sample(trace, track->id, level.time_ns, level.value);
    else if (!PT_APPEND(&track->levels, level))
        pt_reading_fail(trace, "out of memory");
}

int pt_reading_compare_levels(const void *left, const void *right)
{
    const struct pt_reading_level *a = left, *b = right;
    return (a->time_ns > b->time_ns) - (a->time_ns < b->time_ns);
}

/* A record's value covers the time before it, so each goes with the time of the next. One core can
 * set another's frequency, so they need not have come in order. */
static void send_levels(struct pt_perfetto *trace, struct pt_reading_track *track)
{
    double value = NAN;
    if (!track->levels.count)
        return;
    qsort(track->levels.items, track->levels.count, sizeof *track->levels.items,
          pt_reading_compare_levels);
    PT_EACH (level, &track->levels) {
        queue_sample(trace, track->id, level->time_ns, value);
        value = level->value;
    }
    queue_sample(trace, track->id, trace->last_ns, value);
    PT_VEC_FREE(&track->levels);
}

static void send_name(struct pt_perfetto *trace, const struct name *name)
{
    const int32_t *pid = pt_map_get(&trace->threads, (uint32_t)name->tid + 1ULL);
    const char *process = pt_map_get(&trace->processes, (uint32_t)(pid ? *pid : name->tid) + 1ULL);
    const bool tells_more = process && *process && strcmp(process, name->text) != 0;
    char text[2 * LONGEST_NAME];
    if (name->tid)
        snprintf(text, sizeof text, "%s [%d]%s%s", name->text, name->tid, tells_more ? " of " : "",
                 tells_more ? process : "");
    pt_reading_send(trace,
                    PT_RECORD(NAME, .name = {name->id, name->tid ? text : (char *)name->text}));
}

static void send_totals(struct pt_perfetto *trace)
{
    char *keys[] = {"switches", "packets", "processes", "threads"}, name[16];
    uint64_t counts[] = {0, trace->packets, trace->processes.used, trace->threads.used};
    PT_EACH (track, &trace->tracks)
        *counts += (*track)->switches;
    pt_reading_send(
        trace, PT_RECORD(TOTALS, .totals = {UINT32_MAX, "Trace", {keys, 4, 0}, {counts, 4, 0}}));
    PT_EACH (track, &trace->tracks) {
        const struct pt_totals own = {
            (*track)->id, name, {keys, 1, 0}, {&(*track)->switches, 1, 0}};
        snprintf(name, sizeof name, "CPU %u", (*track)->unit);
        if ((*track)->switches)
            pt_reading_send(trace, PT_RECORD(TOTALS, .totals = own));
    }
}

void pt_reading_send_rest(struct pt_perfetto *trace)
{
    PT_EACH (track, &trace->tracks) {
        send_levels(trace, *track);
        if ((*track)->label)
            send_track(trace, *track); /* its description may have come since */
    }
    send_events(trace);
    send_samples(trace);
    PT_EACH (slot, &trace->names)
        if (slot->value)
            send_name(trace, slot->value);
    send_totals(trace);
}
