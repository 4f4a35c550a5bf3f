/* The threads of one process that submit or present: their times, and where that is possible their
 * stacks in a stall. All calls must come from one thread. */
#ifndef PT_STALLS_STALLED_THREADS_H
#define PT_STALLS_STALLED_THREADS_H
#include "agent/common/live_ring.h"
#include "agent/stalls/thread_times.h"
#include "wire/records.h"

/* Reads the stacks of the threads, each of which it knows by its place in the ring. */
struct pt_stack_sampler {
    /* Before each round of samples. False if there can be none now. */
    bool (*prepare)(struct pt_stack_sampler *sampler, bool stall_is_new);
    /* The sample stands for so much time. It stops waiting for the thread once *gives_up is set. */
    void (*take)(struct pt_stack_sampler *sampler, size_t place, pid_t tid, char state,
                 uint64_t time_ns, const atomic_bool *gives_up);
    void (*forget)(struct pt_stack_sampler *sampler, size_t place);
    /* Fills in the thread's two places. False when out of memory. */
    bool (*describe)(struct pt_stack_sampler *sampler, size_t place, struct pt_stalled_thread *out);
    const char *(*why_none)(const struct pt_stack_sampler *sampler); /* or "" */
    void (*close)(struct pt_stack_sampler *sampler);
};

struct pt_watched_thread {
    uint32_t own_tid; /* as in the ring */
    pid_t tid;        /* 0 for none */
    /* The reading before the last present, the one after it, and the latest. */
    struct pt_thread_times before, after, latest;
    /* In recent ordinary frames; older ones fade. */
    double usual_ns, usual_running_ns, usual_queued_ns;
};

/* Set the first part, and zero the rest. */
struct pt_watched_threads {
    pid_t pid;
    const struct pt_live_ring *ring;
    const atomic_bool *gives_up;
    struct pt_stack_sampler *stacks; /* or NULL */
    const char *no_stacks_because;   /* then */

    struct pt_watched_thread each[PT_RING_THREADS];
    uint64_t sampled_ns; /* when it was last sampled; 0 between stalls */
};

/* Call it whenever the process is seen to have presented. It ends a stall. */
void pt_threads_note_present(struct pt_watched_threads *threads, bool was_ordinary);
/* For its stack, it stops each for a moment. */
void pt_threads_sample(struct pt_watched_threads *threads, uint64_t start_ns);
/* Adds the threads and reasons to a stall that has its times. False when out of memory. */
bool pt_threads_describe(struct pt_watched_threads *threads, struct pt_stall *stall);

/* The part of a thread's time between two readings that fell in the stall. `usual_share` is the
 * part of the time that it takes in ordinary frames. */
uint64_t pt_time_in_stall(const struct pt_stall *stall, uint64_t from_ns, uint64_t to_ns,
                          uint64_t taken_ns, double usual_share);
#endif
