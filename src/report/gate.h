/* Holds a comparison against a budget. No I/O. */
#ifndef PT_REPORT_GATE_H
#define PT_REPORT_GATE_H
#include "analysis/diff.h"
#include "config/budget.h"

/* The gravest last. */
enum pt_standing {
    PT_LIMIT_SKIPPED, /* a relative one, without a baseline */
    PT_LIMIT_WITHIN,
    PT_LIMIT_UNDECIDED,
    PT_LIMIT_PAST,
};

extern const char *const pt_standing_names[];

/* One limit on one figure. It points into the budget and the comparison. */
struct pt_ruling {
    const struct pt_budget_limit *limit;
    const struct pt_difference *row;
    const struct pt_counter *counter; /* NULL for a time */
    struct pt_estimate value;         /* B's */
    struct pt_ratio ratio;
    enum pt_standing standing;
    const char *because; /* why it is undecided or skipped; else "" */
};

struct pt_gate {
    PT_VEC(struct pt_ruling) rulings;
    enum pt_standing standing; /* the gravest */
    bool wants_samples;        /* a limit on a time's change is undecided, and none is past */
};

/* Without a baseline, give a profile's comparison with itself. Fails if a limit names what B
 * lacks. Free the gate after a failure too. */
bool pt_gate_rule(struct pt_gate *gate, const struct pt_budget *budget, const struct pt_diff *diff,
                  bool has_baseline, struct pt_error *err);
void pt_gate_free(struct pt_gate *gate);
#endif
