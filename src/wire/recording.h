/* The records of live and system profiles. They come many to the second, so each holds lists side
 * by side. Times are the device's CLOCK_MONOTONIC. Ids are never 0; those who write them make them
 * with pt_id_of, so that several writers need not agree first. Included by records.h. */
#ifndef PT_WIRE_RECORDING_H
#define PT_WIRE_RECORDING_H
#include "base/vec.h"

#define PT_MAX_WINDOWS 256

typedef PT_VEC(uint32_t) pt_u32s;
typedef PT_VEC(uint64_t) pt_u64s;
typedef PT_VEC(double) pt_doubles;

enum pt_profile_kind {
    PT_KIND_FRAME,
    PT_KIND_LIVE,
    PT_KIND_SYSTEM,
};

/* Comes before the first use of its id. */
struct pt_name {
    uint32_t id;
    char *text;
};

enum pt_bar_source {
    PT_FROM_LAYER,      /* a bar runs from one present to the next */
    PT_FROM_FRAMESTATS, /* Android: from a frame's vsync to its end, so bars overlap or lie apart */
    PT_FROM_TABLE,      /* the same without instants: `end_ns` only adds up the bars */
    PT_FROM_SURFACE,    /* Android: from one buffer's coming on the screen to the next one's */
    PT_FROM_TIMELINE,   /* a trace's frame timeline: from an app's start on a frame to its end */
    PT_FROM_COMPOSITOR, /* the same for SurfaceFlinger's own frames */
};

extern const char *const pt_bar_source_names[];

/* How a frame fared against the deadline that Android gave it. */
enum pt_timeliness {
    PT_NO_DEADLINE,
    PT_IN_TIME,
    PT_LATE,
};

/* Something that an app draws to. A later record with its id replaces it. */
struct pt_window {
    uint32_t id;
    char *name;
    pt_strings parts;   /* ids of the segments of its bars, from the bottom */
    bool vsync;         /* its presents wait for the display */
    uint64_t period_ns; /* of the display; 0 if unknown */
    enum pt_bar_source source;
    bool hidden;     /* it is not on the screen now */
    uint32_t number; /* as in the target; 0 if unknown */
    uint32_t pid;    /* of its process, as in a stall; 0 if unknown */
};

#define PT_WHOLE_CORE 100

/* Frames of a window that follow each other. A jump in the numbers means that some were lost. */
struct pt_bars {
    uint32_t window, first; /* counted from 1 */
    pt_u64s end_ns;
    pt_u64s parts_ns; /* each frame's parts in turn; they add up to its time */
    /* Each of these is empty, or has one for each frame: */
    pt_u64s gpu_ns;      /* PT_NO_STAMP where it could not be measured */
    pt_u32s top_pass;    /* the name of the costliest; or 0 */
    pt_u64s top_pass_ns; /* its time */
    pt_u64s span_ns;     /* Android: from its vsync to its end, with the wait that no part has */
    pt_u32s flags;       /* Android's own: gfxinfo's flags, or a frame timeline's types of jank */
    pt_u64s deadline_ns; /* Android: from its start to its deadline; 0 if unknown */
    pt_u32s timeliness;  /* an enum pt_timeliness */
    pt_u32s cpu_use;     /* that the process had or waited for, up to PT_WHOLE_CORE; 0 if unknown */

    bool tentative;  /* the window's next record replaces them all, even if it has no frames */
    bool unfinished; /* the last has not ended, and its time is how long it has lasted */
};

/* Where a thread's stack was, while it ran or while it slept. */
struct pt_thread_place {
    /* The deepest function outside the system's libraries and the driver that most samples share,
     * then its callers. Empty if there is none. One without a symbol is "FILE+0xOFFSET". */
    pt_strings functions;
    bool is_named; /* the first of them has a symbol */
    char *file;    /* the program or library that has it, without its folder; or "" */
    char *inside;  /* the system's or the driver's file that most of those samples were in; or "" */
    uint32_t samples;
    double share; /* of those, by their time, that had that function */
};

/* What the kernel says of a thread that submits or presents, during a stall. */
struct pt_stalled_thread {
    uint32_t tid;
    char *name;
    bool presents;
    /* These add up to the stall. `queued_ns` is the wait for a core. */
    uint64_t running_ns, queued_ns, asleep_ns;
    uint64_t usual_running_ns, usual_queued_ns; /* in an ordinary frame; 0 before there is one */
    /* Each may include up to 50 ms before the stall: */
    uint64_t minor_faults, major_faults;
    uint64_t read_bytes, disk_bytes; /* from any file or pipe; of those, from storage */
    struct pt_thread_place running, asleep;
};

/* A stretch in which a process presented nothing, for far longer than its frames usually take. It
 * lies within a frame of each of its windows. A later one with its pid and start replaces it. */
struct pt_stall {
    uint32_t pid;
    uint64_t start_ns, end_ns;
    uint64_t usual_ns; /* the median of the frames before it; 0 if there were too few */
    bool unfinished;
    PT_VEC(struct pt_stalled_thread) threads;
    char *no_times_because;  /* then the threads have only their names and places; or "" */
    char *no_stacks_because; /* or "" */
};

enum pt_object_kind {
    PT_OBJECT_PIPELINE,
    PT_OBJECT_SHADER,
    PT_OBJECT_IMAGE,
    PT_OBJECT_BUFFER,
    PT_OBJECT_MEMORY,
    PT_OBJECT_SWAPCHAIN,
    PT_OBJECT_KINDS,
};

/* The objects of one kind whose creation ended in a frame. */
struct pt_creations {
    enum pt_object_kind kind;
    bool background; /* on threads that were making no frame */
    uint32_t count;
    uint64_t bytes;
    uint64_t time_ns, end_ns; /* in which any was being created; when the last one was done */
    pt_strings names;         /* of the few that took longest, if they have any */
};

struct pt_slow_pass {
    uint32_t name;
    uint64_t time_ns, usual_ns;
};

/* What the layer saw of a frame whose time, GPU time or uploads stood out. What is usual is the
 * median of the frames just before it, or 0 if there were too few. */
struct pt_slow_frame {
    uint32_t pid;     /* in the process's own namespace */
    uint64_t end_ns;  /* exactly its bar's */
    uint64_t time_ns; /* its own or the GPU's, whichever is longer */
    uint64_t
        recent_ns; /* the median of the frames just before, of which all `usual` ones are; or 0 */
    uint64_t uploaded_bytes, usual_uploaded_bytes;
    uint64_t cpu_ns, usual_cpu_ns; /* of the whole process, with a CPU driver; else 0 */
    PT_VEC(struct pt_creations) creations;
    PT_VEC(struct pt_slow_pass) passes; /* the costliest */
};

/* The GPU time of the passes of each name, since the last such record. */
struct pt_pass_costs {
    uint32_t frames; /* presented meanwhile, by the window that presented most */
    pt_u32s names;
    pt_u64s total_ns;
};

enum pt_track_content {
    PT_HOLDS_EVENTS,
    PT_HOLDS_COUNTER,
};

/* A row of a system profile. Comes before the first use of its id; a later one replaces it. */
struct pt_track_info {
    uint32_t id;
    enum pt_track_content kind;
    char *key; /* a counter's id in options and reports, such as "gpu.busy"; may be "" for events */
    char *group, *name;
    char *units, *description;
    bool sum; /* a value is an amount since the one before; else a level, to average over time */
    char *absent_because;
    bool is_default; /* in a device's list of what it can record */
    uint32_t rank;   /* lower ones are shown first; equal ones in the order of their coming */
};

struct pt_events {
    pt_u32s tracks, names;
    pt_u64s start_ns, duration_ns;
};

/* Each value covers the time from its track's sample before. NaN says that nothing is known of
 * that time. */
struct pt_samples {
    pt_u32s tracks;
    pt_u64s time_ns;
    pt_doubles values;
};

/* A warning about the recording, or its source. A later one with its id replaces it. */
struct pt_remark {
    uint32_t id;
    char *text;
};

/* Remarks that keep a budget from passing: the run ended before it should have; a process could not
 * be followed. */
#define PT_EARLY_END_REMARK pt_id_of(0, "early end")
#define PT_UNFOLLOWED_REMARK pt_id_of(0, "unfollowed")
/* Captures were asked for, and the app runs without the layer that makes them. */
#define PT_NO_CAPTURES_REMARK pt_id_of(0, "no captures")

/* What the source itself counted, such as an Android process's janky frames. A later one with its
 * id replaces it. */
struct pt_totals {
    uint32_t id;
    char *name;
    pt_strings keys;
    pt_u64s counts;
};

/* So many more records were dropped, because their reader had stalled. */
struct pt_dropped {
    uint32_t records;
};

/* FNV-1a of the text, going on from `seed`, which is 0 or another id. */
static inline uint32_t pt_id_of(uint32_t seed, const char *text)
{
    uint32_t id = seed ^ 2166136261U;
    for (; *text; text++)
        id = (id ^ (uint8_t)*text) * 16777619U;
    return id ? id : 1;
}
#endif
