/* What Markdown, the page and the view say alike of a frame and its stages. All is clean. */
#ifndef PT_REPORT_FRAME_WORDS_H
#define PT_REPORT_FRAME_WORDS_H
#include "report/wording.h"

/* Its tag, source, GPU, method and samples. A text may be "". */
void pt_say_frame_facts(const struct pt_summary *summary, const struct pt_line_sink *sink);
/* The tasks that are not done, and then the warnings. Each has the name "!". */
void pt_say_frame_warnings(const struct pt_summary *summary, const struct pt_line_sink *sink);
/* Its labels, its size or command, and its attachments. A text may be "". */
void pt_say_work(const struct pt_stage *stage, const struct pt_line_sink *sink);
/* With its margin, unless it is exact. The sign follows the value. */
struct pt_line pt_say_count(struct pt_estimate count, const char *sign, bool ascii);
/* The same, and why it is absent or partial. */
struct pt_line pt_say_frame_counter(const struct pt_frame_counter *of, bool ascii);
/* Its name, and then its value with the units, or why it is absent. */
struct pt_line pt_say_counter_fully(const struct pt_frame_counter *of, bool ascii);

/* All the stages, the costliest first. The caller frees the list. NULL when out of memory. */
const struct pt_stage **pt_stages_by_cost(const struct pt_summary *summary);
#endif
