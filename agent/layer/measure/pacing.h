/* What goes on round a segment's timed loops: the warm-up, the work that keeps the GPU busy between
 * them, its clock, and the watch for other programs. */
#ifndef PT_LAYER_PACING_H
#define PT_LAYER_PACING_H
#include "agent/layer/log/batch.h"
#include "agent/layer/measure/meeting.h"
#include "agent/telemetry/contention/clock.h"
#include "agent/telemetry/contention/contention.h"

/* All zeroes is none. */
struct pt_pacing {
    struct pt_vk_device *device;
    struct pt_warmup *warmup;
    /* The host does its own work while the GPU runs. On a CPU driver that would slow both. */
    bool overlaps;
    struct pt_meeting meeting; /* if it does */
    struct pt_contention_monitor *monitor;
    struct pt_clock *clock;
    uint64_t ended_ns, clock_read_ns;
    uint32_t clock_readings; /* in this job */
};

/* Before a job's loops: warms the GPU up, unless it is warm. False, after pt_fail, on failure. */
bool pt_pacing_begin(struct pt_pacing *pacing, const pt_batches *batches,
                     const struct pt_vk_queue *helper, struct pt_outcome *out);
/* After a loop, while the GPU is at work. */
void pt_pacing_read_clock(struct pt_pacing *pacing, struct pt_outcome *out);
/* Before a loop with rests: works for long enough that the GPU's governor keeps its clock up. */
void pt_pacing_make_up_for(struct pt_pacing *pacing, uint64_t rests_ns);
/* Leaves an idle GPU so for that long. */
void pt_pacing_rest(uint64_t rest_ns);
void pt_pacing_end(struct pt_pacing *pacing, struct pt_outcome *out);
/* Waits for the device. */
void pt_pacing_free(struct pt_pacing *pacing);
#endif
