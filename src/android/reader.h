/* The state of the Perfetto reader, and the files that share it. Only the first failure is kept, in
 * `error`; after it, these calls do no harm. */
#ifndef PT_ANDROID_READER_H
#define PT_ANDROID_READER_H
#include "android/perfetto.h"
#include "base/map.h"
#include "src/android/perfetto.pb-c.h"

#define PT_READING_BATCH 2048
#define PT_CLOCK_MONOTONIC 3
#define PT_CLOCK_MONOTONIC_RAW 5
#define PT_CLOCK_BOOTTIME 6

/* The kinds of track, in the order that they are shown. */
enum pt_row_kind {
    PT_ROW_STAGE = 1,
    PT_ROW_CPU,
    PT_ROW_CPU_FREQUENCY,
    PT_ROW_GPU_FREQUENCY,
    PT_ROW_COUNTER,
};

struct pt_reading_level {
    uint64_t time_ns;
    double value;
};

/* What a queue, a stage or a counter is called. */
struct pt_reading_label {
    char *name, *description, *units;
    bool looks_ahead; /* a value holds from its time on */
};

struct pt_reading_track {
    uint32_t id;
    enum pt_row_kind kind;
    uint32_t unit;   /* the number of its CPU or GPU */
    uint32_t number; /* of its counter */
    /* A stage's queue and itself; a counter has the second. A name is NULL until it is known. */
    const struct pt_reading_label *queue, *label;
    PT_VEC(struct pt_reading_level) levels; /* that hold from their time on, until they are sent */
    /* Of a CPU: */
    uint64_t switches, since_ns;
    uint64_t breaks; /* the trace's, at its last switch */
    int32_t tid;     /* that runs since then; -1 if unknown */
    uint32_t name;   /* of that thread */
};

/* The packets of one writer. */
struct pt_reading_sequence {
    bool has_had_data;
    uint32_t clock;         /* of packets that name none; 0 for the default */
    struct pt_map labels;   /* by iid */
    struct pt_map counters; /* by the list's iid and the counter's id */
    struct pt_map gpus;     /* by the list's iid, a uint32_t */
};

struct pt_perfetto {
    struct pt_sink sink;
    /* Optional, and with the sink's context. `stage_ns` is 0 unless a render stage starts then. */
    void (*take_packet)(void *context, const Pb__Packet *packet, uint64_t stage_ns);
    bool monotonic;
    const char *timeline_package; /* NULL for all */
    struct pt_error error;
    bool failed;

    pt_bytes partial; /* the start of a packet */
    bool derailed;    /* something came that is no packet */
    uint64_t fed_bytes, unpacked_bytes, packets, items, notes, last_ns;
    uint64_t damaged, losses, unplaced; /* packets, and for the last also events */
    uint64_t breaks;                    /* at which any thread's turn may have ended unseen */
    bool clock_guessed;
    struct pt_map sequences, clocks;

    PT_VEC(struct pt_reading_track *) tracks;
    struct pt_map tracks_by_key;
    struct pt_map names;                  /* of events */
    struct pt_map processes, threads;     /* by id + 1: its command; the id of its process */
    struct pt_map labels;                 /* owns them all */
    struct pt_reading_timeline *timeline; /* NULL until its first packet */

    struct {
        size_t count;
        uint32_t tracks[PT_READING_BATCH], names[PT_READING_BATCH];
        uint64_t start_ns[PT_READING_BATCH], duration_ns[PT_READING_BATCH];
    } events;
    struct {
        size_t count;
        uint32_t tracks[PT_READING_BATCH];
        uint64_t time_ns[PT_READING_BATCH];
        double values[PT_READING_BATCH];
    } samples;
};

/* ---- reader_tracks.c ---- */

void pt_reading_fail(struct pt_perfetto *trace, const char *format, ...) PT_PRINTF(2);
/* Counts one more thing to remember. False past the limit, or if it was not `stored`. */
bool pt_reading_noted(struct pt_perfetto *trace, bool stored);
/* The map's value for that key, which is added as so many zeroes if it is new. NULL on failure. */
void *pt_reading_note(struct pt_perfetto *trace, struct pt_map *map, uint64_t key, size_t size);
/* A key from two values; never 0. */
uint64_t pt_reading_key(uint64_t first, uint64_t second);
uint64_t pt_reading_text_key(uint64_t seed, const char *text);

/* The track that equals `like` in kind, unit, number and labels. NULL on failure. */
struct pt_reading_track *pt_reading_track(struct pt_perfetto *trace,
                                          const struct pt_reading_track *like);
/* The same, but NULL if it is new. */
struct pt_reading_track *pt_reading_find(const struct pt_perfetto *trace,
                                         const struct pt_reading_track *like);
/* The id of an event's name; with a `tid` other than 0, of a thread's. */
uint32_t pt_reading_name(struct pt_perfetto *trace, int32_t tid, const char *text);
void pt_reading_event(struct pt_perfetto *trace, const struct pt_reading_track *track,
                      uint32_t name, uint64_t start_ns, uint64_t duration_ns);
/* A value that covers the time before it, or with `looks_ahead` the time after. */
void pt_reading_sample(struct pt_perfetto *trace, struct pt_reading_track *track,
                       struct pt_reading_level level, bool looks_ahead);
void pt_reading_send(struct pt_perfetto *trace, const struct pt_record *record);
/* For qsort: by their times. */
int pt_reading_compare_levels(const void *left, const void *right);
void pt_reading_send_rest(struct pt_perfetto *trace);

/* ---- reader_clocks.c ---- */

void pt_reading_add_snapshot(struct pt_perfetto *trace, const Pb__ClockSnapshot *snapshot,
                             uint32_t sequence);
/* Converts to the profile's clock. False, and counted, if no snapshot so far allows that. */
bool pt_reading_place(struct pt_perfetto *trace, uint32_t clock, uint32_t sequence,
                      uint64_t *time_ns);
void pt_reading_free_clocks(struct pt_perfetto *trace);

/* ---- reader_cpu.c ---- */

void pt_reading_add_ftrace(struct pt_perfetto *trace, const Pb__FtraceBundle *from);
void pt_reading_add_processes(struct pt_perfetto *trace, const Pb__ProcessTree *tree);

/* ---- reader_timeline.c ---- */

void pt_reading_add_timeline(struct pt_perfetto *trace, const struct pt_reading_sequence *sequence,
                             const Pb__Packet *packet);
/* Call each once after the last packet, in this order. The first counts the frames as items. */
void pt_reading_finish_timeline(struct pt_perfetto *trace);
void pt_reading_send_timeline(struct pt_perfetto *trace);
void pt_reading_free_timeline(struct pt_perfetto *trace);

/* ---- reader_gpu.c ---- */

void pt_reading_describe_counters(struct pt_perfetto *trace, const Pb__CounterList *list);
void pt_reading_add_gpu(struct pt_perfetto *trace, struct pt_reading_sequence *sequence,
                        const Pb__Packet *packet);
#endif
