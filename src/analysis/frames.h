/* The figures of a window's frames, in a live or a system profile. No I/O. */
#ifndef PT_ANALYSIS_FRAMES_H
#define PT_ANALYSIS_FRAMES_H
#include "model/profile.h"

enum pt_percentile {
    PT_P50,
    PT_P95,
    PT_P99,
    PT_PERCENTILES,
};

extern const char *const pt_percentile_names[PT_PERCENTILES];

/* What is absent is NaN. */
struct pt_frame_figures {
    uint64_t count, lost, over_budget;
    uint64_t deadline_frames, late; /* those that Android gave a deadline; those that missed it */
    double late_gpu_share;          /* of the late ones' time, the GPU's span */
    double per_second;              /* on Android, with the time in which nothing had to be drawn */
    double percentiles_ns[PT_PERCENTILES]; /* by nearest rank */
    bool exact;                            /* else they are from the histogram, within 0.05% */
    /* Means: */
    double time_ns, parts_ns[PT_MAX_PARTS];
    double gpu_ns; /* of those that have one */
    uint64_t gpu_frames;
    double cpu_use;    /* the share of a core that the process had or waited for, up to 1 */
    double hang_share; /* of their time, that of a last frame that has not ended; or 0 */
};

/* Of every frame that came. `window` may be NULL, for no frames. */
struct pt_frame_figures pt_frames_of_window(const struct pt_window_bars *window);
/* Of some frames in a row. */
struct pt_frame_figures pt_frames_of_bars(const struct pt_window_bars *window, size_t first,
                                          size_t count);
/* Where to draw the budget for some frames in a row: at their median deadline, if they are judged
 * by those. */
double pt_frames_line_ns(const struct pt_trace *trace, const struct pt_window_bars *window,
                         size_t first, size_t count);
/* Whether its last frame has not ended, and no window has a later one. */
bool pt_frames_hangs_last(const struct pt_trace *trace, const struct pt_window_bars *window);
/* For how long it presented or, where bars lie apart, drew. Such a frame counts. */
double pt_frames_presented_ns(const struct pt_trace *trace, const struct pt_window_bars *window);
/* The one that presented longest, of those with the number that the user named, or else of all;
 * NULL if there is none. SurfaceFlinger's own frames come last. */
const struct pt_window_bars *pt_frames_main_window(const struct pt_trace *trace);

/* NaN if it is not known. */
double pt_trace_duration_ns(const struct pt_trace *trace);

enum pt_bound {
    PT_BOUND_UNKNOWN,
    PT_BOUND_CPU,
    PT_BOUND_GPU,
    PT_BOUND_VSYNC,
};

extern const char *const pt_bound_names[];

struct pt_frames_verdict {
    enum pt_bound bound;
    char because[120];
    bool take_turns; /* no one side is the limit, because the CPU and the GPU wait for each other */
};

struct pt_frames_verdict pt_frames_judge(const struct pt_window *window,
                                         const struct pt_frame_figures *figures);

struct pt_pass_mean {
    const char *name;
    double time_ns; /* in a frame; NaN with several windows, since it is not known whose it is */
    double per_second_ns;
};

/* Fills `out` with the costliest, in order, and returns how many. */
size_t pt_frames_passes(const struct pt_trace *trace, struct pt_pass_mean *out, size_t most);
#endif
