/* The steps of pt_summary_new, in their order. Each is false when out of memory. */
#ifndef PT_ANALYSIS_PARTS_H
#define PT_ANALYSIS_PARTS_H
#include "analysis/summary.h"

/* What the steps learn and only the warnings need. */
struct pt_findings {
    bool too_few_clean;          /* so the figures come from disturbed samples too */
    const char *untimed_because; /* NULL if every stage has stamps */
    bool pictures_vary;          /* even between plain replays */
    bool counts_compared;        /* loops were compared with a plain replay by their counters */
    bool suspects_only;          /* the stages marked as drifting are inferred from the picture */
    const char *varying_stage;   /* one whose counts vary so much that they could hide drift */
    bool restoring_tried;
    struct pt_estimate utilisation;
    double *means; /* working space, with room for one value from each replay */
};

bool pt_name_stages(struct pt_summary *summary);
bool pt_index_uses(struct pt_summary *summary);
bool pt_add_timing(struct pt_summary *summary, struct pt_findings *findings);
bool pt_find_drift(struct pt_summary *summary, struct pt_findings *findings);
bool pt_add_groups(struct pt_summary *summary, const struct pt_findings *findings);
bool pt_add_counters(struct pt_summary *summary, const struct pt_findings *findings);
bool pt_add_warnings(struct pt_summary *summary, const struct pt_findings *findings);

/* From one value for each of the summary's samples: the mean of the replays' means. */
struct pt_estimate pt_estimate_samples(const struct pt_summary *summary,
                                       const struct pt_findings *findings, const double *values);

static inline size_t pt_work_index(const struct pt_summary *summary, const struct pt_work *work)
{
    return (size_t)(work - summary->profile->works.items);
}

static inline bool pt_replay_looped(const struct pt_replay *replay)
{
    return replay->job.loops > 0 || replay->job.unmeasured > 0;
}
#endif
