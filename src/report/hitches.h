/* What the reports and views say of a slow frame. */
#ifndef PT_REPORT_HITCHES_H
#define PT_REPORT_HITCHES_H
#include "analysis/hitches.h"
#include "report/json_values.h"
#include "report/wording.h"

/* "280 ms more than usual: 3 pipelines were created (water, foam, spray)." */
struct pt_line pt_say_hitch(const struct pt_trace *trace, const struct pt_window *window,
                            const struct pt_hitch *hitch, bool ascii);

/* A part of a frame, or a pass, beside what is usual. */
struct pt_hitch_row {
    const char *name;
    double time_ns, usual_ns;
};

#define PT_MOST_DIFFERENCES 32

/* Each gives the largest difference first, and returns how many there are. */
size_t pt_part_differences(const struct pt_trace *trace, const struct pt_window *window,
                           const struct pt_hitch *hitch,
                           struct pt_hitch_row out[PT_MOST_DIFFERENCES]);
size_t pt_pass_differences(const struct pt_trace *trace, const struct pt_slow_frame *seen,
                           struct pt_hitch_row out[PT_MOST_DIFFERENCES]);
/* All else that is known: what was created and uploaded, and what each thread did. */
void pt_say_evidence(const struct pt_hitch *hitch, const struct pt_line_sink *sink);
/* Adds longest, low_1, low_0_1 and worst to a window's figures. `window` may be NULL. */
json_t *pt_hitches_json(json_t *figures, const struct pt_trace *trace,
                        const struct pt_window_bars *window);
#endif
