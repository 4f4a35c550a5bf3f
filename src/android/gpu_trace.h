/* What a Perfetto trace says of a held frame's loops: the driver's samples, and which processes
 * used the GPU. Times are CLOCK_MONOTONIC. No I/O. */
#ifndef PT_ANDROID_GPU_TRACE_H
#define PT_ANDROID_GPU_TRACE_H
#include "android/frame_counters.h"
#include "android/perfetto.h"

struct pt_gpu_trace;

/* `counters` is the driver's list, or NULL. `pid` has the frame. NULL when out of memory. */
struct pt_gpu_trace *pt_gpu_trace_new(const Pb__CounterList *counters, uint32_t pid);
/* Feed this, and then finish the trace. */
struct pt_perfetto *pt_gpu_trace_reader(const struct pt_gpu_trace *trace);
bool pt_gpu_trace_finish(struct pt_gpu_trace *trace, struct pt_error *err);
void pt_gpu_trace_free(struct pt_gpu_trace *trace);

/* Gives a loop the readings of that round's counters, and says whether it was disturbed. Its record
 * owns them. False when out of memory. */
bool pt_gpu_trace_fill(const struct pt_gpu_trace *trace, const struct pt_frame_counters *counters,
                       uint32_t round, struct pt_sampled_loop *loop);

struct pt_other_apps {
    double share;                  /* of the stretch, that their render stages cover */
    const char *name;              /* of the one with most; or "" */
    const char *unchecked_because; /* why some may be missing; or NULL */
};

struct pt_other_apps pt_gpu_trace_other_apps(const struct pt_gpu_trace *trace, uint64_t start_ns,
                                             uint64_t length_ns);
#endif
