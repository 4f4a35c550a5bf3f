#include "agent/layer/live/ring_news.h"

#include <stddef.h>
#include <string.h>

enum {
    PIECE_BYTES = 3840, /* so that its record stays within PIPE_BUF */
};

/* One of the ring's two lists, and the items of it that are to be sent. */
struct run {
    size_t offset, item_bytes, room;
    uint64_t first, end;
};

/* Word by word and in order, since the app goes on writing. */
static void copy_words(struct pt_ring_news *news, size_t offset, size_t size)
{
    for (size_t at = offset; at < offset + size; at += sizeof(uint64_t)) {
        const uint64_t word =
            __atomic_load_n((const uint64_t *)((const char *)news->ring + at), __ATOMIC_ACQUIRE);
        memcpy((char *)&news->copy + at, &word, sizeof word);
    }
}

static size_t offset_of(const struct run *run, uint64_t item)
{
    return run->offset + (size_t)(item % run->room) * run->item_bytes;
}

/* An item that was overwritten meanwhile becomes zeroes, which are no frame and no event. */
static void copy_run(struct pt_ring_news *news, struct run *run, const _Atomic uint64_t *written)
{
    run->first = PT_MAX(run->first, pt_excess(run->end, run->room));
    for (uint64_t item = run->first; item < run->end; item++) {
        copy_words(news, offset_of(run, item), run->item_bytes);
        if (*written - item >= run->room)
            memset((char *)&news->copy + offset_of(run, item), 0, run->item_bytes);
    }
}

static void send_bytes(struct pt_ring_news *news, size_t offset, size_t size, uint64_t as_of_ns)
{
    for (size_t piece; size; offset += piece, size -= piece) {
        piece = PT_MIN(size, (size_t)PIECE_BYTES);
        news->send(PT_RECORD(RING_PIECE, .ring_piece = {news->pid,
                                                        (uint32_t)offset,
                                                        {(uint8_t *)&news->copy + offset, piece, 0},
                                                        piece == size ? as_of_ns : 0}));
    }
}

static void send_run(struct pt_ring_news *news, const struct run *run)
{
    for (uint64_t item = run->first, count; item < run->end; item += count) {
        count = PT_MIN(run->end - item, run->room - item % run->room);
        send_bytes(news, offset_of(run, item), (size_t)count * run->item_bytes, 0);
    }
}

void pt_ring_news_send(struct pt_ring_news *news, uint64_t now_ns)
{
    const struct pt_live_ring *copy = &news->copy;
    const size_t windows_at = offsetof(struct pt_live_ring, windows);
    copy_words(news, 0, windows_at);
    const size_t windows_bytes = copy->window_count * sizeof *copy->windows;
    copy_words(news, windows_at, windows_bytes);
    struct run frames = {offsetof(struct pt_live_ring, frames), sizeof *copy->frames,
                         PT_RING_FRAMES, news->frames, copy->frame_count};
    struct run events = {offsetof(struct pt_live_ring, events), sizeof *copy->events,
                         PT_RING_EVENTS, news->events, copy->event_count};
    copy_run(news, &frames, &news->ring->frame_count);
    copy_run(news, &events, &news->ring->event_count);
    /* A frame goes again until it has its GPU time. */
    const uint64_t timed = copy->timed_count;
    news->frames = PT_MIN(timed, frames.end);
    news->events = events.end;
    send_run(news, &frames);
    send_run(news, &events);
    send_bytes(news, 0, windows_at + windows_bytes, now_ns);
}
