/* What the reports and the view say of a stage's causes, findings and shaders. All is clean. */
#ifndef PT_REPORT_EXPLANATION_H
#define PT_REPORT_EXPLANATION_H
#include "report/wording.h"

#include <jansson.h>

/* The experiments' answer in a sentence; "" without experiments. */
struct pt_line pt_say_answer(const struct pt_summary *summary, const struct pt_stage *stage,
                             bool ascii);
/* The app's name for a pipeline, or else what its shaders read; or "". */
struct pt_line pt_say_pipeline_name(const struct pt_profile *profile, uint32_t number);
/* What can be tried on a stage that takes no experiments; NULL for a pass with draws. */
const char *pt_say_untried(const struct pt_work *work);
/* The answer, its figures, and the findings. */
void pt_say_explanation(const struct pt_summary *summary, const struct pt_stage *stage,
                        const struct pt_line_sink *sink);
void pt_say_pipelines(const struct pt_profile *profile, const struct pt_work *work,
                      const struct pt_line_sink *sink);

/* These are NULL when out of memory. The first is null without experiments. */
json_t *pt_json_experiments(const struct pt_summary *summary, const struct pt_stage *stage);
json_t *pt_json_findings(const struct pt_summary *summary, const struct pt_stage *stage);
json_t *pt_json_pipelines(const struct pt_profile *profile, const struct pt_work *work);
#endif
