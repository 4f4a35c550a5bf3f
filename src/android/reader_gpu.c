/* What a GPU's driver traced: counters and render stages. Each is described either once for the
 * whole trace, which may come after its first use, or in a sequence's interned data. */
#include "android/counters.h"
#include "android/reader.h"

#include <string.h>

enum {
    LOOKS_AHEAD = 2, /* a counter's direction */
    LONGEST_NAME = 200,
    LONGEST_DESCRIPTION = 1000,
};

enum list {
    QUEUES = 1,
    STAGES,
    COUNTERS,
    BY_NAME,
};

static struct pt_reading_label *label_at(struct pt_perfetto *trace, enum list list, uint64_t place)
{
    return pt_reading_note(trace, &trace->labels, pt_reading_key(list, place),
                           sizeof(struct pt_reading_label));
}

/* The first description stays. */
static void describe(struct pt_perfetto *trace, struct pt_reading_label *label, const char *name,
                     const char *description, const Pb__CounterSpec *spec)
{
    if (!label || label->name || !name || !*name)
        return;
    label->name = strndup(name, LONGEST_NAME);
    label->description = strndup(description ? description : "", LONGEST_DESCRIPTION);
    label->units = strdup(spec ? pt_counter_units(spec).text : "");
    label->looks_ahead = spec && spec->direction == LOOKS_AHEAD;
    pt_reading_noted(trace, label->name && label->description && label->units);
}

/* Interned labels of one name are one label, so that their track outlasts a sequence's state. */
static void intern(struct pt_perfetto *trace, struct pt_map *map, uint64_t key, const char *name,
                   const char *description, const Pb__CounterSpec *spec)
{
    struct pt_reading_label *label =
        label_at(trace, BY_NAME, pt_reading_text_key(spec ? spec->id + 1ULL : 0, name ? name : ""));
    describe(trace, label, name, description, spec);
    if (label && pt_map_get(map, key) != label)
        pt_reading_noted(trace, pt_map_put(map, key, label));
}

static void add_interned(struct pt_perfetto *trace, struct pt_reading_sequence *sequence,
                         const Pb__Interned *interned)
{
    for (size_t i = 0; i < interned->n_labels; i++) {
        const Pb__InternedLabel *label = interned->labels[i];
        intern(trace, &sequence->labels, pt_reading_key(0, label->iid), label->name,
               label->description, NULL);
    }
    for (size_t i = 0; i < interned->n_counters; i++) {
        const Pb__InternedCounters *counters = interned->counters[i];
        uint32_t *gpu =
            pt_reading_note(trace, &sequence->gpus, pt_reading_key(0, counters->iid), sizeof *gpu);
        if (gpu)
            *gpu = (uint32_t)counters->gpu;
        for (size_t k = 0; counters->list && k < counters->list->n_specs; k++) {
            const Pb__CounterSpec *spec = counters->list->specs[k];
            intern(trace, &sequence->counters, pt_reading_key(counters->iid, spec->id), spec->name,
                   spec->description, spec);
        }
    }
}

static void add_values(struct pt_perfetto *trace, const struct pt_reading_sequence *sequence,
                       const Pb__CounterEvent *event, uint64_t time_ns)
{
    const uint32_t *gpu = event->has_list_iid && !event->has_gpu
                              ? pt_map_get(&sequence->gpus, pt_reading_key(0, event->list_iid))
                              : NULL;
    for (size_t i = 0; i < event->n_values && !trace->failed; i++) {
        const Pb__CounterValue *value = event->values[i];
        const struct pt_reading_label *label =
            event->has_list_iid
                ? pt_map_get(&sequence->counters, pt_reading_key(event->list_iid, value->id))
                : NULL;
        if (!value->has_whole && !value->has_real)
            continue;
        if (!label && !(label = label_at(trace, COUNTERS, value->id)))
            return;
        const struct pt_reading_track like = {.kind = PT_ROW_COUNTER,
                                              .unit = gpu ? *gpu : (uint32_t)event->gpu,
                                              .number = value->id,
                                              .label = label};
        const struct pt_reading_level level = {time_ns, value->has_real ? value->real
                                                                        : (double)value->whole};
        pt_reading_sample(trace, pt_reading_track(trace, &like), level, label->looks_ahead);
    }
}

static const struct pt_reading_label *label_of(struct pt_perfetto *trace,
                                               const struct pt_reading_sequence *sequence,
                                               enum list list, const uint64_t *iid, int32_t place)
{
    const struct pt_reading_label *label =
        iid ? pt_map_get(&sequence->labels, pt_reading_key(0, *iid)) : NULL;
    /* One whose name was lost stays apart from those in the lists. */
    return label ? label : label_at(trace, list, iid ? *iid | 1ULL << 63 : (uint32_t)place);
}

static void add_stage(struct pt_perfetto *trace, const struct pt_reading_sequence *sequence,
                      const Pb__StageEvent *event, uint64_t time_ns)
{
    const struct pt_reading_track like = {
        .kind = PT_ROW_STAGE,
        .unit = (uint32_t)event->gpu,
        .queue = label_of(trace, sequence, QUEUES, event->has_queue_iid ? &event->queue_iid : NULL,
                          event->queue_place),
        .label = label_of(trace, sequence, STAGES, event->has_stage_iid ? &event->stage_iid : NULL,
                          event->stage_place)};
    if (event->duration_ns > INT64_MAX - time_ns) {
        trace->damaged++;
    } else if (like.queue && like.label) {
        const char *name = event->name && *event->name ? event->name : like.label->name;
        pt_reading_event(trace, pt_reading_track(trace, &like),
                         pt_reading_name(trace, 0, name ? name : "Stage"), time_ns,
                         event->duration_ns);
    }
}

static void add_list(struct pt_perfetto *trace, enum list list, Pb__ListedLabel *const *labels,
                     size_t count)
{
    for (size_t i = 0; i < count; i++)
        describe(trace, label_at(trace, list, i), labels[i]->name, labels[i]->description, NULL);
}

void pt_reading_describe_counters(struct pt_perfetto *trace, const Pb__CounterList *list)
{
    for (size_t i = 0; i < list->n_specs; i++) {
        const Pb__CounterSpec *spec = list->specs[i];
        describe(trace, label_at(trace, COUNTERS, spec->id), spec->name, spec->description, spec);
    }
}

void pt_reading_add_gpu(struct pt_perfetto *trace, struct pt_reading_sequence *sequence,
                        const Pb__Packet *packet)
{
    const Pb__CounterEvent *counters = packet->counter_event;
    const Pb__StageEvent *stage = packet->stage_event;
    if (packet->interned)
        add_interned(trace, sequence, packet->interned);
    if (counters && counters->list)
        pt_reading_describe_counters(trace, counters->list);
    if (stage && stage->lists) {
        add_list(trace, QUEUES, stage->lists->queues, stage->lists->n_queues);
        add_list(trace, STAGES, stage->lists->stages, stage->lists->n_stages);
    }
    const bool has_values = counters && counters->n_values;
    const bool has_stage =
        stage && (stage->has_duration_ns || stage->has_stage_iid || stage->has_stage_place);
    const uint32_t clock = packet->has_clock ? packet->clock : sequence->clock;
    uint64_t time_ns = packet->timestamp;
    const bool is_placed =
        (has_values || has_stage) &&
        pt_reading_place(trace, clock ? clock : PT_CLOCK_BOOTTIME, packet->sequence, &time_ns);
    if (trace->take_packet)
        trace->take_packet(trace->sink.context, packet, is_placed && has_stage ? time_ns : 0);
    if (is_placed && has_values)
        add_values(trace, sequence, counters, time_ns);
    else if (is_placed)
        add_stage(trace, sequence, stage, time_ns);
}
