/* Why a frame took longer than those around it, and a window's worst frames. No I/O. */
#ifndef PT_ANALYSIS_HITCHES_H
#define PT_ANALYSIS_HITCHES_H
#include "model/trace.h"

enum pt_hitch_cause {
    PT_HITCH_NONE,    /* an ordinary frame */
    PT_HITCH_UNKNOWN, /* only its parts tell anything */
    PT_HITCH_COMPILE,
    PT_HITCH_CREATE, /* of other objects */
    PT_HITCH_UPLOAD,
    PT_HITCH_GPU,
    PT_HITCH_ASLEEP,
    PT_HITCH_BUSY,
    PT_HITCH_CORE, /* a wait for one */
};

extern const char *const pt_hitch_cause_names[];

/* It borrows from the trace, until that gets another record. What is absent is NULL or NaN. */
struct pt_hitch {
    struct pt_bar bar;
    struct pt_bar usual; /* each figure's median over the frames around it; 0 if there are none */
    double excess_ns;
    bool unfinished;

    const struct pt_slow_frame *seen;
    const struct pt_stall *stall;
    const struct pt_stalled_thread *thread; /* the one that tells most */
    double running_ns, queued_ns;           /* of that, more than usual; or 0 */
    double asleep_ns;                       /* outside Vulkan's calls; or 0 */

    /* The frame whose GPU work it waited for, which may be an earlier one; else its number is 0. */
    struct pt_bar gpu_bar;
    const struct pt_slow_frame *gpu_seen;
    const struct pt_slow_pass *pass; /* that has most of the GPU's excess */
    bool had_new_pipelines;          /* lately, and on a CPU driver */

    enum pt_hitch_cause cause;
    enum pt_hitch_cause spent;            /* where the time of an upload went; else the cause */
    const struct pt_creations *creations; /* that are the cause; for a sleep, that it waited for */
    const struct pt_creations *meanwhile; /* a compile in the background, which is not blamed */
    uint64_t uploaded_bytes;              /* that are the cause */
};

struct pt_hitch pt_hitch_of(const struct pt_trace *trace, const struct pt_window_bars *window,
                            size_t index);
#define PT_MANY_FRAMES 100

/* The longest first, also of those that the window no longer holds. `most` is at most
 * PT_MANY_FRAMES. Returns how many. */
size_t pt_hitches_worst(const struct pt_trace *trace, const struct pt_window_bars *window,
                        struct pt_hitch *out, size_t most);

/* Of every frame that came. The lows are frames a second over the slowest 1% and 0.1% of them,
 * within 0.05%. What is absent is NaN. */
struct pt_lows {
    double longest_ns, low_1, low_01;
};

struct pt_lows pt_lows_of(const struct pt_window_bars *window); /* accepts NULL */
#endif
