/* The steps of pt_summary_new, in their order. Each is false when out of memory. */
#ifndef PT_ANALYSIS_INTERNAL_H
#define PT_ANALYSIS_INTERNAL_H
#include "analysis/launches.h"
#include "analysis/summary.h"

/* What the steps learn and only the warnings need. */
struct pt_summary_notes {
    bool too_few_clean;          /* so the figures come from disturbed samples too */
    const char *untimed_because; /* NULL if every stage has stamps */
    bool pictures_vary;          /* even between executions from the same contents */
    bool counts_compared;      /* loops were compared with the first execution by their counters */
    bool suspects_only;        /* the stages marked as drifting are inferred from the picture */
    const char *varying_stage; /* one whose counts vary so much that they could hide drift */
    bool restoring_tried;
    struct pt_estimate utilisation;
    double speed_spread;          /* of the device between launches, as a share */
    double *means;                /* working space, with room for one value from each replay */
    struct pt_loop_block *blocks; /* likewise */
    double *shares;               /* and with room for each sample */
};

bool pt_trace_flow(struct pt_summary *summary);
bool pt_name_stages(struct pt_summary *summary);
bool pt_index_image_access(struct pt_summary *summary);
bool pt_add_timing(struct pt_summary *summary, struct pt_summary_notes *notes);
bool pt_find_drift(struct pt_summary *summary, struct pt_summary_notes *notes);
bool pt_add_groups(struct pt_summary *summary, const struct pt_summary_notes *notes);
bool pt_add_folds(struct pt_summary *summary, const struct pt_summary_notes *notes);
bool pt_add_counters(struct pt_summary *summary, const struct pt_summary_notes *notes);
bool pt_add_warnings(struct pt_summary *summary, const struct pt_summary_notes *notes);

/* Changes verdicts. `values` is working space, with room for each sample. */
void pt_excuse_samples(struct pt_summary *summary, double *values);
/* The one that most of the disturbed samples name, by majority vote. */
const char *pt_main_other_program(const struct pt_summary *summary);

/* From one value for each of the summary's samples: the mean of the replays' means. */
struct pt_estimate pt_estimate_samples(const struct pt_summary *summary,
                                       const struct pt_summary_notes *notes, const double *values,
                                       size_t stages);
/* How much of its duration may be that of our own timestamp. A margin is at least the sum. */
double pt_stamp_cost_ns(const struct pt_summary *summary, const struct pt_stage *stage);

/* An absent margin stays so. */
static inline void pt_estimate_widen(struct pt_estimate *estimate, double least_margin)
{
    if (estimate->margin < least_margin)
        estimate->margin = least_margin;
}

/* The margin of their share of Total, from the shares within each loop. */
double pt_share_margin(const struct pt_summary *summary, const struct pt_summary_notes *notes,
                       const double *values_ns);
/* How far a count may move, as a share of itself, with the work unchanged. */
double pt_count_slack(const char *id);

static inline size_t pt_work_index(const struct pt_summary *summary, const struct pt_work *work)
{
    return (size_t)(work - summary->profile->works.items);
}

/* Whether it may have found other contents than the first execution did. */
static inline bool pt_replay_looped(const struct pt_profile *profile,
                                    const struct pt_replay *replay)
{
    const struct pt_held *held = pt_profile_launch(profile, replay);
    return replay->job.loops > 0 || replay->job.unmeasured > 0 ||
           (replay->job.restore && held && *held->incomplete_because);
}
#endif
