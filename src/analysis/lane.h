/* A row of events that do not overlap, which can be searched by time. */
#ifndef PT_ANALYSIS_LANE_H
#define PT_ANALYSIS_LANE_H
#include "analysis/summary.h"

struct pt_lane_entry {
    struct pt_span span;
    uint32_t index;  /* in its owner's list */
    uint32_t marked; /* how many so far, this one too, call for attention */
};

#define PT_NO_ENTRY SIZE_MAX

/* In order of time. */
typedef struct {
    struct pt_lane_entry *items;
    size_t count, capacity;
    /* In place of `items`, it can borrow a list of events in which none overlaps or is marked. */
    const struct pt_timed_event *events;
    uint64_t origin_ns;
} pt_lane;

static inline struct pt_span pt_event_span(const struct pt_timed_event *event, uint64_t origin_ns)
{
    const uint64_t start_ns = event->start_ns - origin_ns;
    return (struct pt_span){(double)start_ns, (double)(start_ns + event->duration_ns)};
}

static inline struct pt_lane_entry pt_lane_at(const pt_lane *lane, size_t place)
{
    return lane->events
               ? (struct pt_lane_entry){pt_event_span(&lane->events[place], lane->origin_ns),
                                        (uint32_t)place, 0}
               : lane->items[place];
}

/* False when out of memory. */
static inline bool pt_lane_add(pt_lane *lane, struct pt_span span, uint32_t index, bool marked)
{
    const uint32_t before = lane->count ? PT_LAST(lane)->marked : 0;
    return PT_APPEND(lane, (struct pt_lane_entry){span, index, before + marked});
}

/* Whether any entry from `first` to `last` is marked. */
static inline bool pt_lane_has_mark(const pt_lane *lane, size_t first, size_t last)
{
    return pt_lane_at(lane, last).marked > (first ? pt_lane_at(lane, first - 1).marked : 0);
}

/* The first entry, from `from` on, that ends at the time or later; or the count. */
static inline size_t pt_lane_seek(const pt_lane *lane, size_t from, double time_ns)
{
    for (size_t end = lane->count; from < end;) {
        const size_t middle = from + (end - from) / 2;
        if (pt_lane_at(lane, middle).span.end_ns < time_ns)
            from = middle + 1;
        else
            end = middle;
    }
    return from;
}
#endif
