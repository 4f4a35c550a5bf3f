// clang-format off
/* The agent's methods. Each takes one map, and answers with records as notifications.
 *
 *   hello      pt_hello           -> pt_hello, after a machine record
 *   gpus       nil                -> nil, after a gpu record for each
 *   programs   nil                -> nil, after a programs record
 *   checks     nil                -> nil, after a check record for each; only for Android
 *   capture    pt_target          -> nil, after a capture record for each frame taken
 *   replay     pt_replay_request  -> nil, after the records of each job
 *   renderdoc  pt_replay_request  -> nil, after the data records of an .rdc file; takes no jobs
 *   inspect    pt_target          -> nil, after violation records
 *   record     pt_target          -> nil, after the records of wire/recording.h
 *   tracks     pt_target          -> nil, after a track record for each thing that `system` offers
 *   system     pt_target          -> nil, after the records of wire/recording.h
 *   fetch      pt_transfer        -> nil, after the capture's data records
 *   store      pt_transfer        -> nil, after a kept record; the host sends the data records
 *   captures   pt_cache_request   -> nil, after a kept record for each capture that is left
 *
 * The host's other notifications:
 *
 *   cancel     pt_cancel          the request then fails as cancelled
 *   trigger    nil                in a manual capture: capture the next frame; in a manual system
 *                                 profile: begin
 *   finish     nil                in a manual capture, an inspection or a recording: stop the app,
 *                                 and succeed
 *   alive      nil                answers a pulse record
 *
 * An error is a pt_refusal. */
// clang-format on
#ifndef PT_WIRE_PROTOCOL_H
#define PT_WIRE_PROTOCOL_H
#include "wire/records.h"
#include "wire/schema.h"

/* Adding a method, record or key does not change the version. */
#define PT_PROTOCOL_VERSION 1

/* Names the job file in the layer's environment. The file holds one job record. */
#define PT_JOB_VARIABLE "PASSTIME_JOB"
#define PT_JOB_PROPERTY "debug.passtime.job" /* the same on Android */
#define PT_LAYER_NAME "VK_LAYER_PASSTIME_profiler"

/* So many empty submits in a row mark the frame's start, and again its end, for the layer. */
#define PT_MARKER_SUBMITS 3

#define PT_HOTKEY "F12" /* the capture layer's, in a manual capture */

/* Progress of a system profile whose records come at its end. The first counts milliseconds. */
#define PT_PROGRESS_TRACING "tracing"
#define PT_PROGRESS_FETCHING "fetching"

#define PT_DATA_BYTES 65536 /* in one data record */

#define PT_MAX_FRAME 100000000U
#define PT_FRAME_NEVER (10 * PT_MAX_FRAME)
#define PT_DEFAULT_FRAME 60
#define PT_DEFAULT_WATCHDOG_S 30
#define PT_DEFAULT_INTERVAL_MS 100

static inline uint32_t pt_watchdog_s(uint32_t asked_s)
{
    return asked_s ? asked_s : PT_DEFAULT_WATCHDOG_S;
}

struct pt_hello {
    uint32_t protocol;
    char *version;
    /* From the host alone. They hold for all later requests; "" or 0 is the default. */
    char *who;            /* shown to others who wait for the GPU */
    char *gpu;            /* its number in the list, or a part of its name */
    pt_strings env;       /* NAME=VALUE, for every program that the agent runs */
    char *gfxreconstruct; /* the folder of gfxrecon-replay */
    char *renderdoc;      /* the path of librenderdoc.so */
    char *angle;          /* for a target that names none */
    uint64_t cache_limit_bytes;
    uint32_t patience_s; /* end after so long without a word from the host; 0 for never */
};

typedef PT_VEC(struct pt_job) pt_jobs;

struct pt_replay_request {
    char *capture;
    uint32_t frame, watchdog_s;
    struct pt_submits submits;
    pt_jobs jobs; /* one replay each */
};

struct pt_transfer {
    char *capture;  /* to fetch, its path; to store, its name */
    uint64_t bytes; /* to store */
};

enum pt_cache_action {
    PT_CACHE_LIST,
    PT_CACHE_PIN,
    PT_CACHE_UNPIN,
    PT_CACHE_CLEAR, /* without names: all that are neither pinned nor in use */
};

extern const char *const pt_cache_action_names[];

struct pt_cache_request {
    enum pt_cache_action action;
    pt_strings names; /* or paths */
};

struct pt_cancel {
    uint32_t id; /* of the request */
};

struct pt_refusal {
    char *message;
    bool cancelled;
};

struct pt_record_kind {
    const char *name;
    const struct pt_schema *schema;
};

extern const struct pt_record_kind pt_record_kinds[PT_RECORD_UNKNOWN];
extern const struct pt_schema pt_hello_schema, pt_target_schema, pt_replay_request_schema,
    pt_job_schema, pt_transfer_schema, pt_cache_request_schema, pt_cancel_schema, pt_refusal_schema,
    pt_activity_schema, pt_check_schema;
#endif
