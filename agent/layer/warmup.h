#ifndef PT_LAYER_WARMUP_H
#define PT_LAYER_WARMUP_H
#include "agent/layer/device.h"

/* Runs a compute shader until its own time stops falling, so that the GPU's clocks have risen
 * before anything is timed. Blocks for up to about a second. */
void pt_warm_up(struct pt_device *device);
#endif
