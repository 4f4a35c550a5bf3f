/* An index of what a frame's stages do with each image, so that a question about one stage need
 * not go through all the others. No I/O. */
#ifndef PT_ANALYSIS_IMAGE_ACCESS_H
#define PT_ANALYSIS_IMAGE_ACCESS_H
#include "analysis/summary.h"

enum pt_image_access_kind {
    PT_ACCESS_READS,    /* by a load operation, a descriptor or a copy */
    PT_ACCESS_TARGETS,  /* as an attachment, a storage image or a transfer's target */
    PT_ACCESS_BEGINS,   /* as an attachment that it does not load */
    PT_ACCESS_REPLACES, /* all of the image, in one role */
};

struct pt_image_access {
    enum pt_image_access_kind kind;
    uint32_t image;
    const char *role; /* only for PT_ACCESS_REPLACES */
};

/* Whether the work can touch the image other than as an attachment or a transfer's target. */
bool pt_work_fetches(const struct pt_work *work, uint32_t image);

/* These take logarithmic time. The first stage from the index `start` on with such a use, and the
 * last before the index `end`; or NULL. */
const struct pt_stage *pt_image_access_first(const struct pt_summary *summary,
                                             struct pt_image_access access, size_t start);
const struct pt_stage *pt_image_access_last(const struct pt_summary *summary,
                                            struct pt_image_access access, size_t end);
#endif
