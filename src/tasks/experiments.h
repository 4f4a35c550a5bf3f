/* Plans the experiments on one render pass, and gathers their times. No I/O. Their loops never
 * enter the profile; only the record at the end does. docs/numbers.md has the method. */
#ifndef PT_TASKS_EXPERIMENTS_H
#define PT_TASKS_EXPERIMENTS_H
#include "model/profile.h"
#include "tasks/heaviest.h"
#include "wire/protocol.h"

#define PT_DEFAULT_ROUNDS 8

/* The pass with only its first so many draws, with all of them cut to a pixel, or without those of
 * one pipeline. */
struct pt_experiment_variant {
    uint32_t draws;
    pt_doubles times_ns; /* one from each replay */
};

struct pt_study {
    struct pt_experiments result;
    uint32_t rounds, loops, halvings;
    enum {
        PT_STUDY_NEW,
        PT_STUDY_SURVEY,
        PT_STUDY_SEARCH,
        PT_STUDY_ROUNDS,
    } phase;
    char doing[96];         /* for people */
    struct pt_error caveat; /* for the result */
    struct pt_job timing;   /* as the profile times its frame */
    pt_draw_runs runs;
    pt_pipeline_uses pipelines;
    PT_VEC(struct pt_experiment_variant) variants; /* ascending */
    pt_u32s order;                                 /* the variant of each replay of the request */
    size_t ended;                                  /* of those replays */
    double spent_ns, spent_loops;                  /* since the survey */

    /* Of the replay under way: */
    pt_doubles clean_ns, all_ns;
    double frame_ns;
};

/* With `of_each`, it also times each draw and pipeline, or the heaviest of many. */
void pt_study_begin(struct pt_study *study, uint32_t work, uint32_t rounds, bool of_each);
/* Appends the next request's jobs. With none, `result` is whole. They own nothing. */
bool pt_study_plan(struct pt_study *study, const struct pt_profile *profile, pt_jobs *jobs,
                   struct pt_error *err);
/* Sees each record of the replays. */
bool pt_study_take(struct pt_study *study, const struct pt_profile *profile,
                   const struct pt_record *record, struct pt_error *err);
/* About how long the rest will take. NaN until the device has shown its pace. */
double pt_study_left_ns(const struct pt_study *study);
/* Accepts all zeroes. */
void pt_study_free(struct pt_study *study);
#endif
