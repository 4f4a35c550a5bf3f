/* An index of what a frame's stages do with each image, so that a question about one stage need
 * not go through all the others. No I/O. */
#ifndef PT_ANALYSIS_USES_H
#define PT_ANALYSIS_USES_H
#include "analysis/summary.h"

enum pt_use_kind {
    PT_USE_READS,    /* by a load operation, a descriptor or a copy */
    PT_USE_TARGETS,  /* as an attachment or a transfer's target */
    PT_USE_BEGINS,   /* as an attachment that it does not load */
    PT_USE_REPLACES, /* all of the image, in one role */
};

struct pt_use {
    enum pt_use_kind kind;
    uint32_t image;
    const char *role; /* only for PT_USE_REPLACES */
};

/* Whether the work can read the image other than by a load operation. */
bool pt_work_fetches(const struct pt_work *work, uint32_t image);

/* These take logarithmic time. The first stage from the index `start` on with such a use, and the
 * last before the index `end`; or NULL. */
const struct pt_stage *pt_use_first(const struct pt_summary *summary, struct pt_use use,
                                    size_t start);
const struct pt_stage *pt_use_last(const struct pt_summary *summary, struct pt_use use, size_t end);
#endif
