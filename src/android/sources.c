#include "android/sources.h"

#include "base/clock.h"
#include "wire/choice.h"

#include <string.h>

#define TIMELINE "android.surfaceflinger.frametimeline"

enum {
    MOST_ANSWER_BYTES = 4 << 20,
    BUFFER_KB = 65536,
    WRITE_PERIOD_MS = 2000,
    DEFAULT_PERIOD_MS = 1,
    MOST_SOURCES = 5, /* in one trace */
};

/* Drivers add a suffix, as in gpu.counters.msm. */
static bool is_called(const char *name, const char *stem)
{
    const size_t length = strlen(stem);
    return name && strncmp(name, stem, length) == 0 && (!name[length] || name[length] == '.');
}

bool pt_sources_parse(struct pt_sources *sources, const uint8_t *data, size_t size,
                      struct pt_error *err)
{
    pt_sources_free(sources);
    if (size > MOST_ANSWER_BYTES || !(sources->state = pb__service_state__unpack(NULL, size, data)))
        return PT_FAIL(err, "perfetto's list of data sources cannot be read");
    for (size_t i = 0; i < sources->state->n_sources; i++) {
        const Pb__SourceInfo *info = sources->state->sources[i]->info;
        if (info && !sources->stages_name && is_called(info->name, "gpu.renderstages"))
            sources->stages_name = info->name;
        sources->has_timeline |= info && is_called(info->name, TIMELINE);
        if (info && !sources->counters && is_called(info->name, "gpu.counters") && info->counters &&
            info->counters->n_specs) {
            sources->counters_name = info->name;
            sources->counters = info->counters;
        }
    }
    return !sources->counters || sources->counters->n_specs <= PT_SOURCES_MAX_COUNTERS ||
           PT_FAIL(err, "the driver lists more than %d counters", PT_SOURCES_MAX_COUNTERS);
}

static bool add_counter(struct pt_sources *sources, const Pb__CounterSpec *spec)
{
    pt_strings *texts = &sources->texts;
    if (!pt_strings_add(texts, PT_COUNTER_KEY, spec->id) ||
        !pt_strings_add(texts, "%s", pt_counter_units(spec).text))
        return false;
    char *key = PT_LAST(texts)[-1];
    return PT_APPEND(&sources->available,
                     (struct pt_track_info){pt_id_of(0, key), PT_HOLDS_COUNTER, key, "GPU counters",
                                            spec->name ? spec->name : key, *PT_LAST(texts),
                                            spec->description, .is_default = spec->is_default});
}

struct pt_track_info pt_sources_no_counters(const char *why_not)
{
    return (struct pt_track_info){pt_id_of(0, "gpu.counter"),
                                  PT_HOLDS_COUNTER,
                                  "gpu.counter",
                                  "GPU counters",
                                  "Counters",
                                  "",
                                  "The driver's own counters.",
                                  .absent_because = (char *)why_not,
                                  .is_default = true};
}

bool pt_sources_want_stages(const struct pt_target *target)
{
    return pt_choice_has(&target->tracks,
                         &(struct pt_track_info){.key = "trace.stages", .is_default = true});
}

bool pt_sources_list_tracks(struct pt_sources *sources, bool has_app, const char *why_not,
                            struct pt_error *err)
{
    char *no_app = has_app ? NULL : "no app is being run";
    const struct pt_track_info fixed[] = {
        [PT_SOURCE_FRAMES] = {0, PT_HOLDS_EVENTS, "trace.frames", "Frames", "Frames", "",
                              "The app's frames, from passtime's layer, gfxinfo or SurfaceFlinger.",
                              .absent_because = no_app},
        [PT_SOURCE_PASSES] = {0, PT_HOLDS_EVENTS, "trace.passes", "GPU", "GPU passes", "",
                              "The passes of a debuggable Vulkan app, timed on the GPU.",
                              .absent_because = no_app},
        [PT_SOURCE_CALLS] = {0, PT_HOLDS_EVENTS, "trace.calls", "Vulkan calls", "Vulkan calls", "",
                             "The submits, waits and presents of a debuggable Vulkan app.",
                             .absent_because = no_app},
        [PT_SOURCE_SCHED] = {0, PT_HOLDS_EVENTS, "trace.sched", "CPU scheduling", "Scheduling", "",
                             .description = "The threads that ran on each core."},
        [PT_SOURCE_STAGES] = {0, PT_HOLDS_EVENTS, "trace.stages", "GPU", "Render stages", "",
                              "The GPU's work, as its driver reports it.",
                              .absent_because = sources->stages_name ? NULL : (char *)why_not},
        [PT_SOURCE_CPU_FREQUENCY] = {0, PT_HOLDS_COUNTER, "cpu.frequency", "CPU frequency",
                                     "Frequency", "MHz", .description = "Each core's clock."},
        [PT_SOURCE_GPU_FREQUENCY] = {0, PT_HOLDS_COUNTER, "gpu.frequency", "GPU frequency",
                                     "Frequency", "MHz", .description = "The GPU's clock."},
        [PT_SOURCE_COUNTERS] = pt_sources_no_counters(why_not),
    };
    bool ok = true;
    for (size_t i = 0; ok && i < PT_COUNT(fixed) - (sources->counters != NULL); i++) {
        struct pt_track_info track = fixed[i];
        track.id = pt_id_of(0, track.key);
        track.is_default = true;
        ok = PT_APPEND(&sources->available, track);
    }
    for (size_t i = 0; ok && sources->counters && i < sources->counters->n_specs; i++)
        ok = add_counter(sources, sources->counters->specs[i]);
    return ok || PT_FAIL_MEMORY(err);
}

bool pt_sources_wanted(const struct pt_sources *sources, const struct pt_target *target,
                       size_t track)
{
    const struct pt_track_info *info = &sources->available.items[track];
    return !info->absent_because && pt_choice_has(&target->tracks, info);
}

static bool fits_blocks(const Pb__CounterList *list, const Pb__CounterConfig *chosen,
                        struct pt_error *err)
{
    for (size_t i = 0; i < list->n_blocks; i++) {
        const Pb__CounterBlock *block = list->blocks[i];
        size_t used = 0;
        for (size_t k = 0; k < block->n_ids; k++)
            used += bsearch(&block->ids[k], chosen->ids, chosen->n_ids, sizeof *chosen->ids,
                            pt_compare_u32) != NULL;
        if (block->capacity && used > block->capacity)
            return PT_FAIL(err,
                           "the GPU can count only %u of its %s counters at once, and %zu were "
                           "chosen; choose fewer with --counters or --choose",
                           block->capacity, block->name ? block->name : "grouped", used);
    }
    return true;
}

uint64_t pt_sources_period_ns(const Pb__CounterList *list, uint64_t asked_ns)
{
    const uint64_t period_ns =
        PT_MAX(asked_ns ? asked_ns : DEFAULT_PERIOD_MS * PT_MS, list->least_period_ns);
    return list->most_period_ns ? PT_MIN(period_ns, list->most_period_ns) : period_ns;
}

static bool choose_counters(const struct pt_sources *sources, const struct pt_target *target,
                            Pb__CounterConfig *chosen, struct pt_error *err)
{
    const Pb__CounterList *list = sources->counters;
    if (!list)
        return true;
    for (size_t i = 0; i < list->n_specs; i++)
        if (pt_sources_wanted(sources, target, PT_SOURCE_COUNTERS + i))
            chosen->ids[chosen->n_ids++] = list->specs[i]->id;
    qsort(chosen->ids, chosen->n_ids, sizeof *chosen->ids, pt_compare_u32);
    const uint64_t asked_ns = target->interval_ms * PT_MS;
    chosen->has_period_ns = true;
    chosen->period_ns = pt_sources_period_ns(list, asked_ns);
    return (!chosen->n_ids || !target->interval_ms || chosen->period_ns == asked_ns ||
            PT_FAIL(err, "the driver cannot sample every %u ms; the nearest is %g ms",
                    target->interval_ms, (double)chosen->period_ns / 1e6)) &&
           fits_blocks(list, chosen, err);
}

static void choose_events(const struct pt_sources *sources, const struct pt_target *target,
                          Pb__FtraceConfig *ftrace)
{
    if (pt_sources_wanted(sources, target, PT_SOURCE_SCHED))
        ftrace->events[ftrace->n_events++] = "sched/sched_switch";
    if (pt_sources_wanted(sources, target, PT_SOURCE_CPU_FREQUENCY))
        ftrace->events[ftrace->n_events++] = "power/cpu_frequency";
    if (pt_sources_wanted(sources, target, PT_SOURCE_GPU_FREQUENCY)) {
        ftrace->events[ftrace->n_events++] = "power/gpu_frequency";
        ftrace->events[ftrace->n_events++] = "kgsl/gpu_frequency";
    }
}

#define MESSAGE(type, ...)                                                                         \
    {                                                                                              \
        PROTOBUF_C_MESSAGE_INIT(&pb__##type##__descriptor), __VA_ARGS__                            \
    }

static bool pack(Pb__SourceConfig *chosen, size_t count, double duration_s, pt_bytes *out)
{
    Pb__Wanted wanted[MOST_SOURCES], *list[PT_COUNT(wanted)];
    Pb__Buffer buffer = MESSAGE(buffer, true, BUFFER_KB), *buffers[] = {&buffer};
    for (size_t i = 0; i < count; i++) {
        wanted[i] = (Pb__Wanted)MESSAGE(wanted, &chosen[i]);
        list[i] = &wanted[i];
    }
    /* The limits end a trace whose host has gone. */
    const Pb__Config config =
        MESSAGE(config, .n_buffers = 1, .buffers = buffers, .n_sources = count, .sources = list,
                .has_duration_ms = true, .duration_ms = (uint32_t)PT_MAX(duration_s * 1e3, 1),
                .has_write_into_file = true, .write_into_file = true,
                .has_file_write_period_ms = true, .file_write_period_ms = WRITE_PERIOD_MS,
                .has_max_file_size_bytes = true, .max_file_size_bytes = PT_SOURCES_MAX_TRACE_BYTES);
    if (!PT_RESERVE(out, pb__config__get_packed_size(&config)))
        return false;
    out->count += pb__config__pack(&config, out->items + out->count);
    return true;
}

bool pt_sources_configure(const struct pt_sources *sources, const struct pt_target *target,
                          pt_bytes *out, struct pt_error *err)
{
    char *events[4];
    uint32_t ids[PT_SOURCES_MAX_COUNTERS];
    Pb__CompactConfig compact = MESSAGE(compact_config, true, true);
    Pb__FtraceConfig ftrace = MESSAGE(ftrace_config, .events = events, .compact = &compact);
    Pb__ProcessConfig processes = MESSAGE(process_config, true, true);
    Pb__CounterConfig counters = MESSAGE(counter_config, .ids = ids);
    Pb__SourceConfig chosen[MOST_SOURCES];
    size_t count = 0;
    if (target->duration_s > PT_SOURCES_MAX_SECONDS)
        return PT_FAIL(err, "on Android, --duration can be at most %d s", PT_SOURCES_MAX_SECONDS);
    choose_events(sources, target, &ftrace);
    if (!choose_counters(sources, target, &counters, err))
        return false;
    if (ftrace.n_events)
        chosen[count++] =
            (Pb__SourceConfig)MESSAGE(source_config, "linux.ftrace", .ftrace = &ftrace);
    if (pt_sources_wanted(sources, target, PT_SOURCE_SCHED))
        chosen[count++] = (Pb__SourceConfig)MESSAGE(source_config, "linux.process_stats",
                                                    .processes = &processes);
    if (pt_sources_wanted(sources, target, PT_SOURCE_STAGES))
        chosen[count++] =
            (Pb__SourceConfig)MESSAGE(source_config, .name = (char *)sources->stages_name);
    if (counters.n_ids)
        chosen[count++] = (Pb__SourceConfig)MESSAGE(source_config, (char *)sources->counters_name,
                                                    .counters = &counters);
    /* It is only the last resort for frames, and so no reason for a trace. */
    if (count && sources->has_timeline && pt_sources_wanted(sources, target, PT_SOURCE_FRAMES))
        chosen[count++] = (Pb__SourceConfig)MESSAGE(source_config, .name = TIMELINE);
    return !count ||
           pack(chosen, count, target->duration_s > 0 ? target->duration_s : PT_SOURCES_MAX_SECONDS,
                out) ||
           PT_FAIL_MEMORY(err);
}

bool pt_sources_configure_loops(const struct pt_sources *sources,
                                const struct pt_loop_sources *wanted, pt_bytes *out)
{
    Pb__ProcessConfig processes = MESSAGE(process_config, true, true);
    Pb__CounterConfig counters = MESSAGE(counter_config, .has_period_ns = true,
                                         .n_ids = wanted->counters.count, wanted->counters.items);
    Pb__SourceConfig chosen[MOST_SOURCES];
    size_t count = 0;
    if (wanted->with_stages) {
        chosen[count++] = (Pb__SourceConfig)MESSAGE(source_config, "linux.process_stats",
                                                    .processes = &processes);
        chosen[count++] =
            (Pb__SourceConfig)MESSAGE(source_config, .name = (char *)sources->stages_name);
    }
    if (counters.n_ids) {
        counters.period_ns = pt_sources_period_ns(sources->counters, wanted->period_ns);
        chosen[count++] = (Pb__SourceConfig)MESSAGE(source_config, (char *)sources->counters_name,
                                                    .counters = &counters);
    }
    return !count || pack(chosen, count, PT_SOURCES_MAX_SECONDS, out);
}

static bool is_offered_by(const Pb__ServiceState *state, const Pb__Offered *source, uint32_t pid)
{
    for (size_t i = 0; i < state->n_producers; i++)
        if (state->producers[i]->id == source->producer)
            return (uint32_t)state->producers[i]->pid == pid;
    return false;
}

const char *pt_sources_why_blind(const struct pt_sources *sources, uint32_t pid)
{
    if (!sources->stages_name)
        return "the driver offers no render stages to Perfetto";
    if (!pid)
        return "it is not known which render stages are the app's own";
    for (size_t i = 0; i < sources->state->n_sources; i++) {
        const Pb__Offered *source = sources->state->sources[i];
        if (source->info && source->info->name &&
            strcmp(source->info->name, sources->stages_name) == 0 &&
            !is_offered_by(sources->state, source, pid))
            return NULL;
    }
    return "the driver offers render stages only for this app";
}

void pt_sources_free(struct pt_sources *sources)
{
    pb__service_state__free_unpacked(sources->state, NULL);
    PT_VEC_FREE(&sources->available);
    pt_strings_free(&sources->texts);
    *sources = (struct pt_sources){0};
}
