#include "agent/layer/measure/results.h"

#include "wire/rpc.h"

#include <math.h>

static const char no_result[] = "the driver gave no result";

enum {
    SAMPLES = PT_STATISTICS,
    LAUNCHES,
    PRIMITIVES,
    COUNTERS,
};

#define CLIPPING                                                                                   \
    (VK_QUERY_PIPELINE_STATISTIC_CLIPPING_INVOCATIONS_BIT |                                        \
     VK_QUERY_PIPELINE_STATISTIC_CLIPPING_PRIMITIVES_BIT)

/* The first are in the order of Vulkan's statistics; config/counters.yaml describes them all. */
static char *const counter_ids[COUNTERS] = {
    "input_vertices",       "input_primitives",
    "vertex_invocations",   "geometry_invocations",
    "geometry_primitives",  "clipping_invocations",
    "clipping_primitives",  "fragment_invocations",
    "tess_control_patches", "tess_evaluation_invocations",
    "compute_invocations",  "task_invocations",
    "mesh_invocations",     "samples_passed",
    "ray_launches",         "built_primitives",
};

/* Reads `count` values of one query, without waiting. `out` has room for one more. */
static bool read_query(const struct pt_vk_device *device, VkQueryPool pool, uint32_t index,
                       uint32_t count, uint64_t *out)
{
    size_t size = (count + 1) * sizeof *out;
    out[count] = 0;
    return device->vk->GetQueryPoolResults(device->handle, pool, index, 1, size, out, size,
                                           VK_QUERY_RESULT_64_BIT |
                                               VK_QUERY_RESULT_WITH_AVAILABILITY_BIT) >= 0 &&
           out[count];
}

/* Ticks after the first stamp that was read. The subtraction comes first, so that it is exact and
 * survives a wrap of the counter. */
struct ticks {
    uint32_t valid_bits;
    uint64_t origin; /* 0 until there is one */
};

static double since_origin(struct ticks *ticks, uint64_t stamp)
{
    if (!ticks->origin)
        ticks->origin = stamp;
    uint64_t mask = UINT64_MAX >> (64 - ticks->valid_bits);
    uint64_t later = (stamp - ticks->origin) & mask;
    return later <= mask / 2 ? (double)later : -(double)((ticks->origin - stamp) & mask);
}

/* Start and end of each work, in turn; NaN where absent. Returns the earliest. */
static double read_stamps(const struct pt_variant *variant, double *times)
{
    const struct pt_segment *segment = variant->segment;
    struct ticks ticks = {.valid_bits = 64};
    PT_EACH (known, &segment->works)
        if (known->family->properties.timestampValidBits)
            ticks.valid_bits =
                PT_MIN(ticks.valid_bits, known->family->properties.timestampValidBits);
    double earliest = NAN;
    for (size_t i = 0; i < segment->works.count; i++, times += 2) {
        times[0] = times[1] = NAN;
        PT_EACH (query, &variant->works[i].queries) {
            uint64_t stamp[2];
            /* Some phones answer 0 for every stamp. */
            if (read_query(segment->device, query->pool, query->first, 1, stamp) && stamp[0])
                times[query->is_end] = since_origin(&ticks, stamp[0]);
        }
        if (isnan(earliest) || times[0] < earliest)
            earliest = times[0];
    }
    return earliest;
}

/* There a stage starts where the one before it ends, and a submit ends with its last stage. */
static void complete_for_lavapipe(const struct pt_segment *segment, double *times)
{
    double *submit = times;
    PT_EACH (known, &segment->works) {
        if (known->work.kind == PT_WORK_SUBMIT) {
            submit = times;
            submit[1] = submit[0];
        } else if (segment->lone.played == PT_PLAY_ALL || !isnan(times[1])) {
            times[0] = submit[1];
            submit[1] = times[1];
        }
        times += 2;
    }
}

static bool fill_stamps(const struct pt_variant *variant, struct pt_stamps *stamps,
                        const char **absent_because)
{
    const struct pt_segment *segment = variant->segment;
    double *times = calloc(2 * segment->works.count, sizeof *times);
    bool ok = times;
    double earliest = ok ? read_stamps(variant, times) : 0;
    if (ok && segment->device->is_lavapipe)
        complete_for_lavapipe(segment, times);
    double period_ns = segment->device->properties.limits.timestampPeriod;
    for (size_t i = 0; ok && i < segment->works.count; i++) {
        double start = times[2 * i] - earliest, end = times[2 * i + 1] - earliest;
        bool timed = 0 <= start && start <= end;
        const char *lost = variant->works[i].lost[PT_QUERY_TIMESTAMP];
        if (!timed && (lost || !**absent_because))
            *absent_because = lost ? lost : no_result;
        ok = PT_APPEND(&stamps->start_ns, timed ? (uint64_t)(start * period_ns) : PT_NO_STAMP) &&
             PT_APPEND(&stamps->end_ns, timed ? (uint64_t)(end * period_ns) : PT_NO_STAMP);
    }
    free(times);
    return ok;
}

bool pt_results_add_stamps(const struct pt_variant *variant, const struct pt_stamps *of_host,
                           struct pt_run *run)
{
    if (!PT_APPEND(&run->records, *PT_RECORD(STAMPS, .stamps = *of_host)))
        return false;
    struct pt_stamps *stamps = &PT_LAST(&run->records)->as.stamps;
    const char *absent_because = "";
    const bool ok =
        variant->job->mode != PT_MODE_TIMING || fill_stamps(variant, stamps, &absent_because);
    stamps->other_program = strdup(of_host->other_program);
    stamps->absent_because = strdup(absent_because);
    return ok && stamps->other_program && stamps->absent_because;
}

bool pt_results_add_sampled(const struct pt_variant *variant, struct pt_sampled_loop of_host,
                            struct pt_run *run)
{
    const struct pt_lone_pass *lone = &variant->segment->lone;
    struct pt_stamps stamps = {0};
    const char *unused = "";
    const bool ok = fill_stamps(variant, &stamps, &unused);
    for (size_t i = 0; ok && i < stamps.end_ns.count; i++) {
        const uint64_t end_ns = stamps.end_ns.items[i];
        if (end_ns != PT_NO_STAMP && lone->played == PT_PLAY_ALL)
            of_host.gpu_ns = PT_MAX(of_host.gpu_ns, end_ns);
        else if (end_ns != PT_NO_STAMP && i == lone->stage)
            of_host.gpu_ns = end_ns - stamps.start_ns.items[i];
    }
    PT_VEC_FREE(&stamps.start_ns);
    PT_VEC_FREE(&stamps.end_ns);
    return ok && PT_APPEND(&run->records, *PT_RECORD(SAMPLED_LOOP, .sampled_loop = of_host));
}

static void add_statistics(const struct pt_vk_device *device, const struct pt_family *family,
                           const struct pt_query *query, double *sums)
{
    uint32_t present = query->kind == PT_QUERY_OCCLUSION
                           ? 1U << SAMPLES
                           : pt_queries_statistics(device, family, query->of_meshes);
    for (uint32_t view = 0; view < query->count; view++) {
        uint64_t values[PT_STATISTICS + 1], *next = values;
        bool got = read_query(device, query->pool, query->first + view,
                              (uint32_t)__builtin_popcount(present), values);
        /* Lavapipe 22.3 counts every view in the first query, and never ends the others. */
        if (!got && view > 0 && device->is_lavapipe)
            break;
        for (uint32_t counter = 0; counter <= SAMPLES; counter++)
            if (present >> counter & 1)
                sums[counter] += got ? (double)*next++ : NAN;
    }
}

/* Fills in a work's value of each counter, and why any is absent. */
static void read_statistics(const struct pt_vk_device *device, const struct pt_family *family,
                            const struct pt_work_queries *measured, double *values,
                            const char **reasons)
{
    bool has_meshes = false;
    PT_EACH (query, &measured->queries) {
        add_statistics(device, family, query, values);
        has_meshes |= query->of_meshes;
    }
    for (uint32_t counter = 0; counter <= SAMPLES; counter++) {
        const char *lost =
            measured->lost[counter < SAMPLES ? PT_QUERY_STATISTICS : PT_QUERY_OCCLUSION];
        if (!lost && has_meshes && CLIPPING >> counter & 1)
            lost = "Vulkan does not count clipping with mesh shaders";
        if (!lost && has_meshes && !device->counts_meshes && PT_MESH_STATISTICS >> counter & 1)
            lost = "the driver does not count task and mesh shaders";
        if (lost || isnan(values[counter])) {
            values[counter] = NAN;
            reasons[counter] = lost ? lost : no_result;
        }
    }
}

static void read_ray_work(const struct pt_known_work *known, double *values, const char **reasons)
{
    values[LAUNCHES] = known->rays.launches;
    values[PRIMITIVES] = known->rays.primitives;
    for (size_t counter = LAUNCHES; counter <= PRIMITIVES; counter++)
        if (isnan(values[counter]))
            reasons[counter] = "passtime cannot see the size of such a command";
}

/* Whether the app can do the work that a portable counter counts. */
static bool applies_to(const struct pt_vk_device *device, size_t counter)
{
    if (counter > SAMPLES)
        return device->has_rays;
    return device->has_meshes || !(PT_MESH_STATISTICS >> counter & 1);
}

/* `values` has a row for each work. */
static bool add_column(const struct pt_segment *segment, const char *id, const double *values,
                       size_t stride, const char *absent_because, struct pt_run *run)
{
    if (!PT_APPEND(&run->records, *PT_RECORD(COUNTS, .counts.first_work = segment->first_work)))
        return false;
    struct pt_counts *counts = &PT_LAST(&run->records)->as.counts;
    counts->counter = strdup(id);
    counts->absent_because = strdup(absent_because ? absent_because : "");
    bool ok = counts->counter && counts->absent_because;
    for (size_t i = 0; ok && i < segment->works.count; i++)
        ok = PT_APPEND(&counts->values, values[i * stride]);
    return ok;
}

bool pt_results_add_counts(const struct pt_variant *variant, struct pt_run *run)
{
    const struct pt_segment *segment = variant->segment;
    const enum pt_mode mode = variant->job->mode;
    const bool is_hardware = mode != PT_MODE_STATISTICS;
    char *const *ids = is_hardware ? variant->hardware.ids.items : counter_ids;
    const size_t counters = is_hardware ? variant->hardware.ids.count : PT_COUNT(counter_ids);
    double *table = calloc(segment->works.count * counters + 1, sizeof *table);
    const char **reasons = calloc(counters + 1, sizeof *reasons);
    bool ok = table && reasons;
    for (size_t i = 0; ok && counters && i < segment->works.count; i++) {
        const struct pt_known_work *known = &segment->works.items[i];
        double *row = &table[i * counters];
        if ((known->work.kind == PT_WORK_SUBMIT) != (mode == PT_MODE_HARDWARE_BUFFERS)) {
            for (size_t counter = 0; counter < counters; counter++)
                row[counter] = NAN;
        } else if (is_hardware && segment->drops_results) {
            for (size_t counter = 0; counter < counters; counter++) {
                row[counter] = NAN;
                reasons[counter] = no_result;
            }
        } else if (is_hardware) {
            pt_hardware_read(&variant->hardware, known->family, &variant->works[i], row, reasons);
        } else {
            read_statistics(segment->device, known->family, &variant->works[i], row, reasons);
            read_ray_work(known, row, reasons);
            variant->segment->drops_results |= reasons[SAMPLES] == no_result;
        }
    }
    for (size_t counter = 0; ok && counter < counters; counter++)
        if (is_hardware || applies_to(segment->device, counter))
            ok =
                add_column(segment, ids[counter], table + counter, counters, reasons[counter], run);
    free(table);
    free((void *)reasons);
    return ok;
}

/* Takes the queries from *next on that are of that draw. */
static void read_draw(const struct pt_variant *variant, size_t stage, uint32_t number, size_t *next,
                      struct pt_draw *draw)
{
    enum {
        VERTICES = 0,
        FRAGMENTS = 7
    };
    const struct pt_work_queries *measured = &variant->works[stage];
    draw->vertices = draw->fragments = draw->samples = NAN;
    for (; *next < measured->queries.count && measured->queries.items[*next].draw == number;
         ++*next) {
        const struct pt_query *query = &measured->queries.items[*next];
        double sums[PT_STATISTICS + 1] = {0};
        if (query->is_lost)
            continue;
        add_statistics(variant->segment->device, variant->segment->works.items[stage].family, query,
                       sums);
        if (query->kind == PT_QUERY_OCCLUSION) {
            draw->samples = sums[SAMPLES];
        } else {
            draw->vertices = sums[VERTICES];
            draw->fragments = sums[FRAGMENTS];
        }
    }
}

static bool pack_draws(const struct pt_variant *variant, pt_bytes *records)
{
    enum {
        PIECE = 1024 /* draws, so that a record fits in a message */
    };
    const size_t stage = variant->job->work - variant->segment->first_work;
    const pt_draw_runs *runs = &variant->segment->works.items[stage].runs;
    const char *const *lost = variant->works[stage].lost;
    const char *because = lost[PT_QUERY_STATISTICS]  ? lost[PT_QUERY_STATISTICS]
                          : lost[PT_QUERY_OCCLUSION] ? lost[PT_QUERY_OCCLUSION]
                                                     : no_result;
    const uint32_t count = runs->count ? PT_LAST(runs)->first + PT_LAST(runs)->count : 0;
    struct pt_draw_list list = {.work = variant->job->work};
    bool ok = PT_RESERVE(&list.draws, PIECE);
    size_t next = 0;
    for (uint32_t i = 0; ok && i < count; i++) {
        const struct pt_draws *run = pt_draw_runs_find(runs, i);
        struct pt_draw *draw = &list.draws.items[list.draws.count++];
        *draw = (struct pt_draw){run->pipeline, .label = run->label};
        read_draw(variant, stage, i, &next, draw);
        if (isnan(draw->vertices + draw->fragments + draw->samples))
            list.absent_because = (char *)because;
        if (list.draws.count < PIECE && i + 1 < count)
            continue;
        ok = pt_pack_record(records, PT_RECORD(DRAW_LIST, .draw_list = list));
        list.first = i + 1;
        list.draws.count = 0;
    }
    PT_VEC_FREE(&list.draws);
    return ok;
}

bool pt_results_add_last(const struct pt_variant *variant, struct pt_run *run)
{
    PT_EACH (readback, &variant->readbacks)
        if (!pt_readback_pack(readback, &run->last_records))
            return false;
    return variant->job->experiment != PT_EXPERIMENT_COUNT_DRAWS ||
           PT_ALLOCATED(pack_draws(variant, &run->last_records));
}
