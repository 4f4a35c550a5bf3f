#include "agent/stalls/stalled_threads.h"

#include "base/clock.h"

#include <string.h>

enum {
    RECENT_S = 2,    /* a thread that has not submitted for so long makes no frames */
    OLDEST_MS = 100, /* a reading from further before a stall says too little of it */
};

static void read_times(const struct pt_watched_threads *threads, struct pt_watched_thread *thread)
{
    if (thread->tid && !pt_thread_times_read(threads->pid, thread->tid, &thread->latest))
        thread->tid = 0;
}

static void drop_samples(const struct pt_watched_threads *threads,
                         const struct pt_watched_thread *thread)
{
    if (threads->stacks)
        threads->stacks->forget(threads->stacks, (size_t)(thread - threads->each));
}

static void read_all(struct pt_watched_threads *threads)
{
    for (size_t i = 0; i < PT_RING_THREADS; i++) {
        struct pt_watched_thread *thread = &threads->each[i];
        const uint32_t own_tid = threads->ring->threads[i].tid;
        if (own_tid != thread->own_tid) {
            drop_samples(threads, thread);
            *thread =
                (struct pt_watched_thread){own_tid, .tid = pt_thread_find(threads->pid, own_tid)};
        }
        read_times(threads, thread);
        if (!thread->before.at_ns)
            thread->before = thread->after = thread->latest;
    }
}

void pt_threads_note_present(struct pt_watched_threads *threads, bool was_ordinary)
{
    const double kept = 0.9;
    read_all(threads);
    for (struct pt_watched_thread *thread = threads->each; thread < threads->each + PT_RING_THREADS;
         thread++) {
        const struct pt_thread_times *from = &thread->before, *to = &thread->after;
        if (was_ordinary) {
            thread->usual_ns = kept * thread->usual_ns + (double)(to->at_ns - from->at_ns);
            thread->usual_running_ns =
                kept * thread->usual_running_ns + (double)(to->running_ns - from->running_ns);
            thread->usual_queued_ns =
                kept * thread->usual_queued_ns + (double)(to->queued_ns - from->queued_ns);
        }
        thread->before = was_ordinary ? thread->after : thread->latest;
        thread->after = thread->latest;
        drop_samples(threads, thread);
    }
    threads->sampled_ns = 0;
}

static bool makes_frames(const struct pt_watched_threads *threads, size_t index, uint64_t start_ns)
{
    return threads->each[index].tid &&
           pt_excess(start_ns, threads->ring->threads[index].seen_ns) < RECENT_S * PT_SECOND;
}

void pt_threads_sample(struct pt_watched_threads *threads, uint64_t start_ns)
{
    const uint64_t now_ns = pt_now_ns(), before_ns = threads->sampled_ns;
    struct pt_stack_sampler *stacks = threads->stacks;
    const bool samples = stacks && stacks->prepare(stacks, !before_ns);
    threads->sampled_ns = now_ns;
    read_all(threads);
    for (size_t i = 0; samples && i < PT_RING_THREADS && !*threads->gives_up; i++)
        if (makes_frames(threads, i, start_ns))
            stacks->take(stacks, i, threads->each[i].tid, threads->each[i].latest.state,
                         before_ns ? now_ns - before_ns : PT_MS, threads->gives_up);
}

uint64_t pt_time_in_stall(const struct pt_stall *stall, uint64_t from_ns, uint64_t to_ns,
                          uint64_t taken_ns, double usual_share)
{
    const double length_ns = (double)(stall->end_ns - stall->start_ns);
    const double outside_ns =
        (double)(pt_excess(stall->start_ns, from_ns) + pt_excess(to_ns, stall->end_ns));
    const double inside_ns = (double)(to_ns - from_ns) - outside_ns;
    const double share =
        inside_ns > 0 ? ((double)taken_ns - usual_share * outside_ns) / inside_ns : 0;
    return (uint64_t)(length_ns * PT_MIN(PT_MAX(share, 0), 1));
}

static void find_times(const struct pt_watched_thread *thread, const struct pt_stall *stall,
                       struct pt_stalled_thread *out)
{
    const bool is_stale = pt_excess(stall->start_ns, thread->before.at_ns) > OLDEST_MS * PT_MS;
    const struct pt_thread_times *from = is_stale ? &thread->after : &thread->before;
    const struct pt_thread_times *to = &thread->latest;
    const double running = thread->usual_ns > 0 ? thread->usual_running_ns / thread->usual_ns : 0;
    const double queued = thread->usual_ns > 0 ? thread->usual_queued_ns / thread->usual_ns : 0;
    const uint64_t length_ns = stall->end_ns - stall->start_ns;
    out->minor_faults = to->minor_faults - from->minor_faults;
    out->major_faults = to->major_faults - from->major_faults;
    out->read_bytes = pt_excess(to->read_bytes, from->read_bytes);
    out->disk_bytes = pt_excess(to->disk_bytes, from->disk_bytes);
    if (!to->has_times)
        return;
    out->running_ns =
        pt_time_in_stall(stall, from->at_ns, to->at_ns, to->running_ns - from->running_ns, running);
    out->queued_ns = PT_MIN(
        pt_time_in_stall(stall, from->at_ns, to->at_ns, to->queued_ns - from->queued_ns, queued),
        length_ns - out->running_ns);
    out->asleep_ns = length_ns - out->running_ns - out->queued_ns;
    out->usual_running_ns = (uint64_t)(running * (double)stall->usual_ns);
    out->usual_queued_ns = (uint64_t)(queued * (double)stall->usual_ns);
}

bool pt_threads_describe(struct pt_watched_threads *threads, struct pt_stall *stall)
{
    bool ok = true, has_times = true;
    read_all(threads);
    for (size_t i = 0; ok && i < PT_RING_THREADS; i++) {
        const struct pt_watched_thread *thread = &threads->each[i];
        if (!makes_frames(threads, i, stall->start_ns) || thread->after.at_ns >= stall->end_ns)
            continue;
        if (!PT_APPEND(&stall->threads,
                       (struct pt_stalled_thread){(uint32_t)thread->tid,
                                                  .presents = threads->ring->threads[i].presents}))
            return false;
        struct pt_stalled_thread *out = PT_LAST(&stall->threads);
        has_times &= thread->latest.has_times;
        find_times(thread, stall, out);
        ok = (out->name = strdup(thread->latest.name)) &&
             (!threads->stacks || threads->stacks->describe(threads->stacks, i, out));
    }
    stall->no_times_because = strdup(has_times ? "" : "the kernel keeps no scheduler statistics");
    stall->no_stacks_because = strdup(threads->stacks ? threads->stacks->why_none(threads->stacks)
                                                      : threads->no_stacks_because);
    return ok && stall->no_times_because && stall->no_stacks_because;
}
