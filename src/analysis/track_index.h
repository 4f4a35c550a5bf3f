/* A trace's windows and tracks, indexed so that a figure of any stretch costs a search. It
 * assumes nothing of particular tracks. Times count from the trace's start. No I/O. */
#ifndef PT_ANALYSIS_TRACK_INDEX_H
#define PT_ANALYSIS_TRACK_INDEX_H
#include "analysis/frames.h"
#include "analysis/subtrack.h"

/* An event that overlaps more others is counted, but is in no subtrack. */
#define PT_MAX_SUBTRACKS 64

/* The totals over a track's first so many events or samples. */
struct pt_track_sums {
    double total;    /* the time in which any event ran; or a counter's integral, or its sum */
    double known_ns; /* the time that has values; for events, the latest end */
};

struct pt_indexed_track {
    struct pt_track_info info;           /* borrowed; made up for a window */
    const struct pt_window_bars *window; /* or NULL */
    uint64_t origin_ns;                  /* the trace's start, which these two lists include */
    /* By their start, and borrowed. A window has its own: one for each bar, in the same order. */
    PT_VEC(struct pt_timed_event) events;
    PT_VEC(struct pt_timed_value) values; /* by their time, and borrowed */
    PT_VEC(pt_subtrack) subtracks;
    PT_VEC(struct pt_track_sums) sums; /* at even steps through the list */
    /* Of a counter's values, where NaN is none: */
    size_t samples;
    double first, least, most, added;
};

struct pt_track_index {
    struct pt_indexed_track *items; /* frames first, then group by group, and absent tracks last */
    size_t count, capacity;
    const struct pt_trace *trace;
    double end_ns;
};

/* Sorts the tracks' lists. The trace must then stay as it is. Free the index after a failure too,
 * which is a lack of memory. */
bool pt_track_index_build(struct pt_track_index *tracks, const struct pt_trace *trace);
void pt_track_index_free(struct pt_track_index *tracks);

struct pt_track_figures {
    size_t events;  /* that start in the stretch */
    double busy_ns; /* in which any event runs */
    /* A counter's sum, with a sample that lies partly inside counted in part; or its average over
     * the time that has values. NaN if there is none. */
    double value;
    double known_ns;
};

struct pt_track_figures pt_track_figures(const struct pt_indexed_track *track,
                                         struct pt_span stretch);
/* Of a window's frames that start in the stretch. This takes time in proportion to them. */
struct pt_frame_figures pt_track_frames(const struct pt_indexed_track *track,
                                        struct pt_span stretch);

static inline struct pt_span pt_track_event_span(const struct pt_indexed_track *track, size_t event)
{
    return pt_event_span(&track->events.items[event], track->origin_ns);
}

static inline double pt_track_sample_time(const struct pt_indexed_track *track, size_t sample)
{
    return (double)(track->values.items[sample].time_ns - track->origin_ns);
}

static inline struct pt_span pt_track_index_whole(const struct pt_track_index *tracks)
{
    return (struct pt_span){0, tracks->end_ns + 1};
}
#endif
