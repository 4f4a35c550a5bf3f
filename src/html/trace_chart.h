/* The timelines of a recording. A page holds a limited number of marks, so neighbours in a long
 * recording are joined. Each stretch keeps its slowest frame, longest event or highest sample. */
#ifndef PT_HTML_TRACE_CHART_H
#define PT_HTML_TRACE_CHART_H
#include "analysis/track_index.h"
#include "html/chart.h"

/* A window's bars by their numbers. It must have some. The page's marks are for so many windows. */
void pt_chart_window(struct pt_html *page, const struct pt_trace *trace,
                     const struct pt_window_bars *window, size_t windows);
void pt_chart_tracks(struct pt_html *page, const struct pt_track_index *tracks);
/* The parts of a window's bars, with their colours. */
void pt_chart_legend(struct pt_html *page, const struct pt_trace *trace,
                     const struct pt_window_bars *window);
/* "app 92.9 µs, wait 6.54 ms; GPU 6.56 ms; costliest pass Shadow, 4.03 ms" */
struct pt_line pt_chart_say_bar(const struct pt_trace *trace, const struct pt_window *window,
                                const struct pt_bar *bar);
#endif
