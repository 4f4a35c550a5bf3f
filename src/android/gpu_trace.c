#include "android/gpu_trace.h"

#include "android/reader.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_LOOP_SAMPLES = 400000, /* so that its record fits in a message */
};

struct series {
    uint32_t number; /* of its counter */
    PT_VEC(struct pt_reading_level) samples;
};

struct stage {
    uint64_t start_ns, end_ns;
    uint64_t reach_ns; /* once sorted: the latest end so far */
    uint64_t context;  /* its key */
    int32_t pid;       /* 0 if it is not known */
};

struct pt_gpu_trace {
    struct pt_perfetto *reader;
    uint32_t pid;
    uint64_t began_ns;            /* its first snapshot */
    PT_VEC(struct series) series; /* for each track, by its id from 1 */
    struct pt_map contexts;       /* each an int32_t, its process */
    PT_VEC(struct stage) stages;  /* once it is finished, only those that are not the frame's */
    bool has_stages;
};

static bool take_record(void *context, const struct pt_record *record, struct pt_error *err)
{
    struct pt_gpu_trace *trace = context;
    const struct pt_samples *samples = &record->as.samples;
    for (size_t i = 0; record->type == PT_RECORD_SAMPLES && i < samples->tracks.count; i++) {
        while (trace->series.count < samples->tracks.items[i])
            if (!PT_APPEND(&trace->series, (struct series){0}))
                return PT_FAIL_MEMORY(err);
        if (!PT_APPEND(
                &trace->series.items[samples->tracks.items[i] - 1].samples,
                (struct pt_reading_level){samples->time_ns.items[i], samples->values.items[i]}))
            return PT_FAIL_MEMORY(err);
    }
    return true;
}

static void add_context(struct pt_gpu_trace *trace, uint32_t sequence, const Pb__Context *context)
{
    int32_t *pid = pt_reading_note(trace->reader, &trace->contexts,
                                   pt_reading_key(sequence, context->id), sizeof *pid);
    if (pid)
        *pid = context->pid;
}

static int32_t pid_of(const struct pt_gpu_trace *trace, uint64_t context)
{
    const int32_t *pid = pt_map_get(&trace->contexts, context);
    return pid ? *pid : 0;
}

static void take_packet(void *context, const Pb__Packet *packet, uint64_t stage_ns)
{
    struct pt_gpu_trace *trace = context;
    const Pb__StageEvent *event = packet->stage_event;
    const Pb__ClockSnapshot *snapshot = packet->clock_snapshot;
    for (size_t i = 0; snapshot && !trace->began_ns && i < snapshot->n_clocks; i++)
        if (snapshot->clocks[i]->id == PT_CLOCK_MONOTONIC)
            trace->began_ns = snapshot->clocks[i]->timestamp;
    for (size_t i = 0; packet->interned && i < packet->interned->n_contexts; i++)
        add_context(trace, packet->sequence, packet->interned->contexts[i]);
    if (event && event->lists && event->lists->context)
        add_context(trace, packet->sequence, event->lists->context);
    if (!event || !stage_ns || event->duration_ns > INT64_MAX - stage_ns)
        return;
    const uint64_t key = pt_reading_key(packet->sequence, event->context);
    if (!PT_APPEND(&trace->stages, (struct stage){stage_ns, stage_ns + event->duration_ns,
                                                  .context = key, .pid = pid_of(trace, key)}))
        pt_reading_fail(trace->reader, "out of memory");
}

struct pt_gpu_trace *pt_gpu_trace_new(const Pb__CounterList *counters, uint32_t pid)
{
    struct pt_gpu_trace *trace = calloc(1, sizeof *trace);
    if (!trace || !(trace->reader = pt_perfetto_new(&(struct pt_sink){take_record, trace}, true))) {
        free(trace);
        return NULL;
    }
    trace->pid = pid;
    trace->reader->take_packet = take_packet;
    if (counters)
        pt_reading_describe_counters(trace->reader, counters);
    return trace;
}

struct pt_perfetto *pt_gpu_trace_reader(const struct pt_gpu_trace *trace)
{
    return trace->reader;
}

static int by_start(const void *left, const void *right)
{
    const struct stage *a = left, *b = right;
    return (a->start_ns > b->start_ns) - (a->start_ns < b->start_ns);
}

static void keep_other_stages(struct pt_gpu_trace *trace)
{
    size_t kept = 0;
    uint64_t reach_ns = 0;
    trace->has_stages = trace->stages.count;
    if (trace->has_stages)
        qsort(trace->stages.items, trace->stages.count, sizeof *trace->stages.items, by_start);
    PT_EACH (stage, &trace->stages) {
        stage->pid = stage->pid ? stage->pid : pid_of(trace, stage->context);
        if (stage->pid && (uint32_t)stage->pid == trace->pid)
            continue;
        stage->reach_ns = reach_ns = PT_MAX(reach_ns, stage->end_ns);
        trace->stages.items[kept++] = *stage;
    }
    trace->stages.count = kept;
}

bool pt_gpu_trace_finish(struct pt_gpu_trace *trace, struct pt_error *err)
{
    struct pt_perfetto *reader = trace->reader;
    if (pt_perfetto_is_cut_off(reader))
        return PT_FAIL(err, "perfetto's trace is cut off or damaged");
    if ((reader->items || reader->unplaced) && !pt_perfetto_finish(reader, err))
        return false;
    for (size_t i = 0; i < trace->series.count; i++) {
        const struct pt_reading_track *track = reader->tracks.items[i];
        struct series *series = &trace->series.items[i];
        series->number = track->number;
        if (track->kind != PT_ROW_COUNTER)
            series->samples.count = 0;
        if (series->samples.count)
            qsort(series->samples.items, series->samples.count, sizeof *series->samples.items,
                  pt_reading_compare_levels);
    }
    keep_other_stages(trace);
    return true;
}

void pt_gpu_trace_free(struct pt_gpu_trace *trace)
{
    if (!trace)
        return;
    PT_EACH (series, &trace->series)
        PT_VEC_FREE(&series->samples);
    PT_VEC_FREE(&trace->series);
    PT_VEC_FREE(&trace->stages);
    pt_map_free(&trace->contexts, free);
    pt_perfetto_free(trace->reader);
    free(trace);
}

struct pt_other_apps pt_gpu_trace_other_apps(const struct pt_gpu_trace *trace, uint64_t start_ns,
                                             uint64_t length_ns)
{
    const struct pt_perfetto *reader = trace->reader;
    const uint64_t end_ns = start_ns + length_ns;
    struct pt_other_apps others = {.name = ""};
    size_t low = 0;
    for (size_t high = trace->stages.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (trace->stages.items[middle].reach_ns <= start_ns)
            low = middle + 1;
        else
            high = middle;
    }
    uint64_t counted_ns = start_ns, longest_ns = 0;
    for (; low < trace->stages.count && trace->stages.items[low].start_ns < end_ns; low++) {
        const struct stage *stage = &trace->stages.items[low];
        const uint64_t until_ns = PT_MIN(stage->end_ns, end_ns);
        const uint64_t part_ns = pt_excess(until_ns, PT_MAX(stage->start_ns, counted_ns));
        if (part_ns && !stage->pid)
            others.unchecked_because = "the driver's render stages do not say whose they are";
        if (!part_ns || !stage->pid)
            continue;
        counted_ns = until_ns;
        others.share += (double)part_ns / (double)length_ns;
        const char *name = pt_map_get(&reader->processes, (uint32_t)stage->pid + 1ULL);
        if (part_ns > longest_ns)
            others.name = name ? name : "";
        longest_ns = PT_MAX(longest_ns, part_ns);
    }
    if (!trace->has_stages)
        others.unchecked_because = "the driver reported no render stages";
    else if (reader->losses || reader->damaged || reader->unplaced)
        others.unchecked_because = "the trace of render stages lost data";
    else if (start_ns < trace->began_ns)
        others.unchecked_because = "some loops ran before the trace of render stages began";
    return others;
}

/* From the last sample before the loop, to the first after it. */
static bool add_readings(const struct series *series, size_t most, const char *id,
                         struct pt_sampled_loop *loop)
{
    const struct pt_reading_level *samples = series->samples.items;
    size_t low = 0;
    for (size_t high = series->samples.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(samples[middle].time_ns <= loop->began_ns ? &low : &high) = middle;
    }
    if (!PT_APPEND(&loop->readings, (struct pt_readings){.counter = strdup(id)}))
        return false;
    struct pt_readings *readings = PT_LAST(&loop->readings);
    bool ok = readings->counter;
    for (size_t i = low; ok && i < series->samples.count && i - low < most; i++) {
        const double time_ns = (double)(int64_t)(samples[i].time_ns - loop->began_ns);
        ok = PT_APPEND(&readings->times_ns, time_ns) &&
             PT_APPEND(&readings->values, samples[i].value);
        if (time_ns >= (double)loop->length_ns)
            break;
    }
    return ok;
}

bool pt_gpu_trace_fill(const struct pt_gpu_trace *trace, const struct pt_frame_counters *counters,
                       uint32_t round, struct pt_sampled_loop *loop)
{
    loop->disturbed = pt_gpu_trace_other_apps(trace, loop->began_ns, loop->length_ns).share > 0;
    PT_EACH (each, &counters->all) {
        const struct series *found = NULL;
        PT_EACH (series, &trace->series)
            if (!found && series->number == each->number && series->samples.count)
                found = series;
        if (found && pt_driver_counter_is_in(each, round) &&
            !add_readings(found, MOST_LOOP_SAMPLES / counters->all.count, each->counter.id, loop))
            return false;
    }
    return true;
}
