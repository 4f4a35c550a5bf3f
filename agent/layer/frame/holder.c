#include "agent/layer/frame/holder.h"

#include "agent/layer/core/setup.h"
#include "agent/layer/frame/serve.h"
#include "agent/layer/measure/order.h"
#include "base/clock.h"

#include <signal.h>

enum {
    POLLS = 3,         /* that show a thread to be stuck; one is no stall */
    STALL_MS = 250,    /* with such a thread, and no submit */
    SILENCE_MS = 2000, /* without one: the app may watch mapped memory, or wait in the driver */
    SIGNAL_MS = 1000,
    LOOK_MS = 25,
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed;
static struct pt_pending pending;
static struct pt_measured_frame frame;
static atomic_bool is_collecting;
static bool is_measuring, has_keeper, has_presenter;
static unsigned calls, demands;
static pthread_t presenter, submitter;
static uint64_t submitted_ns;
/* The time measured so far; while measuring, that less the clock, which makes it negative. */
static _Atomic int64_t measured_ns;

void pt_holder_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void pt_holder_enter(void)
{
    pthread_mutex_lock(&mutex);
    while (is_measuring)
        pthread_cond_wait(&changed, &mutex);
}

void pt_holder_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

void pt_holder_begin_call(void)
{
    calls++;
    pthread_mutex_unlock(&mutex);
}

void pt_holder_end_call(void)
{
    PT_LOCKED(&mutex);
    if (--calls == 0 && is_measuring)
        pthread_cond_broadcast(&changed);
}

void pt_holder_sleep(uint64_t most_ns)
{
    const uint64_t until_ns = pt_now_ns() + most_ns;
    pthread_cond_timedwait(
        &changed, &mutex,
        &(struct timespec){(time_t)(until_ns / PT_SECOND), (long)(until_ns % PT_SECOND)});
}

struct pt_pending *pt_holder_pending(void)
{
    return &pending;
}

struct pt_measured_frame *pt_holder_frame(void)
{
    return is_collecting ? &frame : NULL;
}

bool pt_holder_is_measuring(void)
{
    return is_measuring;
}

bool pt_holder_is_collecting(void)
{
    return is_collecting;
}

uint64_t pt_holder_measured_ns(void)
{
    const int64_t ns = measured_ns;
    return (uint64_t)ns + (ns < 0 ? pt_now_ns() : 0);
}

static void begin_measuring(void)
{
    is_measuring = true;
    while (calls)
        pthread_cond_wait(&changed, &mutex);
    measured_ns -= (int64_t)pt_now_ns();
}

static void end_measuring(void)
{
    is_measuring = false;
    demands = 0;
    submitted_ns = pt_now_ns();
    measured_ns += (int64_t)submitted_ns;
    pthread_cond_broadcast(&changed);
}

static bool is_first_of_its_device(size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (pending.deferred.items[i]->queue->device ==
            pending.deferred.items[index]->queue->device)
            return false;
    return true;
}

/* Device by device. Out of memory, some are missing. */
static pt_batches list_runnable(void)
{
    pt_batches all = {0};
    for (size_t i = 0; i < pending.deferred.count; i++)
        if (is_first_of_its_device(i))
            (void)PT_TRACKED(pt_batches_runnable(&pending.deferred,
                                                 pending.deferred.items[i]->queue->device, &all));
    return all;
}

/* Without the lock. The batches stay deferred meanwhile, so that what they owe stays hidden. */
static void add_segments(const pt_batches *runnable, const pt_jobs *early_jobs)
{
    for (size_t first = 0, end = 1; first < runnable->count; first = end++) {
        const struct pt_vk_device *device = runnable->items[first]->queue->device;
        while (end < runnable->count && runnable->items[end]->queue->device == device)
            end++;
        pt_frame_add_segment(&frame, (pt_batches){runnable->items + first, end - first, 0},
                             early_jobs);
    }
}

static bool close_segment(void)
{
    pt_batches runnable = list_runnable();
    if (runnable.count == 0)
        return false;
    begin_measuring();
    pthread_mutex_unlock(&mutex);
    add_segments(&runnable, pt_serve_early_jobs());
    pthread_mutex_lock(&mutex);
    pt_pending_remove(&pending, &runnable);
    PT_VEC_FREE(&runnable);
    end_measuring();
    return true;
}

void pt_holder_close_segment(void)
{
    /* A segment's signals may free a queue that was blocked. */
    while (close_segment())
        continue;
}

static bool can_all_run(void)
{
    pt_batches runnable = list_runnable();
    const bool can = runnable.count == pending.deferred.count;
    PT_VEC_FREE(&runnable);
    return can;
}

void pt_holder_await_signals(void)
{
    const uint64_t start_ns = pt_now_ns();
    while (is_measuring || (pt_now_ns() - start_ns < SIGNAL_MS * PT_MS && !can_all_run()))
        pt_holder_sleep(PT_MS);
}

static const char still_waited[] =
    "on a queue that was still waiting for the app when the frame was measured";

void pt_holder_empty(void)
{
    pt_holder_close_segment();
    while (pending.deferred.count) {
        pt_frame_leave_out(&frame, *pending.deferred.items, still_waited);
        pt_pending_flush_one(&pending);
    }
}

static void *keep_watch(void *unused)
{
    PT_LOCKED(&mutex);
    while (is_collecting) {
        const uint64_t patience_ns = (demands >= POLLS ? STALL_MS : SILENCE_MS) * PT_MS;
        if (!is_measuring && pt_now_ns() - submitted_ns > patience_ns)
            pt_holder_close_segment();
        pt_holder_sleep(is_measuring ? PT_SECOND : LOOK_MS * PT_MS);
    }
    has_keeper = false;
    return unused;
}

static void start_keeper(void)
{
    sigset_t all, before;
    pthread_t keeper;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* the app's signals are for its own threads */
    has_keeper = PT_TRACKED(pthread_create(&keeper, NULL, keep_watch, NULL) == 0);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (has_keeper)
        pthread_detach(keeper);
}

static void init_condition(void)
{
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&changed, &monotonic);
    pthread_condattr_destroy(&monotonic);
}

/* A child has none of the threads, and may use none of the devices. */
static void start_afresh(void)
{
    mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    init_condition();
    pending = (struct pt_pending){0};
    is_collecting = is_measuring = has_keeper = has_presenter = false;
    calls = 0;
}

void pt_holder_init(void)
{
    init_condition();
    pthread_atfork(NULL, NULL, start_afresh);
}

void pt_holder_begin_frame(void)
{
    pt_frame_init(&frame);
    is_collecting = true;
}

void pt_holder_defer(struct pt_batch *batch)
{
    submitter = pthread_self();
    submitted_ns = pt_now_ns();
    demands = 0;
    if (!has_keeper)
        start_keeper();
    if (PT_TRACKED(PT_APPEND(&pending.deferred, batch)))
        return;
    pt_holder_empty();
    pt_batches_submit(&batch, &batch->info, 1, batch->fence);
    pt_batch_free(batch);
}

void pt_holder_note_presenter(void)
{
    presenter = pthread_self();
    has_presenter = true;
}

bool pt_holder_demand(bool is_poll)
{
    if (is_measuring)
        return false;
    demands += is_poll ? 1 : POLLS;
    const bool is_presenter = pthread_equal(pthread_self(), has_presenter ? presenter : submitter);
    /* The replayer has one thread, which polls until it sees what the app saw. */
    return (pt_setup_is_replay() ? demands >= POLLS : !is_poll && is_presenter) && close_segment();
}

static bool is_listed(const pt_batches *list, const struct pt_batch *batch)
{
    PT_EACH (other, list)
        if (*other == batch)
            return true;
    return false;
}

bool pt_holder_end_frame(const struct pt_vk_device *device)
{
    if (pending.blocked.count)
        pt_holder_close_segment();
    pt_batches runnable = list_runnable();
    begin_measuring();
    pthread_mutex_unlock(&mutex);
    add_segments(&runnable, NULL);
    PT_EACH (batch, &pending.deferred)
        if (!is_listed(&runnable, *batch))
            pt_frame_leave_out(&frame, *batch, still_waited);
    pt_frame_finish(&frame, device);
    const bool wants_next = pt_serve(&frame);
    pt_frame_free(&frame);
    if (!wants_next)
        pt_serve_end();
    pthread_mutex_lock(&mutex);
    pt_pending_remove(&pending, &runnable);
    PT_VEC_FREE(&runnable);
    while (pending.deferred.count)
        pt_pending_flush_one(&pending);
    is_collecting = false;
    end_measuring();
    return wants_next;
}

void pt_holder_drop_frame(void)
{
    while (pending.deferred.count)
        pt_pending_flush_one(&pending);
    pt_frame_free(&frame);
    is_collecting = false;
    pthread_cond_broadcast(&changed);
}
