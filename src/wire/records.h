/* The records that a profile is made of. The layer, the agent and the host each write some; they
 * travel as MessagePack-RPC notifications and are saved as they came. docs/formats.md describes
 * them. Plain data: once unpacked, no string is NULL, and "" means absent. */
#ifndef PT_WIRE_RECORDS_H
#define PT_WIRE_RECORDS_H
#include "wire/contention.h"
#include "wire/recording.h"

/* ---- From the host ---- */

enum pt_gl {
    PT_GL_NONE,
    PT_GL_ZINK,
    PT_GL_ANGLE,
};

/* The calls to vkQueueSubmit that stand in for a frame, counted from 1. All zeroes for none. */
struct pt_submits {
    uint32_t first, last;
};

/* What tells one file from another. */
struct pt_contents {
    char *hash;     /* "" if it is not known, as in a profile of passtime 0.1.0 */
    uint64_t bytes; /* or 0 */
};

/* What to profile: exactly one of `argv` without `sample`, `sample`, or `capture`. */
struct pt_target {
    pt_strings argv; /* the app and its arguments; for the sample, only the arguments */
    bool sample;
    char *capture;   /* a GFXR file on the device */
    char *cwd;       /* where the app starts; "" for the agent's folder */
    pt_strings env;  /* NAME=VALUE, added to the app's environment */
    char *process;   /* the name of the process to capture, under a launcher; "" for any */
    uint32_t frame;  /* counted from 1; 0 for the default */
    uint32_t window; /* whose frames count, from 1 in the order of opening; 0 for the largest */
    /* At most one of these three, in place of `frame`: */
    bool manual;    /* a frame for each trigger notification */
    double after_s; /* the first frame after the app has run so long */
    struct pt_submits submits;
    /* For live and system profiles: */
    bool live;            /* follow every frame; with `manual`, also in a capture */
    bool trace;           /* and each pass, submit, wait and present */
    double duration_s;    /* stop the app after so long; 0 for never */
    pt_strings tracks;    /* patterns for the keys of a system profile's tracks */
    uint32_t interval_ms; /* between its samples; 0 for the default */
    enum pt_gl gl;
    char *angle;        /* the folder of an ANGLE build on the device */
    bool thumbnails;    /* in a manual hold: send preview records */
    bool no_stacks;     /* never stop the app's threads to read their stacks */
    bool for_renderdoc; /* hide from the app the extensions that RenderDoc lacks */
    uint32_t watchdog_s;
    struct pt_contents expected; /* of `capture`: any other file is refused */
};

static inline bool pt_target_has_app(const struct pt_target *target)
{
    return target->sample || target->argv.count;
}

/* The first record of a profile. */
struct pt_settings {
    char *version; /* of the passtime that made it */
    uint64_t created_unix_s;
    uint64_t id; /* random; 0 in a profile of passtime 0.1.0 */
    struct pt_target target;
    uint32_t loops;    /* samples to take; 0 for the default */
    uint32_t launches; /* among which they are shared; 0 for one */
    double precision;  /* the margin wanted for Total, as a fraction of it; 0 for none */
    bool isolate;
    char *device;        /* as -d takes it; "" is local */
    char *gpu;           /* as --gpu takes it; "" leaves the choice to the app */
    pt_strings counters; /* patterns for the ids of the counters wanted; none for all */
    bool no_validate, no_capture;
    enum pt_profile_kind kind;
    uint64_t budget_ns; /* for a frame of a live or system profile; 0 for the default */
    char *tag;          /* the user's name for the build; or "" */
};

enum pt_task_id {
    PT_TASK_CAPTURE,
    PT_TASK_SCREENSHOT,
    PT_TASK_TIMING,
    PT_TASK_COUNTERS,
    PT_TASK_COUNT, /* of the tasks that make a profile */
    /* These run on request. Their states, logs and replays are never saved. */
    PT_TASK_EXPORT = PT_TASK_COUNT,
    PT_TASK_EXPLAIN,
    PT_TASK_SHADERS,
    PT_TASK_DRAWS,
    PT_TASK_PICTURE,
    PT_TASK_INSPECT,
    PT_TASK_TRIAL,
    PT_TASK_HARDWARE,
    PT_TASK_SLOTS,
};

enum pt_task_state {
    PT_TASK_QUEUED,
    PT_TASK_RUNNING, /* also discards what an earlier run of the task gave */
    PT_TASK_DONE,
    PT_TASK_FAILED,
    PT_TASK_CANCELLED,
};

struct pt_task_status {
    enum pt_task_id task;
    enum pt_task_state state;
    char *message; /* why it failed; may have several lines */
    uint64_t elapsed_ns;
};

enum pt_counter_type {
    PT_COUNTER_SUM,
    PT_COUNTER_AVG,
};

/* What a value means, of a counter that a phone's driver samples by the clock. */
enum pt_sampled_kind {
    PT_NOT_SAMPLED,
    PT_SAMPLED_COUNT, /* an amount since the last sample */
    PT_SAMPLED_RATE,  /* such an amount, over the time */
    PT_SAMPLED_LEVEL, /* a percentage, a ratio or a state */
};

#define PT_REST_PERIODS 3         /* of sampling, before and after a loop in PT_MODE_SAMPLED */
#define PT_MOST_COUNTER_ROUNDS 16 /* for counters that the GPU cannot count at once */

/* From the catalogue, or from the layer for a counter that the driver describes. */
struct pt_counter {
    char *id, *name;
    enum pt_counter_type type;
    char *units, *description;
    bool hardware;     /* the driver's own, from VK_KHR_performance_query or Perfetto */
    bool whole_buffer; /* counted for submits, since the driver cannot count it for a stage */
    bool optional;     /* of work that few apps do; left out of a frame that has none */
    enum pt_sampled_kind sampling;
    char *per; /* of a ratio: the id of a count or a rate of what it is divided by; or "" */
};

/* One counter's samples. Each covers the time since the one before it. */
struct pt_readings {
    char *counter;
    pt_doubles times_ns, values;
};

typedef PT_VEC(struct pt_readings) pt_readings_list;

/* One loop of one segment, in which the GPU rests, runs the segment, and rests again. The layer
 * gives the times, and a phone's agent the rest. */
struct pt_sampled_loop {
    uint32_t segment;
    uint64_t began_ns;         /* on the device's CLOCK_MONOTONIC. The other times count from it */
    uint64_t start_ns, end_ns; /* from the first submit until all had finished */
    uint64_t length_ns;
    uint64_t gpu_ns; /* by its stamps; 0 if it has none */
    bool disturbed;  /* another app's render stages overlap it */
    pt_readings_list readings;
};

/* Such a loop of a pass alone. */
struct pt_pass_loop {
    uint32_t work;
    bool is_first; /* it replaces the earlier ones of that work */
    struct pt_sampled_loop loop;
    char *caveat; /* of the first; as for experiments */
};

/* Draw commands in a row that the search found costly, measured afresh. */
struct pt_suspect {
    uint32_t first, count; /* among the pass's draw commands, from 0 */
    uint32_t pipeline;
    char *label;
    pt_doubles before_ns, after_ns; /* the pass up to them, and up to their end, in each round */
};

/* The experiments on one render pass. It replaces an earlier record for that work. */
struct pt_experiments {
    uint32_t work;
    uint32_t draws;                            /* commands; a multi-draw is one */
    pt_doubles whole_ns, scissor_ns, empty_ns; /* the pass's duration in each round */
    PT_VEC(struct pt_suspect) suspects;
    /* All the draws of a pipeline, from `first` on: the pass without them, and the whole pass. */
    PT_VEC(struct pt_suspect) pipelines;
    bool of_each;       /* both lists also have draws and pipelines that the search did not find */
    bool alone;         /* the pass looped without the rest of the frame */
    bool repeats_draws; /* so passtime 0.1.0 could not search them */
    uint32_t replays, disturbed; /* in all; and those without a clean loop */
    char *caveat;                /* how the frame that they ran on differs from the profile's */
};

/* The user's name for a stage. It replaces an earlier one, and "" takes that back. */
struct pt_stage_name {
    uint32_t work;
    char *name;
};

/* One draw command; a multi-draw is one. Its counts are exact, or NaN where they are absent. */
struct pt_draw {
    uint32_t pipeline;
    char *label; /* the innermost */
    double vertices, fragments, samples;
};

/* The draws of a render pass, as they are executed. The layer sends them in pieces, and a piece
 * that starts at 0 replaces an earlier list for that work. */
struct pt_draw_list {
    uint32_t work, first;
    PT_VEC(struct pt_draw) draws;
    char *absent_because;
    char *caveat; /* as for experiments */
};

/* One layer of an image, as a stage leaves it. From the layer, texels records follow, with `rows`
 * times `columns` of them from the top; these are then never saved. */
struct pt_stage_image {
    uint32_t work;
    uint32_t place, places; /* among the stage's images, from 0 */
    uint32_t image;         /* its number; 0 for an overdraw map */
    char *role;             /* "color", "resolve", "depth", "storage", "target" or "overdraw" */
    char *format, *texel_format; /* its own; and that of the texels, such as the depth alone */
    uint32_t samples;            /* colour is their mean, and depth the first */
    uint32_t level, layer, layers;
    uint32_t width, height; /* of a pass's render area, or else of the level */
    uint32_t columns, rows; /* fewer in a thumbnail; 0 if it is absent */
    bool of_window;         /* the stage writes an image that is presented */
    char *absent_because;
};

/* Such an image in 8-bit RGB. A profile saves its thumbnails in this form. */
struct pt_stage_picture {
    struct pt_stage_image of;
    pt_bytes rgb;
    double low, high; /* the least and the greatest finite value; NaN if there is none */
    double white;     /* the value that is shown as white, with `low` as black; NaN if not scaled */
    uint32_t invalid; /* pixels with a value that is infinite or no number */
};

/* What the calibration shader's times in earlier launches say of the device. */
struct pt_calibration {
    uint32_t launches;
    double spread; /* the standard deviation of its speed between them, as a share */
};

/* ---- From the agent ---- */

struct pt_machine {
    char *name;        /* its host name */
    char *system;      /* kernel, release and architecture */
    bool has_gpu;      /* the kernel shows a GPU, whichever driver ran the frame */
    char *fingerprint; /* changes with its system, drivers and tools */
    /* Of an Android device: */
    uint32_t android_api; /* 0 for any other */
    char *model, *serial;
};

struct pt_capture {
    char *path; /* on the device */
    char *app;
    uint32_t frame;
    struct pt_submits submits;
    uint64_t bytes;
    char *hash; /* of the whole file */
};

/* A piece of a file or an image on its way to the host, or to the agent. Never saved. */
struct pt_data {
    pt_bytes bytes;
};

/* A capture in the device's cache. Never saved. */
struct pt_kept {
    char *path;
    uint64_t bytes, used_unix_s;
    bool pinned;
};

/* An Android app that can be started. */
struct pt_activity {
    char *name; /* PACKAGE/ACTIVITY */
    bool debuggable;
    char *unfit_because; /* why it cannot have a frame profile */
};

typedef PT_VEC(struct pt_activity) pt_activities;

/* Those on the device's PATH, unsorted; or Android's apps. Never saved. */
struct pt_programs {
    pt_strings names;
    pt_activities activities;
};

enum pt_check_state {
    PT_CHECK_SKIPPED, /* since what it rests on failed */
    PT_CHECK_PASSED,
    PT_CHECK_FAILED,
};

/* One thing that a device was found able or unable to do. Never saved in a profile. */
struct pt_check {
    enum pt_check_state state;
    bool blocks;        /* what needs it. Else a profile goes without it, and says so */
    char *detail, *fix; /* may have several lines */
    char *id, *name;
};

/* The messages of the Khronos validation layer that share an id. Never saved. */
struct pt_violation {
    char *id;
    bool is_error; /* else a warning */
    uint32_t count;
    char *first; /* the first one's text */
};

/* In the order in which they are offered. */
enum pt_setting {
    PT_SETTING_GL, /* an enum pt_gl */
    PT_SETTING_FRAME,
    PT_SETTING_SUBMITS,
    PT_SETTING_WINDOW,  /* 0 for the largest */
    PT_SETTING_PROCESS, /* none, so any */
    PT_SETTING_WATCHDOG,
    PT_SETTINGS,
};

/* A setting of the target that may avoid the failure which is about to be reported. Never saved. */
struct pt_suggestion {
    enum pt_setting setting;
    uint32_t value, last; /* `last` ends a range that starts at `value` */
    char *advice;         /* the part of the failure's message that says the same with flags */
};

struct pt_log {
    char *text; /* one line */
};

/* Never saved. */
struct pt_progress {
    char *text;
    uint32_t done, total;
    bool announce; /* it is news in itself, and worth a line of its own */
    bool stopping; /* the agent waits for the app to end. May come outside any request */
};

/* From the agent: the app has read its standard input up to `offset`. From the host: the bytes
 * from there on, or none at their end. Never saved. */
struct pt_input_piece {
    uint64_t offset;
    pt_bytes bytes;
};

enum pt_mode {
    PT_MODE_PLAIN,   /* no queries */
    PT_MODE_SAMPLED, /* with stamps and rests, while a phone's driver samples its counters */
    PT_MODE_TIMING,
    PT_MODE_STATISTICS,
    PT_MODE_HARDWARE,         /* VK_KHR_performance_query, round each stage */
    PT_MODE_HARDWARE_BUFFERS, /* its counters that must span a whole command buffer */
};

enum pt_picture_mode {
    PT_PICTURE_NONE,
    PT_PICTURE_HASH,
    PT_PICTURE_PIXELS,
};

/* SPIR-V, under the id of the app's shader. As a record it is never saved. */
struct pt_replacement {
    char *id;
    pt_bytes code;
};

enum pt_statistic_type {
    PT_STATISTIC_UNSIGNED,
    PT_STATISTIC_SIGNED,
    PT_STATISTIC_FLOAT,
    PT_STATISTIC_BOOL,
};

struct pt_statistic {
    char *name, *description;
    enum pt_statistic_type type;
    uint64_t bits; /* of a 64-bit value of that type */
};

/* Assembly, or one of the driver's forms before it. */
struct pt_listing {
    char *name, *text;
    bool is_cut;
};

/* A piece of code that the driver made for a pipeline. Never saved. */
struct pt_executable {
    uint32_t pipeline;
    char *name;
    pt_strings stages; /* as in a pt_shader */
    PT_VEC(struct pt_statistic) statistics;
    PT_VEC(struct pt_listing) listings;
    char *absent_because; /* then it is the pipeline's only one, and empty */
};

/* Draw commands in a row with one pipeline and label. As a record it is never saved. */
struct pt_draws {
    uint32_t first, count; /* among the pass's draw commands, from 0, as they are executed */
    uint32_t pipeline;
    char *label; /* the innermost */
};

typedef PT_VEC(struct pt_draws) pt_draw_runs;

/* What a job does to one render pass. */
enum pt_experiment {
    PT_EXPERIMENT_NONE,
    PT_EXPERIMENT_SURVEY,      /* changes nothing, and sends its draws records */
    PT_EXPERIMENT_COUNT_DRAWS, /* in PT_MODE_STATISTICS: draw_list records, in place of counts */
    PT_EXPERIMENT_SCISSOR,     /* cuts every draw to one pixel */
    PT_EXPERIMENT_FIRST_DRAWS, /* leaves out all but the first `draws` */
    PT_EXPERIMENT_WITHOUT_PIPELINE, /* leaves out all the draws that use `pipeline` */
    PT_EXPERIMENT_OVERDRAW,         /* has it count fragments; that count is then its only image */
};

/* Which images of its stages a job reads, after its last loop. */
enum pt_look {
    PT_LOOK_NONE,
    PT_LOOK_THUMBNAILS, /* the first layer of each, up to a limit */
    PT_LOOK_IMAGE, /* one, in full: the `layer` of the image at `place` among those of `work` */
};

/* One request to a held frame: a variant, and how often to run it. As a record it begins a replay,
 * which is a block of loops, and discards the records of one that never ended.
 *
 * With no loops, the counts and the picture are those of the first execution, which the app got;
 * or, with `restore`, those of one more execution from the contents that the first one found. With
 * loops and without `restore`, PT_MODE_STATISTICS gives one loop: the execution after the first. */
struct pt_job {
    enum pt_mode mode;
    uint32_t unmeasured, loops; /* of each segment */
    uint64_t budget_ns;         /* in early jobs: a segment's loops may end after so long; or 0 */
    bool isolate;
    bool restore;  /* put back the contents of images and buffers before each loop */
    bool describe; /* send the work, pipeline and usage records */
    bool pilot;    /* its loops size the later replays, and are not samples */
    enum pt_picture_mode picture;
    PT_VEC(struct pt_replacement) replacements; /* in a record, without their code */
    pt_strings shaders;                         /* send the code of the shaders with these ids */
    pt_u32s executables;                        /* and the executables of these pipelines */
    pt_strings counters;                        /* as in the settings */
    enum pt_experiment experiment;
    uint32_t work, draws; /* for the experiment. Other segments than its own then get no stamps */
    uint32_t pipeline;
    bool alone; /* a timed experiment loops only its pass, if that gives the pass the same work */
    enum pt_look look;
    uint32_t place, layer;
    uint64_t period_ns; /* between samples, in PT_MODE_SAMPLED; the same for all jobs of a list */
    uint32_t round;     /* of the counters that are sampled, from 0; likewise */
};

static inline bool pt_job_takes_stamps(const struct pt_job *job)
{
    return job->mode == PT_MODE_TIMING || job->mode == PT_MODE_SAMPLED;
}

typedef PT_VEC(struct pt_job) pt_jobs;

/* A request to a held frame. Never saved. */
struct pt_job_list {
    pt_jobs jobs;
};

enum pt_source {
    PT_SOURCE_REPLAY, /* a capture, in GFXReconstruct's replayer */
    PT_SOURCE_APP,
};

/* From the agent: what the layer does in the processes that it starts. Never saved. */
struct pt_setup {
    char *records; /* the FIFO that the layer writes to */
    char *socket;  /* where a held frame connects */
    /* On Android, in place of both: an abstract socket on which the layer listens, and the only
     * user who may connect. The first connection takes the records. */
    char *listener;
    uint32_t peer_uid;
    enum pt_source source;
    bool holds;     /* take frames. In a replay, markers enclose the frame */
    bool renderdoc; /* have RenderDoc capture the marked frame */
    /* Which frames of an app to take: */
    uint32_t frame; /* counted from 1; or 0 */
    struct pt_submits submits;
    char *trigger; /* a file: whoever removes it takes a frame */
    uint32_t window;
    pt_jobs early_jobs; /* to run on each segment that has to be let go before the frame ends */

    char *process;                /* the only process to follow; "" for all */
    pt_strings chosen, others;    /* NAME=VALUE, for that process to set, and for any other */
    char *captures;               /* a folder, in which each process gets a capture file; or "" */
    bool live, trace, thumbnails; /* as in the target */
    pt_strings hidden;            /* extensions to hide from the app */
    char *gpu_model, *gpu_serial; /* the only GPU to show */
};

struct pt_replay_end {
    uint64_t wall_ns;
};

/* ---- From the layer ---- */

struct pt_gpu {
    char *model, *driver;
    char *serial; /* the device's UUID */
    bool is_cpu;
};

/* A frame is held: one for each launch, before its replays. A profile without any was replayed from
 * a capture, with a launch for each replay. */
struct pt_held {
    enum pt_source source;
    uint32_t frame; /* 0 with `submits`, and in a replay */
    struct pt_submits submits;
    char *process; /* its name */
    uint32_t pid;
    uint32_t window, width, height; /* numbered as in the target; 0 if it presented to none */
    pt_strings others; /* windows, and from the agent processes, that presented too; for people */
    uint32_t segments;
    uint32_t early_loops; /* with several segments: the timed loops that all earlier ones have */
    uint64_t frame_ns;    /* about how long one loop of all segments takes */
    uint32_t first_present, presents; /* the frame's presents to any window, from 1 */
    char *incomplete_because;         /* why the app may not get all its contents back; or "" */
    bool under_capture;               /* GFXReconstruct's layer is in the process */
    char *executable;                 /* set by the agent: a hash of the program's file */
    /* What the process uses, over that plus what is free: of the machine's memory or of a heap of
     * the GPU, whichever is more. 0 if neither is known. */
    double memory_share;
};

/* Answers a job list, for the agent alone. From the agent, it asks the layer to let go. */
struct pt_done {
    bool again; /* no job ran: they need an earlier segment, so replay with them as early jobs */
};

enum pt_work_kind {
    PT_WORK_SUBMIT,
    PT_WORK_RENDER,
    PT_WORK_COMPUTE,
    PT_WORK_TRANSFER,
    PT_WORK_RAYS,
    PT_WORK_OTHER,
};

struct pt_label {
    char *name;
    uint32_t id; /* tells apart two regions of one name */
};

typedef PT_VEC(struct pt_label) pt_labels;

struct pt_attachment {
    char *role; /* "color", "depth", "stencil", "resolve" or "input" */
    char *format;
    uint32_t samples;
    char *load;     /* "load", "clear", "dont_care" or "none" */
    char *store;    /* "store", "dont_care" or "none" */
    uint32_t image; /* the same number for the same image; 0 if unknown */
    uint32_t level, layer;
    bool whole; /* the pass covers all of the image */
};

struct pt_shader {
    char *id;    /* 12 hexadecimal digits, from a hash of its SPIR-V */
    char *stage; /* such as "vertex", "fragment" or "compute" */
    char *entry;
    char *name; /* the app's name for its module */
    uint64_t bytes;
    uint32_t spirv; /* its version, as in its header; 0 in older profiles */
    /* The code's own names, where it has them: */
    pt_strings outputs;  /* for a fragment's colours, and for the storage images that it writes */
    pt_strings samplers; /* for the images that it reads */
};

#define PT_MOST_SHADERS 1000 /* of a pipeline; a ray tracing one lists no more */

/* One that the frame uses, with the shaders of the libraries that it links. Shader objects that are
 * bound together count as one. */
struct pt_pipeline {
    uint32_t number; /* from 1, in the order of first use in the frame */
    char *name;
    PT_VEC(struct pt_shader) shaders;
};

/* An image that the frame's works name by its number. Older profiles have none. */
struct pt_image_info {
    uint32_t number; /* from 1, in the order of first use in the frame */
    char *name;      /* the app's */
    char *format;
    uint32_t width, height, depth, levels, layers, samples;
    bool presented;
};

/* The levels and layers of an image that a descriptor or a transfer reaches. The counts may pass
 * the image's end. */
struct pt_image_part {
    uint32_t image, level, levels, layer, layers;
    bool written; /* else read */
};

/* What the works' `reads` leave out. */
struct pt_usage {
    bool followed;   /* the app binds images in no way that the layer cannot follow */
    pt_u32s exposed; /* images that are presented, or that can be read in some other way */
};

/* A submit, or a stage of the submit before it. The frame's works are numbered from 0 in the
 * order of these records, and each segment is a run of them. */
struct pt_work {
    enum pt_work_kind kind;
    uint32_t segment;
    uint32_t queue;                /* numbered from 0 in the order of the device's queues */
    char *command;                 /* the Vulkan command, without "vkCmd" */
    pt_labels labels;              /* outermost first */
    uint32_t width, height, depth; /* the render area and layers, or a dispatch's groups; or 0 */
    uint32_t left, top;            /* of the render area; 0 in older profiles */
    uint32_t views;                /* 0 without multiview */
    uint32_t draws;                /* one whose count is in a buffer counts once */
    uint64_t bytes;                /* moved by a transfer, where the command says; or 0 */
    PT_VEC(struct pt_attachment) attachments;
    pt_u32s pipelines;       /* their numbers, in the order of first use */
    pt_u32s reads;           /* the attachment and storage images that its shaders can read */
    pt_strings read_as;      /* a shader's name for each of those, or ""; none in older profiles */
    pt_u32s writes;          /* the storage images that its shaders can write */
    uint32_t source, target; /* the images of a transfer; or 0 */
    PT_VEC(struct pt_image_part) parts; /* of those four kinds of image; none in older profiles */
    bool clears; /* all of its target; or, by a command, all of a pass before any draw */
};

#define PT_NO_STAMP UINT64_MAX

/* One loop of one segment. */
struct pt_stamps {
    uint32_t segment, loop, first_work;
    pt_u64s start_ns, end_ns; /* for each of its works, from its earliest stamp; or PT_NO_STAMP */
    char *absent_because;
    uint64_t wall_ns; /* on the host's clock, from the first submit until all had finished; on a
                         GPU, with a wait of up to 3 ms for the calibration shader */
    double contention_share; /* of the device, taken by other programs meanwhile */
    char *other_program;     /* the one that took most */
    double
        calibration_ns; /* for a fixed amount of work just before or after; 0 if it was not run */
    uint64_t began_ns;  /* the start of `wall_ns`, on the device's CLOCK_MONOTONIC */
};

/* One counter in one execution of one segment. */
struct pt_counts {
    char *counter;
    uint32_t first_work;
    bool original;     /* of the first execution, or of a job with no loops */
    pt_doubles values; /* for each of its works; NaN where absent */
    char *absent_because;
};

/* The presented image. The hash is of its raw pixels. Those follow on request, in rows from the
 * top. */
struct pt_picture {
    uint32_t width, height;
    uint64_t hash;
};

/* As the layer sends them. The host converts each to a pixels record as it arrives. */
struct pt_raw_pixels {
    char *format; /* Vulkan's name for it */
    pt_bytes bytes;
};

/* As a profile holds them: 8-bit RGB. */
struct pt_pixels {
    pt_bytes rgb;
};

enum pt_notice_kind {
    PT_NOTICE_INFO,
    PT_NOTICE_UNSOUND, /* the loops do other work than the app; also sent by the agent */
    PT_NOTICE_FAILURE, /* the layer cannot take the frame, or cannot do a job */
};

struct pt_notice {
    enum pt_notice_kind kind;
    char *text;
};

/* The layer has done a job. */
struct pt_outcome {
    uint32_t works, segments;
    uint64_t warmup_ns;      /* with the calibration runs */
    char *evidence;          /* the source that watched for other programs; "" if none could */
    char *unchecked_because; /* why it may have missed one; "" if it cannot have */
    double contention_share; /* from a source that can judge only the whole replay */
    char *other_program;
    /* The GPU's clock while it worked: its mean, range and limit. Each is 0 if unknown. */
    double clock_mhz, clock_low_mhz, clock_high_mhz, clock_top_mhz;
    enum pt_clock_source clock_source;
    /* The warm-up, if the job had one: its workgroups a millisecond, in windows that end then. */
    pt_doubles warmup_speeds, warmup_ends_ns;
    bool warmup_unsettled; /* it gave up while the speed still rose */
    /* By the queue's stamps, from the latest warm-up's start to the end of the shader's last run
     * that has ended; and how much of that the shader ran. */
    uint64_t paced_ns, filled_ns;
    bool hardware_counters; /* the driver offers VK_KHR_performance_query */
    bool alone;             /* only the pass ran, and the other stages have no stamps */
    /* From a phone's agent, of the counters that its driver samples: */
    uint64_t sampling_period_ns; /* 0 if it has none */
    uint32_t counter_rounds;     /* that those of a job in PT_MODE_SAMPLED need */
    char *unsampled_because;
};

/* To the agent: the process is alive, and a field is set when there is news of it. To the host:
 * answer with an `alive` notification. */
struct pt_heartbeat {
    uint32_t frames, submits; /* so far; frames of the main window */
    uint32_t windows;         /* opened so far, with `frames` */
    uint32_t pid;             /* with `frames`, `submits` or `gpu`, and for a new instance */
    bool took_trigger;        /* at this present. The frame is held within a few more */
    bool measuring;           /* the app stands still because a segment is being measured */
    bool instance_ended;
    bool calls;   /* a held frame waits for a connection to the setup's `listener` */
    pt_bytes gpu; /* a struct pt_gpu_identity, when a followed app has made a device */
};

/* Bytes of the ring of a followed process that can share no memory (agent/common/live_ring.h). */
struct pt_ring_piece {
    uint32_t pid, offset;
    pt_bytes bytes;
    uint64_t as_of_ns; /* in the last of some that belong together: when they were copied; else 0 */
};

enum {
    PT_PREVIEW_WIDTH = 80,
    PT_PREVIEW_HEIGHT = 60,
};

/* A thumbnail of a running app, of at most that size. The layer sends it in strips, and the agent
 * whole. No profile holds one. */
struct pt_preview {
    uint32_t pid, window_width, window_height;
    uint32_t width, height; /* 0 if it is absent */
    uint32_t first_row;
    pt_bytes rgb; /* rows from the top */
    char *absent_because;
};

/* X(constant, member of the union, struct, name in profiles and in the protocol) */
#define PT_RECORDS(X)                                                                              \
    X(SETTINGS, settings, pt_settings, "settings")                                                 \
    X(TASK, task, pt_task_status, "task")                                                          \
    X(COUNTER, counter, pt_counter, "counter")                                                     \
    X(MACHINE, machine, pt_machine, "machine")                                                     \
    X(CAPTURE, capture, pt_capture, "capture")                                                     \
    X(LOG, log, pt_log, "log")                                                                     \
    X(PROGRESS, progress, pt_progress, "progress")                                                 \
    X(EXPERIMENTS, experiments, pt_experiments, "experiments")                                     \
    X(DRAW_LIST, draw_list, pt_draw_list, "draw_list")                                             \
    X(PASS_LOOP, pass_loop, pt_pass_loop, "pass_loop")                                             \
    X(THUMBNAIL, thumbnail, pt_stage_picture, "thumbnail")                                         \
    X(STAGE_NAME, stage_name, pt_stage_name, "stage_name")                                         \
    X(CALIBRATION, calibration, pt_calibration, "calibration")                                     \
    X(NAME, name, pt_name, "name")                                                                 \
    X(WINDOW, window, pt_window, "window")                                                         \
    X(BARS, bars, pt_bars, "bars")                                                                 \
    X(STALL, stall, pt_stall, "stall")                                                             \
    X(SLOW_FRAME, slow_frame, pt_slow_frame, "slow_frame")                                         \
    X(PASS_COSTS, pass_costs, pt_pass_costs, "pass_costs")                                         \
    X(TRACK, track, pt_track_info, "track")                                                        \
    X(EVENTS, events, pt_events, "events")                                                         \
    X(SAMPLES, samples, pt_samples, "samples")                                                     \
    X(REMARK, remark, pt_remark, "remark")                                                         \
    X(TOTALS, totals, pt_totals, "totals")                                                         \
    X(DROPPED, dropped, pt_dropped, "dropped")                                                     \
    X(JOB, job, pt_job, "job")                                                                     \
    X(REPLAY_END, replay_end, pt_replay_end, "replay_end")                                         \
    X(GPU, gpu, pt_gpu, "gpu")                                                                     \
    X(WORK, work, pt_work, "work")                                                                 \
    X(PIPELINE, pipeline, pt_pipeline, "pipeline")                                                 \
    X(IMAGE, image, pt_image_info, "image")                                                        \
    X(USAGE, usage, pt_usage, "usage")                                                             \
    X(STAMPS, stamps, pt_stamps, "stamps")                                                         \
    X(COUNTS, counts, pt_counts, "counts")                                                         \
    X(SAMPLED_LOOP, sampled_loop, pt_sampled_loop, "sampled_loop")                                 \
    X(PICTURE, picture, pt_picture, "picture")                                                     \
    X(PIXELS, pixels, pt_pixels, "pixels")                                                         \
    X(NOTICE, notice, pt_notice, "notice")                                                         \
    X(OUTCOME, outcome, pt_outcome, "outcome")                                                     \
    X(RAW_PIXELS, raw_pixels, pt_raw_pixels, "raw_pixels")                                         \
    X(HEARTBEAT, heartbeat, pt_heartbeat, "pulse")                                                 \
    X(HELD, held, pt_held, "held")                                                                 \
    X(SETUP, setup, pt_setup, "setup")                                                             \
    X(JOBS, jobs, pt_job_list, "jobs")                                                             \
    X(DONE, done, pt_done, "done")                                                                 \
    X(DRAWS, draws, pt_draws, "draws")                                                             \
    X(CODE, code, pt_replacement, "code")                                                          \
    X(EXECUTABLE, executable, pt_executable, "executable")                                         \
    X(STAGE_IMAGE, stage_image, pt_stage_image, "stage_image")                                     \
    X(TEXELS, texels, pt_data, "texels")                                                           \
    X(DATA, data, pt_data, "data")                                                                 \
    X(INPUT, input, pt_input_piece, "input")                                                       \
    X(SUGGESTION, suggestion, pt_suggestion, "suggestion")                                         \
    X(KEPT, kept, pt_kept, "kept")                                                                 \
    X(PROGRAMS, programs, pt_programs, "programs")                                                 \
    X(CHECK, check, pt_check, "check")                                                             \
    X(PREVIEW, preview, pt_preview, "preview")                                                     \
    X(RING_PIECE, ring_piece, pt_ring_piece, "ring_piece")                                         \
    X(VIOLATION, violation, pt_violation, "violation")

#define PT_RECORD_CONSTANT(constant, name, type, stored_name) PT_RECORD_##constant,
#define PT_RECORD_MEMBER(constant, name, type, stored_name) struct type name;

enum pt_record_type {
    PT_RECORDS(PT_RECORD_CONSTANT) PT_RECORD_UNKNOWN
};

struct pt_record {
    enum pt_record_type type;
    union {
        PT_RECORDS(PT_RECORD_MEMBER)
    } as;
};

/* A record for a call, such as PT_RECORD(LOG, .log.text = line). It borrows what it points to. */
#define PT_RECORD(constant, ...) (&(struct pt_record){PT_RECORD_##constant, {__VA_ARGS__}})

extern const char *const pt_check_state_names[], *const pt_source_names[];
/* The names of the enums' values on the wire and in reports, each list up to a NULL. */
extern const char *const pt_profile_kind_names[],
    *const pt_task_names[], *const pt_task_state_names[], *const pt_gl_names[],
                                                              *const pt_counter_type_names[],
                                                                  *const pt_work_kind_names[];

static inline bool pt_record_is_of_recording(enum pt_record_type type)
{
    return type >= PT_RECORD_NAME && type <= PT_RECORD_DROPPED;
}

/* Makes a record as if unpacked from an empty map. False when out of memory. */
bool pt_record_blank(enum pt_record_type type, struct pt_record *out);
/* Frees what an unpacked record owns. */
void pt_record_free(struct pt_record *record);
/* Calls `edit` on each of its strings that is meant for people to read. */
void pt_record_edit_text(struct pt_record *record, void (*edit)(char *text));
#endif
