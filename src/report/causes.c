#include "report/causes.h"

#include <string.h>

static const double widest_mixed_margin = 0.2;
static const double least_culprit_share = 0.05;
/* Several suspects are tried, so each must clear more than its own 95% margin. */
static const double culprit_margins = 1.5;
static const double most_like_ratio = 1.25;

/* NaN past the end; 0 without a list. */
static double at(const pt_doubles *values, size_t round)
{
    return !values ? 0 : round < values->count ? values->items[round] : NAN;
}

/* Of `more - less - slope * whole`, paired by round. */
static struct pt_estimate paired(const pt_doubles *more, const pt_doubles *less, double slope,
                                 const pt_doubles *whole)
{
    struct pt_tally tally = {0};
    for (size_t i = 0; i < whole->count; i++)
        pt_tally_add(&tally, at(more, i) - at(less, i) - slope * at(whole, i));
    return pt_tally_estimate(&tally);
}

/* A ratio of means. Its margin is that of what the ratio leaves unexplained in each round. */
static struct pt_estimate share_of(const pt_doubles *more, const pt_doubles *less,
                                   const pt_doubles *whole)
{
    double whole_ns = paired(whole, NULL, 0, whole).mean;
    double share = paired(more, less, 0, whole).mean / whole_ns;
    return (struct pt_estimate){share, paired(more, less, share, whole).margin / whole_ns};
}

static enum pt_cause chief_of(const struct pt_estimate *shares)
{
    bool narrow = true;
    for (enum pt_cause cause = 0; cause < PT_CAUSES; cause++) {
        if (shares[cause].mean - shares[cause].margin > 0.5)
            return cause;
        narrow &= shares[cause].margin <= widest_mixed_margin;
    }
    return narrow ? PT_CAUSE_MIXED : PT_CAUSE_UNCLEAR;
}

static void try_suspect(struct pt_causes *causes, const struct pt_suspect *suspect,
                        bool is_pipeline)
{
    const pt_doubles *whole = &causes->experiments->whole_ns;
    struct pt_culprit culprit = {suspect, is_pipeline,
                                 paired(&suspect->after_ns, &suspect->before_ns, 0, whole),
                                 share_of(&suspect->after_ns, &suspect->before_ns, whole)};
    if (!(culprit.cost_ns.mean > culprit_margins * culprit.cost_ns.margin &&
          culprit.share.mean >= least_culprit_share))
        return;
    if (causes->culprit_count == PT_MAX_CULPRITS &&
        causes->culprits[PT_MAX_CULPRITS - 1].cost_ns.mean >= culprit.cost_ns.mean)
        return;
    causes->culprit_count = PT_MIN(causes->culprit_count + 1, PT_MAX_CULPRITS);
    size_t place = causes->culprit_count - 1;
    for (; place > 0 && causes->culprits[place - 1].cost_ns.mean < culprit.cost_ns.mean; place--)
        causes->culprits[place] = causes->culprits[place - 1];
    causes->culprits[place] = culprit;
}

static bool is_run(const struct pt_experiments *experiments, const struct pt_suspect *pipeline)
{
    PT_EACH (run, &experiments->suspects)
        if (run->first == pipeline->first && run->count == pipeline->count)
            return true;
    return false;
}

static double per_pixel(const struct pt_summary *summary, const struct pt_stage *stage,
                        const char *counter)
{
    const struct pt_work *work = stage->work;
    double pixels = (double)work->width * work->height * PT_MAX(work->depth, work->views);
    for (size_t i = 0; work->kind == PT_WORK_RENDER && pixels > 0 && i < summary->counters.count;
         i++)
        if (strcmp(summary->counters.items[i].counter->id, counter) == 0)
            return stage->counters[i].mean / pixels;
    return NAN;
}

static bool are_far_apart(struct pt_estimate a, struct pt_estimate b)
{
    return fabs(a.mean - b.mean) > a.margin + b.margin &&
           fmax(a.mean, b.mean) > most_like_ratio * fmin(a.mean, b.mean);
}

struct pt_causes pt_causes_of(const struct pt_summary *summary, const struct pt_stage *stage)
{
    static const struct pt_experiments none;
    const struct pt_experiments *found = pt_profile_experiments(summary->profile, stage->work);
    const struct pt_experiments *of = found ? found : &none;
    const pt_doubles *steps[PT_CAUSES + 1] = {&of->whole_ns, &of->scissor_ns, &of->empty_ns, NULL};
    struct pt_causes causes = {.experiments = found,
                               .whole_ns = paired(&of->whole_ns, NULL, 0, &of->whole_ns),
                               .overdraw = per_pixel(summary, stage, "fragment_invocations"),
                               .vertices_per_pixel = per_pixel(summary, stage, "input_vertices")};
    /* No counter has the vertices that mesh shaders make. */
    if (per_pixel(summary, stage, "mesh_invocations") > 0)
        causes.vertices_per_pixel = NAN;
    for (enum pt_cause cause = 0; cause < PT_CAUSES; cause++) {
        causes.times_ns[cause] = paired(steps[cause], steps[cause + 1], 0, &of->whole_ns);
        causes.shares[cause] = share_of(steps[cause], steps[cause + 1], &of->whole_ns);
    }
    causes.chief = chief_of(causes.shares);
    if (!found)
        return causes;
    causes.unlike_profile = are_far_apart(causes.whole_ns, stage->duration);
    PT_EACH (suspect, &of->suspects)
        try_suspect(&causes, suspect, false);
    /* One draw is among the suspects already, and all draws are no part of the pass. */
    PT_EACH (sum, &of->pipelines)
        if (sum->count > 1 && sum->count < of->draws && !is_run(of, sum))
            try_suspect(&causes, sum, true);
    return causes;
}
