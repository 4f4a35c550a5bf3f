/* When a comparison may stop taking pairs. No I/O. docs/numbers.md has the method. */
#ifndef PT_ANALYSIS_STOPPING_H
#define PT_ANALYSIS_STOPPING_H
#include "analysis/diff.h"

/* A comparison that goes on until its result is good enough tests that result only at checkpoints.
 * Each has a share of the risk, and so has an end for any other reason. The shares add up to 1. */
#define PT_LAST_RISK_SHARE 0.5

struct pt_checkpoint {
    uint32_t pairs;
    double risk_share;
};

struct pt_checkpoint pt_checkpoint_first(uint32_t pairs);
struct pt_checkpoint pt_checkpoint_after(struct pt_checkpoint before);

/* Whether the times are sound, and their intervals reach no further than `precision` to each side.
 * For a stage with under a fifth of the frame, that is a part of that fifth. */
bool pt_diff_is_precise(const struct pt_diff *diff, double precision);
/* Whether some stage has clearly changed, and each that has is known so well. */
bool pt_diff_has_precise_change(const struct pt_diff *diff, double precision);
#endif
