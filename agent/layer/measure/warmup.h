/* A compute shader whose work is fixed. It warms the GPU up, keeps it busy between loops, and tells
 * its speed. Its runs are timed on the GPU. Each begins after all earlier work on its queue, and
 * ends before any later work. */
#ifndef PT_LAYER_WARMUP_H
#define PT_LAYER_WARMUP_H
#include "agent/layer/core/device.h"
#include "wire/records.h"

/* NULL if it cannot run, which the others accept. */
struct pt_warmup *pt_warmup_new(const struct pt_vk_queue *queue);
/* Runs it, with loads and stores too, until its speed stops rising, and appends that curve to
 * *out. Its last run may not have ended on return. */
void pt_warm_up(struct pt_warmup *warmup, struct pt_outcome *out);
/* Submits one more run, of a millisecond or two of arithmetic. */
void pt_warmup_fill(struct pt_warmup *warmup);
/* Waits for the last such run, or else for the one before it, and gives the time for each
 * workgroup; or 0. */
double pt_warmup_calibration_ns(struct pt_warmup *warmup, bool of_last);
/* Sets `paced_ns` and `filled_ns`. */
void pt_warmup_account(const struct pt_warmup *warmup, struct pt_outcome *out);
/* The device must be idle. */
void pt_warmup_free(struct pt_warmup *warmup);
#endif
