/* What a live or a system profile holds: windows with their frames, and tracks of events and
 * samples. Built from the records of wire/recording.h; no I/O. Its text is clean. */
#ifndef PT_MODEL_TRACE_H
#define PT_MODEL_TRACE_H
#include "base/error.h"
#include "base/map.h"
#include "model/evidence.h"

#define PT_MAX_PARTS 8
#define PT_MAX_TRACKS 16384
#define PT_MAX_NAMES 1000000
#define PT_MAX_REMARKS 256 /* and as many totals; more are skipped */
#define PT_DEFAULT_BUDGET_NS 16700000

/* One frame of one window. A time that is absent is NaN. */
struct pt_bar {
    uint64_t end_ns;
    uint32_t number;
    uint32_t top_pass; /* a name's id, or 0 */
    float parts_ns[PT_MAX_PARTS], gpu_ns, top_pass_ns;
    double time_ns;     /* the sum of its parts */
    float deadline_ns;  /* from its start; 0 if it has none */
    uint16_t jank;      /* a frame timeline's reasons, as bits */
    uint8_t timeliness; /* an enum pt_timeliness */
    uint8_t cpu_use;    /* as in a bars record */
    bool over;          /* its window's budget; by default, its deadline if it has one */
};

/* What only Android tells of a frame. Its parts are exact, where a bar's are rounded. */
struct pt_bar_detail {
    uint64_t parts_ns[PT_MAX_PARTS], span_ns, deadline_ns;
    uint32_t flags;
};

/* Frame times from 1 ns up, in steps of 1/1024 of an octave or less. */
#define PT_TIME_BUCKETS ((size_t)32 * 1024)

/* Of every frame that came, also those that are no longer held. */
struct pt_bar_totals {
    uint64_t frames, lost, over_budget;
    double time_ns, parts_ns[PT_MAX_PARTS];
    uint64_t gpu_frames; /* those with a GPU time */
    double gpu_ns;
    uint64_t deadline_frames, late; /* those that had a deadline; those that missed it */
    double late_ns, late_gpu_ns;    /* of the late ones that have a GPU time */
    uint64_t steps;                 /* from a frame to the next, with none lost between */
    double steps_ns;
    double watched_ns, cpu_ns; /* the time of those with a `cpu_use`; that share of it */
    uint32_t *histogram;       /* of PT_TIME_BUCKETS */
};

#define PT_WORST_FRAMES 5
#define PT_FRAMES_IN_FLIGHT 3 /* a frame may wait for the GPU's work of so many before it */

/* A frame comes last, after those before it. One that is absent has the number 0. */
struct pt_kept_bar {
    struct pt_bar run[PT_FRAMES_IN_FLIGHT + 1];
};

struct pt_window_bars {
    struct pt_window window;
    PT_VEC(struct pt_bar) bars;           /* by rising number */
    PT_VEC(struct pt_bar_detail) details; /* one for each bar, unless they are from our layer */
    struct pt_bar_totals totals;
    struct pt_kept_bar forgotten[PT_WORST_FRAMES]; /* the longest that `bars` no longer holds */
    uint32_t unfinished;          /* the number of the latest frame that did not end; or 0 */
    size_t tentative;             /* bars at the end, which the next ones replace */
    struct pt_bar_totals settled; /* without those, while there are any */
};

struct pt_pass_total {
    uint32_t name;
    double total_ns;
};

/* Packed, since a trace can have one in every eight bytes. */
struct __attribute__((packed, aligned(4))) pt_timed_event {
    uint64_t start_ns, duration_ns;
    uint32_t name;
};

struct pt_timed_value {
    uint64_t time_ns;
    double value;
};

/* The lists are in the order of their coming, which need not be that of time, until
 * pt_track_index_build sorts them. */
struct pt_track_data {
    struct pt_track_info track;
    PT_VEC(struct pt_timed_event) events;
    PT_VEC(struct pt_timed_value) values;
};

/* All zeroes is empty. Pointers into its lists do not survive pt_trace_add, but its windows,
 * tracks and pass totals themselves never move. */
struct pt_trace {
    /* Set by its owner: */
    uint32_t main_window; /* the number of the one that the user named; or 0 */
    uint64_t budget_ns;   /* if 0, the first window sets it: on Android, to the display's period */
    bool classic;         /* show Android's eight stages as its four classic ones */
    size_t most_bars;     /* past twice as many, a window forgets all but that many; 0 keeps all */

    bool default_budget; /* the owner set none */
    PT_VEC(struct pt_window_bars *) windows;
    PT_VEC(struct pt_track_data *) tracks;
    PT_VEC(struct pt_pass_total *) passes;
    PT_VEC(struct pt_remark) remarks;
    PT_VEC(struct pt_totals) totals;
    pt_clues stalls, slow_frames; /* bounded if the bars are */
    uint64_t pass_frames;         /* over which the passes' totals were taken */
    uint64_t dropped;             /* records */
    uint64_t first_ns, last_ns;   /* of all that it has had; both 0 if nothing */
    struct pt_map names, windows_by_id, tracks_by_id, passes_by_name;
};

/* May move out of the record what it keeps. What names no known window or track is skipped, since
 * the record that introduced it may have been dropped. */
bool pt_trace_add(struct pt_trace *trace, struct pt_record *record, struct pt_error *err);
void pt_trace_free(struct pt_trace *trace);

/* Counts the frames over it again, so it must hold all of them, and get no more. */
void pt_trace_set_budget(struct pt_trace *trace, uint64_t budget_ns);

/* The budget of the window's frames, but for those that are judged by their deadline. */
uint64_t pt_window_budget_ns(const struct pt_trace *trace, const struct pt_window *window);

static inline bool pt_window_goes_by_deadlines(const struct pt_trace *trace,
                                               const struct pt_window_bars *window)
{
    return trace->default_budget && window && window->totals.deadline_frames;
}

static inline bool pt_bar_goes_by_deadline(const struct pt_trace *trace, const struct pt_bar *bar)
{
    return trace->default_budget && bar->timeliness != PT_NO_DEADLINE;
}

/* Leaves `lost` and the histogram alone. After the first, a bar must follow another in its list. */
void pt_bar_totals_add(struct pt_bar_totals *totals, const struct pt_bar *bar);

/* Whether Android reports its frames, and not our layer. */
static inline bool pt_window_is_android(const struct pt_window *window)
{
    return window->source != PT_FROM_LAYER;
}

/* Whether each bar begins where the one before ends. Other bars overlap or lie apart. */
static inline bool pt_window_is_gapless(const struct pt_window *window)
{
    return window->source == PT_FROM_LAYER || window->source == PT_FROM_SURFACE;
}

static inline bool pt_window_is_traced(const struct pt_window *window)
{
    return window->source == PT_FROM_TIMELINE || window->source == PT_FROM_COMPOSITOR;
}

/* Whether its source times the GPU's work. */
static inline bool pt_window_has_gpu(const struct pt_window_bars *window)
{
    return window->window.source == PT_FROM_LAYER || window->totals.gpu_frames;
}

/* One of its `bars`, with those before it. */
struct pt_kept_bar pt_window_keep(const struct pt_window_bars *window, size_t index);

/* Its last frame, if that has not ended; else NULL. */
const struct pt_bar *pt_window_unfinished(const struct pt_window_bars *window);

/* NULL if it has none with that id. */
const char *pt_trace_remark(const struct pt_trace *trace, uint32_t id);

/* False if the instants of some of its frames are not known. */
bool pt_trace_is_timed(const struct pt_trace *trace);

/* The track with an event for each trigger, from then until its answer; or NULL. */
const struct pt_track_data *pt_trace_captures(const struct pt_trace *trace);
/* Whether a capture may have slowed that frame. */
bool pt_trace_was_capturing(const struct pt_trace *trace, const struct pt_bar *bar);

/* "" for an id that it does not know. */
const char *pt_trace_name(const struct pt_trace *trace, uint32_t id);
/* The middle of a bucket of the histogram. */
double pt_bucket_time_ns(size_t bucket);
#endif
