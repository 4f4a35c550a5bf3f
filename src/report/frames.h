/* What the reports and views of live and system profiles say of their frames. */
#ifndef PT_REPORT_FRAMES_H
#define PT_REPORT_FRAMES_H
#include "analysis/frames.h"
#include "report/cells.h"
#include "report/json_values.h"
#include "report/report.h"

/* The gravest first. Free them with pt_strings_free. */
pt_strings pt_trace_warnings(const struct pt_profile *profile, bool running);
/* "GPU-bound", or that it cannot tell. */
const char *pt_say_bound(enum pt_bound bound);
/* The same with its reason, and with what a CPU driver means for it. */
struct pt_line pt_say_verdict(const struct pt_profile *profile,
                              const struct pt_frames_verdict *verdict);

/* Such as "com.example: pid 7, frames 21, janky 4". */
struct pt_line pt_say_totals(const struct pt_totals *totals);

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
