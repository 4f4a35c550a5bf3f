/* --capture-over: which slow frame sets off a capture, and what the profile says of each. */
#ifndef PT_TASKS_SLOW_CAPTURE_H
#define PT_TASKS_SLOW_CAPTURE_H
#include "tasks/internal.h"

/* Set `over_ns`, and leave the rest zero. */
struct pt_slow_captures {
    uint64_t over_ns;
    uint32_t taken, passed_over;
    /* Of the frame that set off the last one, until the frame that was taken has been judged: */
    uint32_t frame; /* else 0 */
    uint32_t captured_before;
    double gpu_ns, usual_gpu_ns;
};

/* Looks at the window's last `fresh` frames. True if a frame should be taken now. */
bool pt_slow_captures_want(struct pt_slow_captures *captures, struct pt_session *session,
                           uint32_t window_id, size_t fresh);
/* Once a frame that was taken has its times, says whether it was slow too. */
void pt_slow_captures_judge(struct pt_slow_captures *captures, struct pt_session *session);
#endif
