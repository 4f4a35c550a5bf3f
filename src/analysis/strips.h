/* A recording's windows and tracks, indexed so that a figure of any stretch costs a search. It
 * assumes nothing of particular tracks. Times count from the recording's start. No I/O. */
#ifndef PT_ANALYSIS_STRIPS_H
#define PT_ANALYSIS_STRIPS_H
#include "analysis/frames.h"
#include "analysis/lane.h"

#define PT_MOST_LANES 64 /* an event that overlaps more others is counted, but is in no lane */

/* The totals over a strip's first so many events or samples. */
struct pt_strip_sums {
    double total;    /* the time in which any event ran; or a counter's integral, or its sum */
    double known_ns; /* the time that has values; for events, the latest end */
};

struct pt_strip {
    struct pt_track_info info;           /* borrowed; made up for a window */
    const struct pt_window_bars *window; /* or NULL */
    uint64_t origin_ns;                  /* the recording's start, which these two lists include */
    /* By their start, and borrowed. A window has its own: one for each bar, in the same order. */
    PT_VEC(struct pt_timed_event) events;
    PT_VEC(struct pt_timed_value) values; /* by their time, and borrowed */
    PT_VEC(pt_lane) lanes;
    PT_VEC(struct pt_strip_sums) sums; /* at even steps through the list */
    /* Of a counter's values, where NaN is none: */
    size_t samples;
    double first, least, most, added;
};

struct pt_strip_set {
    struct pt_strip *items; /* frames first, then group by group, and absent tracks last */
    size_t count, capacity;
    const struct pt_recording *recording;
    double end_ns;
};

/* Sorts the tracks' lists. The recording must then stay as it is. Free the set after a failure too,
 * which is a lack of memory. */
bool pt_strip_build(struct pt_strip_set *set, const struct pt_recording *recording);
void pt_strip_free(struct pt_strip_set *set);

struct pt_strip_figures {
    size_t events;  /* that start in the stretch */
    double busy_ns; /* in which any event runs */
    /* A counter's sum, with a sample that lies partly inside counted in part; or its average over
     * the time that has values. NaN if there is none. */
    double value;
    double known_ns;
};

struct pt_strip_figures pt_strip_figures(const struct pt_strip *strip, struct pt_span stretch);
/* Of a window's frames that start in the stretch. This takes time in proportion to them. */
struct pt_frame_figures pt_strip_frames(const struct pt_strip_set *set,
                                        const struct pt_strip *strip, struct pt_span stretch);

static inline struct pt_span pt_strip_span(const struct pt_strip *strip, size_t event)
{
    return pt_event_span(&strip->events.items[event], strip->origin_ns);
}

static inline double pt_strip_sample_time(const struct pt_strip *strip, size_t sample)
{
    return (double)(strip->values.items[sample].time_ns - strip->origin_ns);
}

static inline struct pt_span pt_strip_whole(const struct pt_strip_set *set)
{
    return (struct pt_span){0, set->end_ns + 1};
}
#endif
