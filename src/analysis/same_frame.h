/* Whether a frame that is held anew is the one that a profile measured. No I/O. Each function is
 * true if it finds no difference, and else says in *difference what `is` has in place of `was`. */
#ifndef PT_ANALYSIS_SAME_FRAME_H
#define PT_ANALYSIS_SAME_FRAME_H
#include "model/profile.h"

/* The same stages, with the same shaders. A profile that lists none matches any frame. */
bool pt_same_stages(const struct pt_profile *was, const struct pt_profile *is,
                    struct pt_error *difference);
/* For two with the same stages: the draws, counts and picture of their first launches' first
 * executions. What did not repeat within `was` is left out. */
bool pt_same_first_execution(const struct pt_profile *was, const struct pt_profile *is,
                             struct pt_error *difference);
/* Whether the first launch gave any count or picture to compare. */
bool pt_has_first_execution(const struct pt_profile *profile);
#endif
