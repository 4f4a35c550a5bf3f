/* What the reports and views of live and system profiles say of their frames. */
#ifndef PT_REPORT_FRAMES_H
#define PT_REPORT_FRAMES_H
#include "analysis/frames.h"
#include "report/json_values.h"
#include "report/report.h"
#include "report/wording.h"

#define PT_MANY_PASSES 200 /* the most that a report lists */

/* The gravest first. Free them with pt_strings_free. */
pt_strings pt_trace_warnings(const struct pt_profile *profile, bool running);
/* "GPU-bound", or that it cannot tell. */
const char *pt_say_bound(enum pt_bound bound);
/* The same with its reason, and with what a CPU driver means for it. */
struct pt_line pt_say_verdict(const struct pt_profile *profile,
                              const struct pt_frames_verdict *verdict);

/* Such as "com.example: pid 7, frames 21, janky 4". */
struct pt_line pt_say_totals(const struct pt_totals *totals);
/* The app, the kind of profile, its duration and the machine. */
struct pt_line pt_say_trace_title(const struct pt_profile *profile, bool ascii);
/* The totals and the device. */
void pt_say_trace_facts(const struct pt_profile *profile, bool all,
                        const struct pt_line_sink *sink);
/* The figures of a window that has frames, and what limits it. */
void pt_say_window(const struct pt_profile *profile, const struct pt_window_bars *window,
                   const struct pt_line_sink *sink);
const char *pt_say_no_frames(const struct pt_trace *trace);
/* The heading of a list of passes, which says what their times are. */
const char *pt_say_passes(const struct pt_pass_mean *first);
struct pt_figure pt_say_pass_time(const struct pt_pass_mean *pass, bool ascii);

/* A report with all that both kinds have: kind, complete, message, app, created, device, duration,
 * dropped_records, warnings, frames, passes, totals and start. */
json_t *pt_trace_json(const struct pt_profile *profile);
/* The app, device, duration and warnings. */
void pt_trace_write_head(const struct pt_profile *profile, const struct pt_report_options *options,
                         FILE *out);
/* Each window's figures, then the costliest passes. */
void pt_frames_write_text(const struct pt_profile *profile, const struct pt_report_options *options,
                          FILE *out);

bool pt_report_live(const struct pt_profile *profile, const struct pt_report_options *options,
                    FILE *out, struct pt_error *err);
#endif
