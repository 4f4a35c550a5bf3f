/* What the app's objects and shaders say about a stage that has no label. No I/O. */
#ifndef PT_ANALYSIS_NAME_HINTS_H
#define PT_ANALYSIS_NAME_HINTS_H
#include "analysis/summary.h"
#include "wire/stage_words.h"

/* The best that there are; none if nothing tells. It needs the summary's links. */
struct pt_name_hints pt_name_hints_of(const struct pt_summary *summary,
                                      const struct pt_stage *stage);
/* The same for one pipeline, which may be NULL. */
struct pt_name_hints pt_pipeline_hints(const struct pt_pipeline *pipeline);
/* Whether one of its attachments is presented. */
bool pt_pass_presents(const struct pt_profile *profile, const struct pt_work *pass);
/* What the work's shaders call an image that they read, if that tells anything; else "". */
const char *pt_read_name(const struct pt_work *work, uint32_t image);
/* Whether a shader's variable has a name that any shader might use, such as "outColor1". */
bool pt_name_is_generic(const char *name);
#endif
