/* The regions of the app's debug labels, and what each costs. */
#include "analysis/internal.h"

static bool is_in(const struct pt_stage *stage, const struct pt_stage *first, uint32_t depth)
{
    return stage->work->labels.count > depth &&
           stage->work->labels.items[depth].id == first->work->labels.items[depth].id;
}

/* `sums` is working space, one for each sample. */
static struct pt_group measure(const struct pt_summary *summary,
                               const struct pt_summary_notes *notes, size_t first_stage,
                               uint32_t depth, double *sums)
{
    const struct pt_stage *first = &summary->stages.items[first_stage];
    struct pt_group group = {.name = first->work->labels.items[depth].name,
                             .queue = first->work->queue,
                             .depth = depth,
                             .first_stage = first_stage,
                             .span = {NAN, NAN}};
    double stamps_ns = 0;
    for (size_t i = 0; i < summary->samples.count; i++)
        sums[i] = 0;
    for (size_t index = first_stage; index < summary->stages.count; index++) {
        const struct pt_stage *stage = &summary->stages.items[index];
        if (stage->work->queue != group.queue)
            continue;
        if (!is_in(stage, first, depth))
            break;
        group.last_stage = index;
        group.stage_count++;
        stamps_ns += pt_stamp_cost_ns(summary, stage);
        group.drift |= stage->drift;
        group.span.start_ns = fmin(group.span.start_ns, stage->span.start_ns);
        group.span.end_ns = fmax(group.span.end_ns, stage->span.end_ns);
        for (size_t i = 0; i < summary->samples.count; i++)
            sums[i] += stage->samples_ns[i];
    }
    group.duration = pt_estimate_samples(summary, notes, sums, group.stage_count);
    pt_estimate_widen(&group.duration, stamps_ns);
    group.share = group.duration.mean / summary->total.mean;
    group.share_margin = pt_share_margin(summary, notes, sums);
    return group;
}

bool pt_add_groups(struct pt_summary *summary, const struct pt_summary_notes *notes)
{
    const struct pt_stage *previous[PT_MAX_QUEUES] = {0};
    double *sums = calloc(summary->samples.count + 1, sizeof *sums);
    bool ok = sums;
    for (size_t index = 0; ok && index < summary->stages.count; index++) {
        const struct pt_stage *stage = &summary->stages.items[index];
        const struct pt_stage *before = previous[stage->work->queue];
        for (uint32_t depth = 0; ok && depth < stage->work->labels.count; depth++)
            if (!before || !is_in(before, stage, depth))
                ok = PT_APPEND(&summary->groups, measure(summary, notes, index, depth, sums));
        previous[stage->work->queue] = stage;
    }
    free(sums);
    return ok;
}
