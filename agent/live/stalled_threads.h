/* The threads of one process that submit or present: their times, and their stacks in a stall. All
 * calls must come from one thread. */
#ifndef PT_LIVE_STALLED_THREADS_H
#define PT_LIVE_STALLED_THREADS_H
#include "agent/common/live_ring.h"
#include "agent/live/thread_times.h"
#include "agent/live/tracer.h"
#include "agent/live/unwinder.h"

struct pt_watched_thread {
    uint32_t own_tid; /* as in the ring */
    pid_t tid;        /* 0 for none */
    /* The reading before the last present, the one after it, and the latest. */
    struct pt_thread_times before, after, latest;
    /* In recent ordinary frames; older ones fade. */
    double usual_ns, usual_running_ns, usual_queued_ns;

    pt_stack_samples running, asleep;
    struct pt_sleep sleep; /* of the last of `asleep`, if that was the last sample; else zeroes */
};

/* Set the first part, and zero the rest. */
struct pt_watched_threads {
    pid_t pid;
    const struct pt_live_ring *ring;
    const atomic_bool *gives_up;
    struct pt_error no_stacks_because; /* for good; or "" */

    struct pt_watched_thread each[PT_RING_THREADS];
    struct pt_unwinder *unwinder;
    struct pt_error refusal; /* in this stall; or "" */
    uint64_t sampled_ns;     /* when it was last sampled; 0 between stalls */
};

/* Call it whenever the process is seen to have presented. It ends a stall. */
void pt_threads_note_present(struct pt_watched_threads *threads, bool was_ordinary);
/* Stops each for a moment. */
void pt_threads_sample(struct pt_watched_threads *threads, uint64_t start_ns);
/* Adds the threads and reasons to a stall that has its times. False when out of memory. */
bool pt_threads_describe(struct pt_watched_threads *threads, struct pt_stall *stall);
void pt_threads_free(struct pt_watched_threads *threads);

/* The part of a thread's time between two readings that fell in the stall. `usual_share` is the
 * part of the time that it takes in ordinary frames. */
uint64_t pt_time_in_stall(const struct pt_stall *stall, uint64_t from_ns, uint64_t to_ns,
                          uint64_t taken_ns, double usual_share);
#endif
