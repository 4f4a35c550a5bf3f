/* Turns the events in a followed process's shared memory into records. Never blocks. */
#ifndef PT_LIVE_EVENTS_H
#define PT_LIVE_EVENTS_H
#include "agent/live/reader.h"
#include "agent/live/rings.h"

/* Counts of events. All zeroes at first. */
struct pt_event_cursor {
    uint64_t read, seen;
};

/* Sends those that the last call saw; with `all`, the newer ones too. */
void pt_live_events_read(struct pt_event_cursor *cursor, const struct pt_live_ring *ring, bool all,
                         const struct pt_live_reader_setup *setup);
#endif
