#include "agent/live/stacks.h"

#include "agent/live/tracer.h"
#include "agent/live/unwinder.h"

#include <string.h>

enum {
    MOST_SAMPLES = 256, /* of a thread in one state; later ones add to the last one's time */
};

struct sampled_thread {
    pt_stack_samples running, asleep;
    struct pt_sleep sleep; /* of the last of `asleep`, if that was the last sample; else zeroes */
};

struct stacks {
    struct pt_stack_sampler sampler;
    pid_t pid;
    struct pt_unwinder *unwinder;
    struct pt_error lack;    /* for good; or "" */
    struct pt_error refusal; /* in this stall; or "" */
    struct sampled_thread each[PT_RING_THREADS];
};

static bool prepare(struct pt_stack_sampler *sampler, bool stall_is_new)
{
    struct stacks *stacks = (struct stacks *)sampler;
    if (stall_is_new)
        *stacks->refusal.message = '\0';
    if (!stacks->unwinder && !*stacks->lack.message)
        stacks->unwinder = pt_unwinder_open(stacks->pid, &stacks->lack);
    return stacks->unwinder &&
           (!stall_is_new || pt_unwinder_refresh(stacks->unwinder, &stacks->refusal));
}

static void take(struct pt_stack_sampler *sampler, size_t place, pid_t tid, char state,
                 uint64_t time_ns, const atomic_bool *gives_up)
{
    struct stacks *stacks = (struct stacks *)sampler;
    struct sampled_thread *thread = &stacks->each[place];
    if (*stacks->refusal.message)
        return;
    const struct pt_sleep earlier = thread->sleep;
    pt_stack_samples *samples = state == 'R' ? &thread->running : &thread->asleep;
    struct pt_stack_sample taken = {.time_ns = time_ns};
    struct pt_sleep sleep = {0};
    struct pt_stop stop;
    const bool may_stop = state == 'R' || state == 'D' ||
                          (state == 'S' && pt_sleep_bears_stop(stacks->pid, tid, &sleep));
    thread->sleep = sleep;
    if (samples->count == MOST_SAMPLES ||
        (samples->count && sleep.stack && memcmp(&sleep, &earlier, sizeof sleep) == 0)) {
        PT_LAST(samples)->time_ns += time_ns;
        return;
    }
    if (may_stop && pt_tracer_stop(tid, gives_up, &stop, &stacks->refusal)) {
        pt_unwinder_walk(stacks->unwinder, tid, &taken);
        pt_tracer_resume(&stop);
    }
    /* One without a stack still counts, so that the others do not stand for its time. */
    if (!PT_APPEND(samples, taken))
        thread->sleep = (struct pt_sleep){0};
}

static void forget(struct pt_stack_sampler *sampler, size_t place)
{
    struct sampled_thread *thread = &((struct stacks *)sampler)->each[place];
    PT_VEC_FREE(&thread->running);
    PT_VEC_FREE(&thread->asleep);
    thread->sleep = (struct pt_sleep){0};
}

static bool find_place(const struct stacks *stacks, const pt_stack_samples *samples,
                       struct pt_thread_place *out)
{
    PT_EACH (sample, samples)
        pt_unwinder_name(stacks->unwinder, sample);
    return pt_place_find(samples, out);
}

static bool describe(struct pt_stack_sampler *sampler, size_t place, struct pt_stalled_thread *out)
{
    const struct stacks *stacks = (struct stacks *)sampler;
    return find_place(stacks, &stacks->each[place].running, &out->running) &&
           find_place(stacks, &stacks->each[place].asleep, &out->asleep);
}

static const char *why_none(const struct pt_stack_sampler *sampler)
{
    const struct stacks *stacks = (const struct stacks *)sampler;
    return *stacks->refusal.message ? stacks->refusal.message : stacks->lack.message;
}

static void close_sampler(struct pt_stack_sampler *sampler)
{
    for (size_t place = 0; place < PT_RING_THREADS; place++)
        forget(sampler, place);
    pt_unwinder_close(((struct stacks *)sampler)->unwinder);
    free(sampler);
}

struct pt_stack_sampler *pt_stacks_open(pid_t pid)
{
    struct stacks *stacks = calloc(1, sizeof *stacks);
    if (!stacks)
        return NULL;
    stacks->sampler =
        (struct pt_stack_sampler){prepare, take, forget, describe, why_none, close_sampler};
    stacks->pid = pid;
    return &stacks->sampler;
}
