/* A compute shader whose work is fixed. It warms the GPU up, and then tells its speed. */
#ifndef PT_LAYER_WARMUP_H
#define PT_LAYER_WARMUP_H
#include "agent/layer/core/device.h"

/* NULL if it cannot run, which the others accept. */
struct pt_warmup *pt_warmup_new(struct pt_vk_device *device);
/* Runs it until its time stops falling, or for a second at most. The first call fixes its size. */
void pt_warm_up(struct pt_warmup *warmup);
/* Runs it once more, for a millisecond or two, and gives the time for each workgroup; or 0. */
double pt_warmup_calibration_ns(const struct pt_warmup *warmup);
void pt_warmup_free(struct pt_warmup *warmup);
#endif
