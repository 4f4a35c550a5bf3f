/* Times a held frame with its own shader and with another, in turn. It plans the jobs and takes
 * their records; the session's profile stays as it is. No I/O. */
#ifndef PT_TASKS_TRIAL_H
#define PT_TASKS_TRIAL_H
#include "analysis/diff.h"
#include "model/shader_facts.h"

/* The new code is in every second job of one message. */
#define PT_TRIAL_MOST_BYTES ((size_t)800 << 10)

/* All zeroes is none. */
struct pt_trial {
    struct pt_replacement replacement;
    uint32_t pipeline; /* whose statistics are compared */
    struct pt_profile *sides[PT_SIDES];
    struct pt_shader_facts facts[PT_SIDES];
    struct pt_diff *diff;       /* once it has ended well */
    PT_VEC(enum pt_side) turns; /* of its jobs */
    size_t ended;
};

/* Drops the last one, and copies the id and the code. */
bool pt_trial_prepare(struct pt_trial *trial, uint32_t pipeline, const char *id,
                      const pt_bytes *code, struct pt_error *err);
/* Appends all its jobs, which borrow from it. `caveat` says how the held frame differs from the
 * profile's, or is "". */
bool pt_trial_plan(struct pt_trial *trial, const struct pt_profile *profile,
                   const struct pt_held *held, const char *caveat, pt_jobs *jobs,
                   struct pt_error *err);
/* Moves the content out of a record of those jobs, if it is one. */
bool pt_trial_take(struct pt_trial *trial, struct pt_record *record, struct pt_error *err);
bool pt_trial_judge(struct pt_trial *trial, struct pt_error *err);
void pt_trial_free(struct pt_trial *trial);
#endif
