#include "analysis/telling.h"

#include "analysis/match.h"

enum {
    MOST_COMPARED = 16, /* so that thousands of hardware counters take linear time */
};

/* The share of a count that must lie in other stages, for it to look different. */
static const double least_difference = 0.15;

static double amount(const struct pt_summary *summary, const struct pt_stage *stage, size_t counter)
{
    double value = stage->counters[counter].mean;
    if (summary->counters.items[counter].counter->type == PT_COUNTER_AVG)
        value *= stage->duration.mean;
    return value > 0 && !isnan(stage->span.end_ns) ? value : 0;
}

static bool look_alike(const struct pt_summary *summary, const double *totals, size_t a, size_t b)
{
    double distance = 0;
    PT_EACH (stage, &summary->stages)
        distance +=
            fabs(amount(summary, stage, a) / totals[a] - amount(summary, stage, b) / totals[b]);
    return distance / 2 < least_difference;
}

static bool consider(const struct pt_summary *summary, const double *totals, size_t counter,
                     bool all, pt_u32s *out)
{
    if (counter == PT_UNMATCHED || !(totals[counter] > 0))
        return true;
    for (size_t i = 0; i < PT_MIN(out->count, MOST_COMPARED); i++)
        if (out->items[i] == counter ||
            (!all && look_alike(summary, totals, out->items[i], counter)))
            return true;
    return PT_APPEND(out, (uint32_t)counter);
}

bool pt_telling_counters(const struct pt_summary *summary, bool all, pt_u32s *out)
{
    static const char *const chief[] = {"fragment_invocations", "input_vertices",
                                        "compute_invocations"};
    double *totals = calloc(summary->counters.count + 1, sizeof *totals);
    bool ok = totals;
    PT_EACH (stage, &summary->stages)
        for (size_t i = 0; ok && i < summary->counters.count; i++)
            totals[i] += amount(summary, stage, i);
    /* These are of different things, however alike they look. */
    for (size_t i = 0; ok && i < PT_COUNT(chief); i++)
        ok = consider(summary, totals, pt_counter_index(summary, chief[i]), true, out);
    for (size_t i = 0; ok && i < summary->counters.count; i++)
        ok = consider(summary, totals, i, all, out);
    free(totals);
    return ok;
}
