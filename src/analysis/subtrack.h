/* A row of events that do not overlap, which can be searched by time. */
#ifndef PT_ANALYSIS_SUBTRACK_H
#define PT_ANALYSIS_SUBTRACK_H
#include "analysis/summary.h"

struct pt_subtrack_event {
    struct pt_span span;
    uint32_t index;  /* in its owner's list */
    uint32_t marked; /* how many so far, this one too, call for attention */
};

#define PT_NO_EVENT SIZE_MAX

/* In order of time. */
typedef struct {
    struct pt_subtrack_event *items;
    size_t count, capacity;
    /* In place of `items`, it can borrow a list of events in which none overlaps or is marked. */
    const struct pt_timed_event *events;
    uint64_t origin_ns;
} pt_subtrack;

static inline struct pt_span pt_event_span(const struct pt_timed_event *event, uint64_t origin_ns)
{
    const uint64_t start_ns = event->start_ns - origin_ns;
    return (struct pt_span){(double)start_ns, (double)(start_ns + event->duration_ns)};
}

static inline struct pt_subtrack_event pt_subtrack_at(const pt_subtrack *subtrack, size_t place)
{
    return subtrack->events ? (struct pt_subtrack_event){pt_event_span(&subtrack->events[place],
                                                                       subtrack->origin_ns),
                                                         (uint32_t)place, 0}
                            : subtrack->items[place];
}

/* False when out of memory. */
static inline bool pt_subtrack_add(pt_subtrack *subtrack, struct pt_span span, uint32_t index,
                                   bool marked)
{
    const uint32_t before = subtrack->count ? PT_LAST(subtrack)->marked : 0;
    return PT_APPEND(subtrack, (struct pt_subtrack_event){span, index, before + marked});
}

/* Whether any event from `first` to `last` is marked. */
static inline bool pt_subtrack_has_mark(const pt_subtrack *subtrack, size_t first, size_t last)
{
    return pt_subtrack_at(subtrack, last).marked >
           (first ? pt_subtrack_at(subtrack, first - 1).marked : 0);
}

/* The first event, from `from` on, that ends at the time or later; or the count. */
static inline size_t pt_subtrack_seek(const pt_subtrack *subtrack, size_t from, double time_ns)
{
    for (size_t end = subtrack->count; from < end;) {
        const size_t middle = from + (end - from) / 2;
        if (pt_subtrack_at(subtrack, middle).span.end_ns < time_ns)
            from = middle + 1;
        else
            end = middle;
    }
    return from;
}
#endif
