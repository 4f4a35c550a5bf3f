#include "tasks/heaviest.h"

#include <math.h>

static double weight_of(const struct pt_draw *draw)
{
    return 1 + fmax(draw->vertices, 0) + fmax(draw->fragments, 0);
}

static int by_pipeline(const void *left, const void *right)
{
    const struct pt_pipeline_use *a = left, *b = right;
    return a->pipeline != b->pipeline ? pt_compare_u32(&a->pipeline, &b->pipeline)
                                      : pt_compare_u32(&a->first, &b->first);
}

static int by_weight(const void *left, const void *right)
{
    const struct pt_pipeline_use *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                  : pt_compare_u32(&a->first, &b->first);
}

static void merge(pt_pipeline_uses *uses)
{
    size_t kept = 1;
    qsort(uses->items, uses->count, sizeof *uses->items, by_pipeline);
    for (const struct pt_pipeline_use *use = uses->items + 1; use <= PT_LAST(uses); use++) {
        struct pt_pipeline_use *sum = &uses->items[kept - 1];
        if (use->pipeline != sum->pipeline) {
            uses->items[kept++] = *use;
            continue;
        }
        sum->draws += use->draws;
        sum->places += use->places;
        sum->weight += use->weight;
    }
    uses->count = kept;
    qsort(uses->items, uses->count, sizeof *uses->items, by_weight);
}

bool pt_heaviest_pipelines(const pt_draw_runs *runs, const struct pt_draw_list *counted,
                           pt_pipeline_uses *out)
{
    uint32_t first = 0;
    PT_EACH (run, runs) {
        const bool goes_on = run > runs->items && run[-1].pipeline == run->pipeline;
        struct pt_pipeline_use use = {run->pipeline, first, run->count, !goes_on, run->count};
        for (size_t i = first; counted && i - first < run->count && i < counted->draws.count; i++)
            use.weight += weight_of(&counted->draws.items[i]);
        first += run->count;
        if (run->pipeline && !PT_APPEND(out, use))
            return false;
    }
    if (out->count)
        merge(out);
    return true;
}

bool pt_heaviest_draws(const struct pt_draw_list *counted, size_t most, pt_u32s *out)
{
    if (!PT_RESERVE(out, most + 1))
        return false;
    for (uint32_t i = 0; counted && i < counted->draws.count; i++) {
        const struct pt_draw *draws = counted->draws.items;
        size_t place = out->count;
        for (; place > 0 && weight_of(&draws[out->items[place - 1]]) < weight_of(&draws[i]);
             place--)
            out->items[place] = out->items[place - 1];
        out->items[place] = i;
        out->count = PT_MIN(out->count + 1, most);
    }
    return true;
}
