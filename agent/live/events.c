#include "agent/live/events.h"

enum {
    MOST_EVENTS = 1024, /* in a record */
};

/* The name of an event's track comes by the FIFO, so an event waits for the next reading. */
void pt_live_events_read(struct pt_event_cursor *cursor, const struct pt_live_ring *ring, bool all,
                         const struct pt_live_reader_setup *setup)
{
    const uint64_t written = ring->event_count;
    const uint64_t end = all ? written : PT_MIN(cursor->seen, written);
    const uint64_t first = pt_ring_oldest_unread(cursor->read, end, PT_RING_EVENTS);
    uint32_t tracks[MOST_EVENTS], names[MOST_EVENTS];
    uint64_t start_ns[MOST_EVENTS], duration_ns[MOST_EVENTS];
    uint64_t lost = pt_excess(first, cursor->read);
    for (uint64_t at = first; at < end;) {
        size_t count = 0;
        for (; at < end && count < MOST_EVENTS; at++) {
            const struct pt_ring_event event = ring->events[at % PT_RING_EVENTS];
            atomic_thread_fence(memory_order_acquire);
            if (ring->event_count - at >= PT_RING_EVENTS) {
                lost++;
                continue;
            }
            tracks[count] = event.track;
            names[count] = event.name;
            start_ns[count] = event.start_ns;
            duration_ns[count++] = pt_excess(event.end_ns, event.start_ns);
        }
        setup->send(setup->context, PT_RECORD(EVENTS, .events = {PT_VEC_VIEW(tracks, count),
                                                                 PT_VEC_VIEW(names, count),
                                                                 PT_VEC_VIEW(start_ns, count),
                                                                 PT_VEC_VIEW(duration_ns, count)}));
    }
    if (lost)
        setup->send(setup->context,
                    PT_RECORD(DROPPED, .dropped = {(uint32_t)PT_MIN(lost, UINT32_MAX)}));
    cursor->read = end;
    cursor->seen = written;
}
