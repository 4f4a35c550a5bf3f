#include "agent/stalls/stall_watch.h"

#include "base/clock.h"
#include "base/thread.h"

#include <pthread.h>
#include <string.h>

enum {
    USUAL_FRAMES = 31,
    FEWEST_FRAMES = 5,
    EXCESS_MS = 15, /* at least, over the usual frame */
    FIRST_MS = 40,  /* in place of both, for the first frames */
    IDLE_MS = 20,   /* between looks at a process that shows no window */
    TICK_MS = 2,    /* between looks in a stall's first half second */
    SAMPLES = 16,   /* a sample follows the one before by this part of the stall so far */
    LONGEST_GAP_MS = 250,
    FIRST_NEWS_MS = 400, /* of a stall that goes on; the next comes at twice its length */
    MOST_WAITING = 64,
};

struct pt_stall_watch {
    pthread_t thread;
    bool is_running;
    atomic_bool ends;
    atomic_uint holds; /* odd while it is held */
    struct pt_watched_threads threads;

    pthread_mutex_t mutex; /* for the rest */
    pthread_cond_t woken;
    PT_VEC(struct pt_record) waiting;
};

/* The stretch since the process last presented. */
struct silence {
    uint64_t start_ns; /* 0 if it has no window open */
    uint64_t frames;   /* before it */
    unsigned holds;
};

static struct silence silence_of(const struct pt_stall_watch *watch)
{
    const struct pt_live_ring *ring = watch->threads.ring;
    struct silence silence = {.holds = watch->holds};
    const uint32_t windows = ring->window_count;
    for (uint32_t i = 0; !ring->exited_ns && i < PT_MIN(windows, (uint32_t)PT_RING_WINDOWS); i++) {
        const uint64_t since_ns = ring->windows[i].since_ns;
        silence.start_ns = PT_MAX(silence.start_ns, since_ns);
    }
    silence.frames = ring->frame_count;
    /* The window that presented last may have closed since. */
    if (silence.start_ns && silence.frames)
        silence.start_ns =
            PT_MAX(silence.start_ns, ring->frames[(silence.frames - 1) % PT_RING_FRAMES].end_ns);
    return silence;
}

static int by_value(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static uint64_t usual_frame_ns(const struct pt_live_ring *ring, uint64_t frames)
{
    uint64_t times_ns[USUAL_FRAMES] = {0};
    const size_t count = (size_t)PT_MIN(frames, USUAL_FRAMES);
    for (size_t i = 0; i < count; i++)
        for (size_t part = 0; part < PT_LIVE_PARTS; part++)
            times_ns[i] += ring->frames[(frames - 1 - i) % PT_RING_FRAMES].parts_ns[part];
    qsort(times_ns, count, sizeof *times_ns, by_value);
    return count < FEWEST_FRAMES ? 0 : times_ns[count / 2];
}

static void sleep_until(struct pt_stall_watch *watch, uint64_t due_ns)
{
    const struct timespec due = {(time_t)(due_ns / PT_SECOND), (long)(due_ns % PT_SECOND)};
    pthread_mutex_lock(&watch->mutex);
    while (!watch->ends && pthread_cond_timedwait(&watch->woken, &watch->mutex, &due) == 0)
        continue;
    pthread_mutex_unlock(&watch->mutex);
}

static void tell(struct pt_stall_watch *watch, struct pt_stall stall)
{
    struct pt_record record = {PT_RECORD_STALL, {.stall = stall}};
    bool ok = pt_threads_describe(&watch->threads, &record.as.stall);
    pthread_mutex_lock(&watch->mutex);
    ok = ok && watch->waiting.count < MOST_WAITING && PT_APPEND(&watch->waiting, record);
    pthread_mutex_unlock(&watch->mutex);
    if (!ok)
        pt_record_free(&record);
}

/* The end of the first frame that ended after the start; or 0. */
static uint64_t end_of(const struct pt_live_ring *ring, struct silence silence)
{
    const uint64_t frames = ring->frame_count;
    for (uint64_t at = silence.frames; at < PT_MIN(frames, silence.frames + 2); at++)
        if (ring->frames[at % PT_RING_FRAMES].end_ns > silence.start_ns)
            return ring->frames[at % PT_RING_FRAMES].end_ns;
    return 0;
}

static void follow_stall(struct pt_stall_watch *watch, struct silence silence, uint64_t usual_ns)
{
    struct pt_stall stall = {(uint32_t)watch->threads.pid, silence.start_ns, .usual_ns = usual_ns};
    uint64_t sample_ns = 0, news_ns = FIRST_NEWS_MS * PT_MS;
    for (struct silence now = silence; now.start_ns == silence.start_ns && !watch->ends;
         now = silence_of(watch)) {
        const uint64_t length_ns = pt_excess(pt_now_ns(), silence.start_ns);
        if (now.holds != silence.holds)
            return;
        if (length_ns >= sample_ns) {
            pt_threads_sample(&watch->threads, silence.start_ns);
            sample_ns = length_ns + PT_MIN(length_ns / SAMPLES, LONGEST_GAP_MS * PT_MS);
        }
        if (length_ns >= news_ns) {
            stall.end_ns = pt_now_ns();
            stall.unfinished = true;
            tell(watch, stall);
            news_ns = 2 * length_ns;
        }
        sleep_until(watch, pt_now_ns() + (length_ns < PT_SECOND / 2 ? TICK_MS : IDLE_MS) * PT_MS);
    }
    sleep_until(watch,
                pt_now_ns() + PT_MS / 10); /* the layer counts a frame after it starts the next */
    stall.end_ns = end_of(watch->threads.ring, silence);
    stall.unfinished = false;
    if (stall.end_ns && watch->holds == silence.holds)
        tell(watch, stall);
}

static void *keep_watch(void *context)
{
    struct pt_stall_watch *watch = context;
    unsigned holds = 0;
    uint64_t released_ns = 0;
    for (bool was_ordinary = false; !watch->ends;) {
        const struct silence silence = silence_of(watch);
        if (silence.holds != holds)
            released_ns = pt_now_ns();
        holds = silence.holds;
        if (holds % 2 || silence.start_ns <= released_ns) {
            was_ordinary = false;
            sleep_until(watch, pt_now_ns() + IDLE_MS * PT_MS);
            continue;
        }
        pt_threads_note_present(&watch->threads, was_ordinary);
        const uint64_t usual_ns = usual_frame_ns(watch->threads.ring, silence.frames);
        const uint64_t long_ns =
            usual_ns ? usual_ns + PT_MAX(usual_ns / 2, EXCESS_MS * PT_MS) : FIRST_MS * PT_MS;
        sleep_until(watch, silence.start_ns + long_ns);
        was_ordinary = silence_of(watch).start_ns != silence.start_ns;
        if (!was_ordinary)
            follow_stall(watch, silence, usual_ns);
    }
    return NULL;
}

struct pt_stall_watch *pt_stall_watch_open(pid_t pid, const struct pt_live_ring *ring,
                                           struct pt_stack_sampler *stacks, const char *why_not)
{
    struct pt_stall_watch *watch = calloc(1, sizeof *watch);
    if (!watch) {
        if (stacks)
            stacks->close(stacks);
        return NULL;
    }
    watch->threads =
        (struct pt_watched_threads){pid, ring, &watch->ends, stacks, .no_stacks_because = why_not};
    pthread_condattr_t clock;
    pthread_condattr_init(&clock);
    pthread_condattr_setclock(&clock, CLOCK_MONOTONIC);
    pthread_cond_init(&watch->woken, &clock);
    pthread_condattr_destroy(&clock);
    pthread_mutex_init(&watch->mutex, NULL);
    watch->is_running = pt_thread_start(&watch->thread, keep_watch, watch);
    return watch;
}

void pt_stall_watch_set_held(struct pt_stall_watch *watch, bool held)
{
    if (watch->holds % 2 != held)
        watch->holds++;
}

bool pt_stall_watch_next(struct pt_stall_watch *watch, struct pt_record *out)
{
    pthread_mutex_lock(&watch->mutex);
    const bool has_one = watch->waiting.count;
    if (has_one) {
        *out = *watch->waiting.items;
        memmove(watch->waiting.items, watch->waiting.items + 1,
                --watch->waiting.count * sizeof *out);
    }
    pthread_mutex_unlock(&watch->mutex);
    return has_one;
}

void pt_stall_watch_finish(struct pt_stall_watch *watch)
{
    if (!watch->is_running)
        return;
    pthread_mutex_lock(&watch->mutex);
    watch->ends = true;
    pthread_cond_signal(&watch->woken);
    pthread_mutex_unlock(&watch->mutex);
    pthread_join(watch->thread, NULL);
    watch->is_running = false;
}

void pt_stall_watch_close(struct pt_stall_watch *watch)
{
    pt_stall_watch_finish(watch);
    if (watch->threads.stacks)
        watch->threads.stacks->close(watch->threads.stacks);
    PT_EACH (record, &watch->waiting)
        pt_record_free(record);
    PT_VEC_FREE(&watch->waiting);
    pthread_cond_destroy(&watch->woken);
    pthread_mutex_destroy(&watch->mutex);
    free(watch);
}
