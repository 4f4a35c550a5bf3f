/* What the reports and the view say of the images that a stage reads and writes. All is clean. */
#ifndef PT_REPORT_FLOW_H
#define PT_REPORT_FLOW_H
#include "analysis/flow.h"
#include "report/explanation.h"

/* The lines "Reads", "Writes" and "Memory". */
void pt_say_flow(const struct pt_summary *summary, const struct pt_stage *stage,
                 const struct pt_line_sink *sink);
/* For a row: "26 draws, T1 T3 → T9". Of what it reads, it leaves out its own attachments, and
 * images that no earlier stage wrote. */
struct pt_line pt_say_brief_flow(const struct pt_summary *summary, const struct pt_stage *stage,
                                 bool ascii);
/* These are NULL when out of memory. */
json_t *pt_json_flow(const struct pt_summary *summary, const struct pt_stage *stage,
                     enum pt_flow_side side);
json_t *pt_json_images(const struct pt_profile *profile);
#endif
