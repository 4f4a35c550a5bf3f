/* Samples the stacks of another process's threads, by stopping each for a moment. */
#ifndef PT_LIVE_STACKS_H
#define PT_LIVE_STACKS_H
#include "agent/stalls/stalled_threads.h"

/* NULL when out of memory. */
struct pt_stack_sampler *pt_stacks_open(pid_t pid);
#endif
