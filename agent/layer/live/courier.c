#include "agent/layer/live/courier.h"

#include "agent/layer/core/output.h"
#include "agent/layer/frame/holder.h"
#include "agent/layer/live/ring_news.h"
#include "agent/stalls/stall_watch.h"
#include "base/clock.h"
#include "base/thread.h"

#include <poll.h>
#include <sys/prctl.h>
#include <unistd.h>

enum {
    ROUND_MS = 25,
    LONGEST_RETRY_MS = 256,
    EXIT_MS = 300,
};

static atomic_uint rounds; /* 0 until it has started */

/* The records that the app's own threads send cannot wait, so the socket's room is left to them. */
static void deliver(const struct pt_record *record)
{
    for (int wait_ms = 1; !pt_output_offer(record); wait_ms = PT_MIN(2 * wait_ms, LONGEST_RETRY_MS))
        poll(NULL, 0, wait_ms);
}

static void *keep_sending(void *context)
{
    struct pt_ring_news *news = context;
    prctl(PR_SET_NAME, "passtime");
    struct pt_stall_watch *stalls =
        pt_stall_watch_open(getpid(), news->ring, NULL, "passtime cannot read them on Android");
    for (;; rounds++) {
        if (stalls)
            pt_stall_watch_set_held(stalls, pt_holder_is_collecting());
        for (struct pt_record record; stalls && pt_stall_watch_next(stalls, &record);) {
            deliver(&record);
            pt_record_free(&record);
        }
        pt_ring_news_send(news, pt_now_ns());
        poll(NULL, 0, ROUND_MS);
    }
    return NULL;
}

bool pt_courier_start(const struct pt_live_ring *ring, struct pt_error *err)
{
    struct pt_ring_news *news = calloc(1, sizeof *news);
    pthread_t thread;
    if (!news)
        return PT_FAIL_MEMORY(err);
    news->ring = ring;
    news->pid = (uint32_t)getpid();
    news->send = deliver;
    if (!pt_thread_start(&thread, keep_sending, news)) {
        free(news);
        return PT_FAIL(err, "cannot start a thread");
    }
    pthread_detach(thread);
    rounds++;
    return true;
}

/* The round that is under way may have begun too early. */
void pt_courier_await(void)
{
    const unsigned before = rounds;
    const uint64_t due_ns = pt_now_ns() + EXIT_MS * PT_MS;
    while (before && rounds - before < 2 && pt_now_ns() < due_ns)
        poll(NULL, 0, 2);
}
