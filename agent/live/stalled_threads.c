#include "agent/live/stalled_threads.h"

#include "base/clock.h"

#include <string.h>

enum {
    RECENT_S = 2,       /* a thread that has not submitted for so long makes no frames */
    OLDEST_MS = 100,    /* a reading from further before a stall says too little of it */
    MOST_SAMPLES = 256, /* of a thread in one state; later ones add to the last one's time */
};

static void read_times(const struct pt_watched_threads *threads, struct pt_watched_thread *thread)
{
    if (thread->tid && !pt_thread_times_read(threads->pid, thread->tid, &thread->latest))
        thread->tid = 0;
}

static void drop_samples(struct pt_watched_thread *thread)
{
    PT_VEC_FREE(&thread->running);
    PT_VEC_FREE(&thread->asleep);
    thread->sleep = (struct pt_sleep){0};
}

static void read_all(struct pt_watched_threads *threads)
{
    for (size_t i = 0; i < PT_RING_THREADS; i++) {
        struct pt_watched_thread *thread = &threads->each[i];
        const uint32_t own_tid = threads->ring->threads[i].tid;
        if (own_tid != thread->own_tid) {
            drop_samples(thread);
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
        drop_samples(thread);
    }
    threads->sampled_ns = 0;
    *threads->refusal.message = '\0';
}

static bool makes_frames(const struct pt_watched_threads *threads, size_t index, uint64_t start_ns)
{
    return threads->each[index].tid &&
           pt_excess(start_ns, threads->ring->threads[index].seen_ns) < RECENT_S * PT_SECOND;
}

static void sample(struct pt_watched_threads *threads, struct pt_watched_thread *thread,
                   uint64_t time_ns)
{
    const char state = thread->latest.state;
    const struct pt_sleep earlier = thread->sleep;
    pt_stack_samples *samples = state == 'R' ? &thread->running : &thread->asleep;
    struct pt_stack_sample taken = {.time_ns = time_ns};
    struct pt_sleep sleep = {0};
    struct pt_stop stop;
    const bool may_stop = state == 'R' || state == 'D' ||
                          (state == 'S' && pt_sleep_bears_stop(threads->pid, thread->tid, &sleep));
    thread->sleep = sleep;
    if (samples->count == MOST_SAMPLES ||
        (samples->count && sleep.stack && memcmp(&sleep, &earlier, sizeof sleep) == 0)) {
        PT_LAST(samples)->time_ns += time_ns;
        return;
    }
    if (may_stop && pt_tracer_stop(thread->tid, threads->gives_up, &stop, &threads->refusal)) {
        pt_unwinder_walk(threads->unwinder, thread->tid, &taken);
        pt_tracer_resume(&stop);
    }
    /* One without a stack still counts, so that the others do not stand for its time. */
    if (!PT_APPEND(samples, taken))
        thread->sleep = (struct pt_sleep){0};
}

void pt_threads_sample(struct pt_watched_threads *threads, uint64_t start_ns)
{
    const uint64_t now_ns = pt_now_ns(), before_ns = threads->sampled_ns;
    threads->sampled_ns = now_ns;
    if (!threads->unwinder && !*threads->no_stacks_because.message)
        threads->unwinder = pt_unwinder_open(threads->pid, &threads->no_stacks_because);
    read_all(threads);
    if (!threads->unwinder ||
        (!before_ns && !pt_unwinder_refresh(threads->unwinder, &threads->refusal)))
        return;
    for (size_t i = 0; i < PT_RING_THREADS && !*threads->refusal.message && !*threads->gives_up;
         i++)
        if (makes_frames(threads, i, start_ns))
            sample(threads, &threads->each[i], before_ns ? now_ns - before_ns : PT_MS);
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

static bool find_place(const struct pt_watched_threads *threads, const pt_stack_samples *samples,
                       struct pt_thread_place *out)
{
    PT_EACH (sample, samples)
        pt_unwinder_name(threads->unwinder, sample);
    return pt_place_find(samples, out);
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
             find_place(threads, &thread->running, &out->running) &&
             find_place(threads, &thread->asleep, &out->asleep);
    }
    stall->no_times_because = strdup(has_times ? "" : "the kernel keeps no scheduler statistics");
    stall->no_stacks_because = strdup(
        *threads->refusal.message ? threads->refusal.message : threads->no_stacks_because.message);
    return ok && stall->no_times_because && stall->no_stacks_because;
}

void pt_threads_free(struct pt_watched_threads *threads)
{
    for (size_t i = 0; i < PT_RING_THREADS; i++)
        drop_samples(&threads->each[i]);
    pt_unwinder_close(threads->unwinder);
}
