/* A compute shader whose work is fixed. It warms the GPU up, and is then a yardstick for its speed.
 */
#ifndef PT_LAYER_WARMUP_H
#define PT_LAYER_WARMUP_H
#include "agent/layer/device.h"

/* Runs it until its time stops falling, or for a second at most. NULL if it cannot run. */
struct pt_warmup *pt_warm_up(struct pt_device *device);
/* Runs it once more, for a millisecond or two, and gives the time for each workgroup; or 0. */
double pt_warmup_yardstick_ns(const struct pt_warmup *warmup);
void pt_warmup_free(struct pt_warmup *warmup);
#endif
