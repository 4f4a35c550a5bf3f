/* Serves the agent's requests at a frame's end. Only the thread that holds the frame may call. */
#ifndef PT_LAYER_SERVE_H
#define PT_LAYER_SERVE_H
#include "agent/layer/frame/frame.h"

/* Returns when the agent lets go; or true, when a request needs the app's next frame. */
bool pt_serve(struct pt_measured_frame *frame);
/* Call it after a false, when the app has its contents back. */
void pt_serve_end(void);
/* For the segments of the frame that is wanted now. */
const pt_jobs *pt_serve_early_jobs(void);
#endif
