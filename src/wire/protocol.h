// clang-format off
/* The agent's methods. Each takes one map, and answers with records as notifications.
 *
 *   hello      pt_hello           -> pt_hello, after a machine record
 *   gpus       nil                -> nil, after a gpu record for each
 *   programs   nil                -> nil, after a programs record
 *   checks     nil                -> nil, after a check record for each; only for Android
 *   hold       pt_hold_request    -> nil, after a held record; the frame then stays held
 *   run        pt_job_list        -> nil, after a replay's records for each job
 *   release    pt_release         -> nil, after a capture record, or a notice of why there is none
 *   renderdoc  pt_target          -> nil, after the data records of an .rdc file of its capture
 *   inspect    pt_target          -> nil, after violation records
 *   record     pt_target          -> nil, after the records of wire/recording.h
 *   tracks     pt_target          -> nil, after a track record for each track that `system` has
 *   system     pt_target          -> nil, after the records of wire/recording.h
 *   fetch      pt_transfer        -> nil, after the capture's data records
 *   store      pt_transfer        -> nil, after a kept record; the host sends the data records
 *   captures   pt_cache_request   -> nil, after a kept record for each capture that is left
 *
 * The host's other notifications:
 *
 *   cancel     pt_cancel          the request then fails as cancelled
 *   trigger    nil                in a manual hold: take the next frame; in a manual system
 *                                 profile: begin
 *   finish     nil                in a manual hold, an inspection or a recording: stop the app, and
 *                                 succeed
 *   alive      nil                answers a heartbeat, whose record is named `pulse`
 *   input      pt_input_piece     answers an input record
 *
 * An error is a pt_refusal.
 *
 * Holding. An agent holds one frame at a time. `hold` starts the target's app, or the replayer on
 * its capture, which is first taken into the cache and named in a capture record. It ends whatever
 * else was held or running, except an app that was released to run on: that one it follows further.
 * A manual hold succeeds with no held record if it is finished or the app ends well, and sends a
 * notice for a trigger that gave no frame. With `live` it sends the records of wire/recording.h
 * meanwhile. A device that cannot loop in the app captures the frame, and holds the capture.
 *
 * `release` sends its capture record or notice only where a capture of the app was being made. If
 * the agent has let go by itself, it sends them all the same.
 *
 * The layer. It reads a setup record from a file, and writes heartbeat, notice and live records to
 * `records`; in a replay or a followed app also a gpu record for each device. At the frame's end it
 * connects to `socket` and sends a held record. It answers each jobs record with the records from
 * job to replay_end for each job, and then one done record. A failure notice, or anything that
 * arrives meanwhile, cuts the list short. Shutting the socket down for writing lets go: the layer
 * puts the app's contents back, and closes its end. */
// clang-format on
#ifndef PT_WIRE_PROTOCOL_H
#define PT_WIRE_PROTOCOL_H
#include "wire/records.h"
#include "wire/schema.h"

/* Adding a method, record or key does not change the version. */
#define PT_PROTOCOL_VERSION 2

/* Names a file with one setup record, in the layer's environment. */
#define PT_SETUP_VARIABLE "PASSTIME_SETUP"
#define PT_SETUP_PROPERTY "debug.passtime.setup" /* the same on Android */
/* Names the layer to the sample for Android, which no loader would put it into. */
#define PT_OWN_LAYER_VARIABLE "PASSTIME_LAYER"
/* Set for an app, it keeps the layer from adding transfer usage to images. */
#define PT_PLAIN_USAGE_VARIABLE "PASSTIME_PLAIN_USAGE"
#define PT_LAYER_NAME "VK_LAYER_PASSTIME_profiler"
/* A second layer in the same library. It goes above the capture layer, and ours below. */
#define PT_TOP_LAYER_NAME "VK_LAYER_PASSTIME_above_capture"
#define PT_TOP_LAYER_ENTRY "pt_negotiate_above_capture"

/* So many empty submits in a row mark the frame's start, and again its end, for the layer. */
#define PT_MARKER_SUBMITS 3

#define PT_HOTKEY "F12" /* to set for the capture layer, whose poll of it our layer answers */

/* Progress of a system profile whose records come at its end. The first counts milliseconds. */
#define PT_PROGRESS_TRACING "tracing"
#define PT_PROGRESS_FETCHING "fetching"

/* A message quotes a program's output after this, with the second before each line. */
#define PT_QUOTE_HEAD "\nIts last output:"
#define PT_QUOTE_LINE "\n  "

/* How the announcement starts that captures were removed for lack of room. */
#define PT_NEWS_EVICTED "the cache evicted"

#define PT_DATA_BYTES 65536 /* in one data record */

#define PT_MAX_TEXEL_BYTES (1 << 30)  /* of one stage_image */
#define PT_THUMBNAIL_SIDE 128         /* at most */
#define PT_THUMBNAIL_PIXELS 560000    /* of all: with their records, they take less than 2 MB */
#define PT_LEAST_THUMBNAIL_PIXELS 768 /* where a frame has many images, the later ones get none */
#define PT_MAX_WATCHDOG_S 86400
#define PT_MAX_FRAME 100000000U
#define PT_FRAME_NEVER (10 * PT_MAX_FRAME)
#define PT_DEFAULT_FRAME 60
#define PT_DEFAULT_WATCHDOG_S 30
#define PT_DEFAULT_STOP_S 10
#define PT_DEFAULT_INTERVAL_MS 100

static inline uint32_t pt_watchdog_s(uint32_t asked_s)
{
    return asked_s ? asked_s : PT_DEFAULT_WATCHDOG_S;
}

/* Two agents of one host can have one place in the queue for the GPU. */
enum pt_queue_role {
    PT_QUEUE_ALONE,   /* it gives up its turn soon after each request */
    PT_QUEUE_LEADS,   /* it keeps its turn between requests, for the other */
    PT_QUEUE_FOLLOWS, /* it never waits */
};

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
    uint32_t stop_s;     /* an app's time to end after SIGTERM */
    bool gives_input;    /* the host answers input records; else apps read /dev/null */
    enum pt_queue_role queue_role;
};

struct pt_hold_request {
    struct pt_target target; /* with a capture, its `env` and `frame` or `submits` still count */
    pt_jobs early_jobs;      /* as in the setup; a later job takes its loops from these */
    bool keeps_capture;      /* of an app's frame, where the device has GFXReconstruct */
    uint32_t idle_s;         /* let go and stop after so long without a request; 0 for never */
};

struct pt_release {
    bool runs_on; /* a manual or live app goes on, for the next `hold`. Else it is stopped */
};

struct pt_transfer {
    char *capture;               /* to fetch, its path; to store, its name */
    uint64_t bytes;              /* to store */
    struct pt_contents expected; /* to fetch: any other file is refused */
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
    bool unnoted;     /* no profile has those names, so nobody will ask why they are gone */
};

struct pt_cancel {
    uint32_t id; /* of the request */
};

struct pt_refusal {
    char *message;
    bool cancelled;
    bool not_held; /* for `run`: the frame was let go, or its process has ended */
};

struct pt_record_kind {
    const char *name;
    const struct pt_schema *schema;
};

extern const struct pt_record_kind pt_record_kinds[PT_RECORD_UNKNOWN];
extern const struct pt_schema pt_hello_schema, pt_target_schema, pt_hold_request_schema,
    pt_release_schema, pt_job_schema, pt_job_list_schema, pt_transfer_schema,
    pt_cache_request_schema, pt_cancel_schema, pt_refusal_schema, pt_activity_schema,
    pt_check_schema;
#endif
