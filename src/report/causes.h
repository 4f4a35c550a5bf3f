/* Where a pass's time goes, worked out from its experiments and counters. No I/O. */
#ifndef PT_REPORT_CAUSES_H
#define PT_REPORT_CAUSES_H
#include "analysis/summary.h"

#define PT_MAX_CULPRITS 4

enum pt_cause {
    PT_CAUSE_PIXELS,
    PT_CAUSE_GEOMETRY,
    PT_CAUSE_ATTACHMENTS,
    PT_CAUSES,
    PT_CAUSE_MIXED = PT_CAUSES, /* the margins are narrow, and none is clearly over half */
    PT_CAUSE_UNCLEAR,
};

struct pt_culprit {
    const struct pt_suspect *draws;
    bool is_pipeline; /* all the draws of one, wherever they are */
    struct pt_estimate cost_ns, share;
};

struct pt_causes {
    const struct pt_experiments *experiments; /* NULL if there are none; the rest is then absent */
    struct pt_estimate whole_ns;
    struct pt_estimate times_ns[PT_CAUSES], shares[PT_CAUSES];
    bool unlike_profile; /* `whole_ns` is far from the stage's duration */
    enum pt_cause chief;
    struct pt_culprit culprits[PT_MAX_CULPRITS]; /* the suspects that hold up, costliest first */
    size_t culprit_count;
    /* These need only the counters: */
    double overdraw, vertices_per_pixel;
};

struct pt_causes pt_causes_of(const struct pt_summary *summary, const struct pt_stage *stage);
#endif
