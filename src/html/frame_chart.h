/* A frame's rows of a timeline, as the view has them. */
#ifndef PT_HTML_FRAME_CHART_H
#define PT_HTML_FRAME_CHART_H
#include "html/chart.h"

/* The colour of that kind of work in page.css. */
const char *pt_chart_work_style(enum pt_work_kind kind);
/* Where its last event ends; 0 if it has no times. */
double pt_chart_frame_end_ns(const struct pt_summary *summary);
/* A stage's target is "stage-N", where N is its place in `rows`, or for NULL its id. Only a frame
 * with no `rows` gets utilisation and counters. */
void pt_chart_add_frame(struct pt_chart *chart, const struct pt_summary *summary,
                        const size_t *rows);
#endif
