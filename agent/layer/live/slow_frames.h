/* Tells the host what happened in a frame that stands out from those before it. */
#ifndef PT_LAYER_LIVE_SLOW_FRAMES_H
#define PT_LAYER_LIVE_SLOW_FRAMES_H
#include "agent/layer/live/creations.h"

#define PT_RECENT_FRAMES 15

/* The last values of a figure. All zeroes to begin. */
struct pt_recent {
    uint64_t values[PT_RECENT_FRAMES];
    uint32_t count;
};

struct pt_window_history {
    struct pt_recent time_ns, gpu_ns, cpu_ns, uploaded_bytes;
    uint64_t process_cpu_ns; /* at its last present */
};

/* What is kept of a frame until its GPU time has been read. */
struct pt_frame_notes {
    struct pt_live_creations *creations;
    uint64_t uploaded_bytes, cpu_ns;
};

/* From now on, the process's CPU time is read at each present. */
void pt_live_note_cpu_driver(void);
/* `execution` counts as pt_live_submitted does. */
void pt_live_note_pass(uint64_t execution, uint32_t name, uint64_t duration_ns);
/* At a present. */
struct pt_frame_notes pt_live_take_notes(struct pt_window_history *history, uint64_t now_ns);
/* Once the frame has its GPU time, which is that of the executions before `submitted`. Frees the
 * notes, and makes the frame's costliest pass the sum of all with one name. */
void pt_live_review_frame(struct pt_window_history *history, struct pt_ring_frame *frame,
                          const struct pt_frame_notes *notes, uint64_t submitted);
#endif
