/* Finds which stages of two frames are the same one. */
#ifndef PT_ANALYSIS_MATCH_H
#define PT_ANALYSIS_MATCH_H
#include "analysis/summary.h"

#define PT_UNMATCHED SIZE_MAX

enum pt_side {
    PT_BEFORE, /* the baseline */
    PT_AFTER,
    PT_SIDES,
};

/* Gives each stage of each side the index of its partner on the other, or PT_UNMATCHED. Takes
 * n log n time. False when out of memory. */
bool pt_match_stages(const struct pt_summary *const sides[PT_SIDES],
                     size_t *const partners[PT_SIDES]);
/* The same for stages with the same shape, attachments and shaders. */
uint64_t pt_stage_fingerprint(const struct pt_summary *summary, const struct pt_stage *stage);
/* The index of a counter in the summary, or PT_UNMATCHED. */
size_t pt_counter_index(const struct pt_summary *summary, const char *id);
#endif
