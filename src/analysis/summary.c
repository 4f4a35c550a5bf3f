#include "analysis/internal.h"

static bool list_works(struct pt_summary *summary)
{
    const struct pt_span nowhere = {NAN, NAN};
    PT_EACH (work, &summary->profile->works) {
        summary->segments = PT_MAX(summary->segments, work->segment + 1);
        summary->queues = PT_MAX(summary->queues, work->queue + 1);
        struct pt_stage stage = {.work = work,
                                 .given_name = "",
                                 .submit = summary->submits.count - 1,
                                 .span = nowhere,
                                 .duration = PT_ABSENT,
                                 .share = NAN,
                                 .share_margin = NAN};
        if (!(work->kind == PT_WORK_SUBMIT
                  ? PT_APPEND(&summary->submits, (struct pt_submit){work, nowhere})
                  : PT_APPEND(&summary->stages, stage)))
            return false;
    }
    return true;
}

struct pt_summary *pt_summary_new(const struct pt_profile *profile)
{
    struct pt_summary *summary = malloc(sizeof *summary);
    if (!summary)
        return NULL;
    *summary = (struct pt_summary){.profile = profile, .other_program = "", .evidence = ""};
    summary->held = profile->launches.count ? profile->launches.items : NULL;
    struct pt_summary_notes notes = {0};
    bool ok = list_works(summary) && pt_trace_flow(summary) && pt_name_stages(summary) &&
              pt_index_image_access(summary) && pt_add_timing(summary, &notes) &&
              pt_find_drift(summary, &notes) && pt_add_groups(summary, &notes) &&
              pt_add_folds(summary, &notes) && pt_add_counters(summary, &notes) &&
              pt_add_warnings(summary, &notes);
    free(notes.means);
    free(notes.blocks);
    free(notes.shares);
    if (ok)
        return summary;
    pt_summary_free(summary);
    return NULL;
}

void pt_summary_free(struct pt_summary *summary)
{
    if (!summary)
        return;
    PT_EACH (stage, &summary->stages) {
        free(stage->name);
        free(stage->shape);
        free(stage->samples_ns);
        free(stage->counters);
        free((void *)stage->unsampled);
    }
    PT_VEC_FREE(&summary->samples);
    PT_VEC_FREE(&summary->stages);
    PT_VEC_FREE(&summary->submits);
    PT_VEC_FREE(&summary->groups);
    PT_VEC_FREE(&summary->folds);
    pt_strings_free(&summary->fold_names);
    PT_VEC_FREE(&summary->links);
    PT_VEC_FREE(&summary->counters);
    PT_VEC_FREE(&summary->busy);
    PT_VEC_FREE(&summary->accesses);
    pt_strings_free(&summary->warnings);
    free(summary);
}

static double busy_before(const struct pt_summary *summary, double time_ns)
{
    size_t low = 0, high = summary->busy.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (summary->busy.items[middle].span.start_ns <= time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return 0;
    const struct pt_busy *last = &summary->busy.items[low - 1];
    return last->before_ns + fmin(time_ns, last->span.end_ns) - last->span.start_ns;
}

double pt_summary_utilisation(const struct pt_summary *summary, struct pt_span stretch)
{
    double busy_ns = busy_before(summary, stretch.end_ns) - busy_before(summary, stretch.start_ns);
    return busy_ns > 0 ? fmin(1, busy_ns / (stretch.end_ns - stretch.start_ns)) : 0;
}
