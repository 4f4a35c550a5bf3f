/* What the text report and the view both say about a profile. Every result is safe to show. */
#ifndef PT_REPORT_WORDING_H
#define PT_REPORT_WORDING_H
#include "analysis/summary.h"
#include "report/cells.h"
#include "report/figure.h"

/* Takes a line, with the name that goes before it; a whole sentence has the name "". */
struct pt_line_sink {
    void (*take)(void *context, const char *name, const char *text);
    void *context;
    bool ascii;
};

/* Its value, and then its margin. */
struct pt_line pt_say_figure(struct pt_figure figure);
/* The app's name, from the settings until there is a capture. */
struct pt_line pt_say_app(const struct pt_profile *profile);
/* The app, and the frame's number where it is known. */
struct pt_line pt_say_frame(const struct pt_profile *profile);
/* "process vkcube (pid 412), window 1 (500x500)", "a replay of the capture", or "" if not known */
struct pt_line pt_say_source(const struct pt_summary *summary);
/* That measuring may have changed an app, for a held record's `incomplete_because`. */
struct pt_line pt_say_harm(const char *because);
/* "96/100 kept (3 disturbed, 1 outlier)" */
struct pt_line pt_say_samples(const struct pt_summary *summary);
/* "sum of 2 segments, stages isolated", or "" */
struct pt_line pt_say_method(const struct pt_summary *summary);
/* A task's state. Unless the profile is `live`, one that never ended is "unfinished". */
const char *pt_say_state(enum pt_task_state state, bool live);
/* "Timing failed: its message", which may have several lines */
struct pt_line pt_say_task(const struct pt_profile *profile, enum pt_task_id task, bool live);
/* What to print after a counter's value: "%" or "". */
const char *pt_say_percent(const struct pt_counter *counter);
/* "41.5 MB", or "nothing" */
struct pt_line pt_say_bytes(double bytes);
/* A path or an argument. */
struct pt_line pt_say_raw(const char *text);
#endif
