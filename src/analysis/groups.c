/* The regions of the app's debug labels, and the runs of like transfers, and what each costs. */
#include "analysis/internal.h"
#include "base/text.h"

static bool is_in(const struct pt_stage *stage, const struct pt_stage *first, uint32_t depth)
{
    return stage->work->labels.count > depth &&
           stage->work->labels.items[depth].id == first->work->labels.items[depth].id;
}

/* Fills in the figures of a group that has its place. `sums` is working space, one for each sample.
 */
static struct pt_group measure(const struct pt_summary *summary,
                               const struct pt_summary_notes *notes, struct pt_group group,
                               double *sums)
{
    double stamps_ns = 0;
    group.span = (struct pt_span){NAN, NAN};
    for (size_t i = 0; i < summary->samples.count; i++)
        sums[i] = 0;
    for (size_t index = group.first_stage; index <= group.last_stage; index++) {
        const struct pt_stage *stage = &summary->stages.items[index];
        if (stage->work->queue != group.queue)
            continue;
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

static struct pt_group region_from(const struct pt_summary *summary, size_t first_stage,
                                   uint32_t depth)
{
    const struct pt_stage *first = &summary->stages.items[first_stage];
    struct pt_group group = {.name = first->work->labels.items[depth].name,
                             .queue = first->work->queue,
                             .depth = depth,
                             .first_stage = first_stage};
    for (size_t index = first_stage; index < summary->stages.count; index++) {
        const struct pt_stage *stage = &summary->stages.items[index];
        if (stage->work->queue != group.queue)
            continue;
        if (!is_in(stage, first, depth))
            break;
        group.last_stage = index;
    }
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
                ok = PT_APPEND(&summary->groups,
                               measure(summary, notes, region_from(summary, index, depth), sums));
        previous[stage->work->queue] = stage;
    }
    free(sums);
    return ok;
}

static uint32_t region_of(const struct pt_work *work)
{
    return work->labels.count ? PT_LAST(&work->labels)->id : 0;
}

/* The image of a transfer within one image; or 0. */
static uint32_t own_image(const struct pt_work *work)
{
    return work->source == work->target ? work->target : 0;
}

static bool are_alike(const struct pt_stage *a, const struct pt_stage *b)
{
    return a->work->kind == PT_WORK_TRANSFER && b->work->kind == PT_WORK_TRANSFER &&
           a->submit == b->submit && a->work->queue == b->work->queue &&
           strcmp(a->work->command, b->work->command) == 0 &&
           region_of(a->work) == region_of(b->work) && own_image(a->work) == own_image(b->work) &&
           !*a->given_name && !*b->given_name;
}

static bool name_fold(struct pt_summary *summary, const struct pt_stage *first, size_t count)
{
    const struct pt_work *work = first->work;
    const char *label = work->labels.count ? PT_LAST(&work->labels)->name : "";
    bool is_chain = own_image(work) && pt_starts_with(work->command, "BlitImage");
    for (size_t i = 1; i < count; i++)
        is_chain &= first[i].work->width == PT_MAX(first[i - 1].work->width / 2, 1);
    if (is_chain)
        return pt_strings_add(&summary->fold_names, "%s%s%zu mips of T%u", label,
                              *label ? ": " : "", count, work->target);
    return pt_strings_add(&summary->fold_names, "%s%s%zu × %s", label, *label ? ": " : "", count,
                          work->command);
}

bool pt_add_folds(struct pt_summary *summary, const struct pt_summary_notes *notes)
{
    struct pt_stage *stages = summary->stages.items;
    double *sums = calloc(summary->samples.count + 1, sizeof *sums);
    bool ok = sums;
    for (size_t first = 0, end = 1; ok && first < summary->stages.count; first = end++) {
        while (end < summary->stages.count && are_alike(&stages[first], &stages[end]))
            end++;
        if (end - first < 2)
            continue;
        ok = name_fold(summary, &stages[first], end - first);
        const struct pt_group fold = {
            ok ? *PT_LAST(&summary->fold_names) : "", stages[first].work->queue,
            (uint32_t)pt_excess(stages[first].work->labels.count, 1), first, .last_stage = end - 1};
        ok = ok && PT_APPEND(&summary->folds, measure(summary, notes, fold, sums));
        for (size_t i = first; i < end; i++)
            stages[i].fold = (uint32_t)summary->folds.count;
    }
    free(sums);
    return ok;
}
