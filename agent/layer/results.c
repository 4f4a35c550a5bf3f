#include "agent/layer/results.h"

#include "agent/layer/hardware.h"
#include "agent/layer/lavapipe.h"
#include "agent/layer/queries.h"

#include <math.h>

static const char no_result[] = "the driver gave no result";

/* The first are in the order of Vulkan's statistics; config/counters.yaml describes them all. */
static char *const counter_ids[PT_STATISTICS + 1] = {
    "input_vertices",       "input_primitives",
    "vertex_invocations",   "geometry_invocations",
    "geometry_primitives",  "clipping_invocations",
    "clipping_primitives",  "fragment_invocations",
    "tess_control_patches", "tess_evaluation_invocations",
    "compute_invocations",  "samples_passed",
};

/* Reads `count` values of one query, without waiting. `out` has room for one more. */
static bool read_query(const struct pt_device *device, VkQueryPool pool, uint32_t index,
                       uint32_t count, uint64_t *out)
{
    size_t size = (count + 1) * sizeof *out;
    out[count] = 0;
    return device->vk.GetQueryPoolResults(device->handle, pool, index, 1, size, out, size,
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
static double read_stamps(const struct pt_device *device, const struct pt_segment *segment,
                          double *times)
{
    struct ticks ticks = {.valid_bits = 64};
    PT_EACH (measured, &segment->works)
        if (measured->family->properties.timestampValidBits)
            ticks.valid_bits =
                PT_MIN(ticks.valid_bits, measured->family->properties.timestampValidBits);
    double earliest = NAN;
    PT_EACH (measured, &segment->works) {
        times[0] = times[1] = NAN;
        PT_EACH (probe, &measured->probes) {
            uint64_t stamp[2];
            /* Some phones answer 0 for every stamp. */
            if (read_query(device, probe->query.pool, probe->query.first, 1, stamp) && stamp[0])
                times[probe->is_end] = since_origin(&ticks, stamp[0]);
        }
        if (isnan(earliest) || times[0] < earliest)
            earliest = times[0];
        times += 2;
    }
    return earliest;
}

static bool fill_stamps(const struct pt_device *device, const struct pt_segment *segment,
                        struct pt_stamps *stamps)
{
    double *times = calloc(2 * segment->works.count, sizeof *times);
    bool ok = times;
    double earliest = ok ? read_stamps(device, segment, times) : 0;
    if (ok && device->is_lavapipe)
        pt_lavapipe_complete_stamps(segment, times);
    double period_ns = device->properties.limits.timestampPeriod;
    for (size_t i = 0; ok && i < segment->works.count; i++) {
        double start = times[2 * i] - earliest, end = times[2 * i + 1] - earliest;
        bool timed = 0 <= start && start <= end;
        const char *lost = segment->works.items[i].lost[PT_QUERY_TIMESTAMP];
        if (!timed && (lost || !stamps->absent_because))
            stamps->absent_because = (char *)(lost ? lost : no_result);
        ok = PT_APPEND(&stamps->start_ns, timed ? (uint64_t)(start * period_ns) : PT_NO_STAMP) &&
             PT_APPEND(&stamps->end_ns, timed ? (uint64_t)(end * period_ns) : PT_NO_STAMP);
    }
    free(times);
    return ok;
}

void pt_results_send_stamps(const struct pt_device *device, const struct pt_segment *segment,
                            struct pt_stamps *stamps)
{
    if (pt_layer_job()->mode != PT_MODE_TIMING ||
        PT_ALLOCATED(fill_stamps(device, segment, stamps)))
        pt_layer_send(PT_RECORD(STAMPS, .stamps = *stamps));
    PT_VEC_FREE(&stamps->start_ns);
    PT_VEC_FREE(&stamps->end_ns);
}

static void add_statistics(const struct pt_device *device, const struct pt_measured *measured,
                           const struct pt_probe *probe, double *sums)
{
    uint32_t present = probe->kind == PT_QUERY_OCCLUSION ? 1U << PT_STATISTICS
                                                         : pt_queries_statistics(measured->family);
    for (uint32_t view = 0; view < probe->query.count; view++) {
        uint64_t values[PT_STATISTICS + 1], *next = values;
        bool got = read_query(device, probe->query.pool, probe->query.first + view,
                              (uint32_t)__builtin_popcount(present), values);
        /* Lavapipe 22.3 counts every view in the first query, and never ends the others. */
        if (!got && view > 0 && device->is_lavapipe)
            break;
        for (uint32_t counter = 0; counter <= PT_STATISTICS; counter++)
            if (present >> counter & 1)
                sums[counter] += got ? (double)*next++ : NAN;
    }
}

/* Fills in a work's value of each counter, and why any is absent. */
static void read_statistics(const struct pt_device *device, const struct pt_measured *measured,
                            double *values, const char **reasons)
{
    PT_EACH (probe, &measured->probes)
        add_statistics(device, measured, probe, values);
    for (size_t counter = 0; counter <= PT_STATISTICS; counter++) {
        const char *lost =
            measured->lost[counter < PT_STATISTICS ? PT_QUERY_STATISTICS : PT_QUERY_OCCLUSION];
        if (lost || isnan(values[counter])) {
            values[counter] = NAN;
            reasons[counter] = lost ? lost : no_result;
        }
    }
}

void pt_results_send_counts(const struct pt_device *device, const struct pt_segment *segment,
                            uint32_t first_work, bool original)
{
    enum pt_mode mode = pt_layer_job()->mode;
    bool hardware = mode != PT_MODE_STATISTICS;
    size_t counters = hardware ? device->counter_ids.count : PT_COUNT(counter_ids);
    size_t works = segment->works.count;
    double *table = calloc(works * (counters + 1), sizeof *table); /* a row for each work */
    const char **reasons = calloc(counters + 1, sizeof *reasons);
    bool ok = PT_ALLOCATED(table && reasons);
    for (size_t i = 0; ok && i < works; i++) {
        const struct pt_measured *measured = &segment->works.items[i];
        double *row = &table[i * counters];
        if ((measured->work.kind == PT_WORK_SUBMIT) == (mode == PT_MODE_HARDWARE_BUFFERS))
            (hardware ? pt_hardware_read : read_statistics)(device, measured, row, reasons);
        else
            for (size_t counter = 0; counter < counters; counter++)
                row[counter] = NAN;
    }
    for (size_t counter = 0; ok && counter < counters; counter++) {
        double *column = &table[works * counters];
        for (size_t i = 0; i < works; i++)
            column[i] = table[i * counters + counter];
        char *id = hardware ? device->counter_ids.items[counter] : counter_ids[counter];
        pt_layer_send(PT_RECORD(
            COUNTS,
            .counts = {id, first_work, original, {column, works, 0}, (char *)reasons[counter]}));
    }
    free(table);
    free(reasons);
}
