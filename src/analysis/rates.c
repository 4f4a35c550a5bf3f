#include "analysis/rates.h"

#include <string.h>

/* Running totals are kept only before every so many stages, to save memory. */
#define STRIDE 8

struct queue {
    PT_VEC(double) ends_ns; /* the latest end so far, at each stage */
    pt_u32s stages;
    pt_doubles totals; /* of each counter, before each stride */
};

struct pt_rates {
    const struct pt_summary *summary;
    size_t counters;
    struct queue *queues;
    double *totals; /* of each counter, on each queue */
};

static double duration_ns(const struct pt_rates *rates, const struct queue *queue, size_t index)
{
    return pt_stage_duration_ns(rates->summary->stages.items[queue->stages.items[index]].span,
                                index ? queue->ends_ns.items[index - 1] : 0);
}

static void add_stage(const struct pt_rates *rates, const struct queue *queue, size_t index,
                      double share, double *totals)
{
    const struct pt_stage *stage = &rates->summary->stages.items[queue->stages.items[index]];
    for (size_t i = 0; i < rates->counters; i++) {
        double value = stage->counters[i].mean;
        if (rates->summary->counters.items[i].counter->type == PT_COUNTER_AVG)
            value *= duration_ns(rates, queue, index);
        if (value > 0)
            totals[i] += share * value;
    }
}

static bool add(struct pt_rates *rates, const struct pt_stage *stage)
{
    struct queue *queue = &rates->queues[stage->work->queue];
    double *totals = &rates->totals[stage->work->queue * rates->counters];
    size_t index = queue->stages.count;
    for (size_t i = 0; index % STRIDE == 0 && i < rates->counters; i++)
        if (!PT_APPEND(&queue->totals, totals[i]))
            return false;
    double end_ns = fmax(stage->span.end_ns, index ? *PT_LAST(&queue->ends_ns) : 0);
    if (!PT_APPEND(&queue->ends_ns, end_ns) ||
        !PT_APPEND(&queue->stages, (uint32_t)(stage - rates->summary->stages.items)))
        return false;
    add_stage(rates, queue, index, 1, totals);
    return true;
}

struct pt_rates *pt_rates_new(const struct pt_summary *summary)
{
    struct pt_rates *rates = malloc(sizeof *rates);
    if (!rates)
        return NULL;
    size_t counters = summary->counters.count;
    *rates =
        (struct pt_rates){summary, counters, calloc(summary->queues + 1, sizeof *rates->queues),
                          calloc(summary->queues * counters + 1, sizeof *rates->totals)};
    bool ok = rates->queues && rates->totals;
    PT_EACH (stage, &summary->stages)
        ok = ok && (isnan(stage->span.end_ns) || add(rates, stage));
    if (ok)
        return rates;
    pt_rates_free(rates);
    return NULL;
}

void pt_rates_free(struct pt_rates *rates)
{
    if (!rates)
        return;
    for (uint32_t i = 0; rates->queues && i < rates->summary->queues; i++) {
        PT_VEC_FREE(&rates->queues[i].ends_ns);
        PT_VEC_FREE(&rates->queues[i].stages);
        PT_VEC_FREE(&rates->queues[i].totals);
    }
    free(rates->queues);
    free(rates->totals);
    free(rates);
}

bool pt_rates_any(const struct pt_rates *rates, size_t counter)
{
    for (uint32_t i = 0; i < rates->summary->queues; i++)
        if (rates->totals[i * rates->counters + counter] > 0)
            return true;
    return false;
}

/* Gives the queue's totals up to a time, and returns the stage that runs then, or NULL. */
static const struct pt_stage *count_until(const struct pt_rates *rates, const struct queue *queue,
                                          double time_ns, double *totals)
{
    size_t low = 0, high = queue->stages.count - 1;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (queue->ends_ns.items[middle] <= time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    memcpy(totals, &queue->totals.items[low / STRIDE * rates->counters],
           rates->counters * sizeof *totals);
    for (size_t i = low - low % STRIDE; i < low; i++)
        add_stage(rates, queue, i, 1, totals);
    const double end_ns = queue->ends_ns.items[low],
                 start_ns = end_ns - duration_ns(rates, queue, low);
    if (time_ns < start_ns)
        return NULL;
    add_stage(rates, queue, low, time_ns < end_ns ? (time_ns - start_ns) / (end_ns - start_ns) : 1,
              totals);
    return time_ns < end_ns ? &rates->summary->stages.items[queue->stages.items[low]] : NULL;
}

bool pt_rates_slice(const struct pt_rates *rates, struct pt_span stretch, size_t slices,
                    double *out)
{
    size_t counters = rates->counters;
    double *before = calloc(2 * counters + 1, sizeof *before);
    if (!before)
        return false;
    double *after = before + counters,
           slice_ns = (stretch.end_ns - stretch.start_ns) / (double)slices;
    memset(out, 0, slices * counters * sizeof *out);
    for (const struct queue *queue = rates->queues; queue < rates->queues + rates->summary->queues;
         queue++) {
        if (queue->totals.count == 0)
            continue;
        const struct pt_stage *running = count_until(rates, queue, stretch.start_ns, before);
        for (size_t slice = 0; slice < slices; slice++) {
            const struct pt_stage *next =
                count_until(rates, queue, stretch.start_ns + (double)(slice + 1) * slice_ns, after);
            for (size_t i = 0; i < counters; i++) {
                double *level = &out[slice * counters + i];
                if (after[i] > before[i])
                    *level = fmax(*level, 0) + (after[i] - before[i]) / slice_ns;
                else if (*level == 0 && running && isnan(running->counters[i].mean))
                    *level = NAN;
                before[i] = after[i];
            }
            running = next;
        }
    }
    free(before);
    return true;
}
