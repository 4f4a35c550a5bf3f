/* A profile: what its records say so far. Raw samples only; no I/O.
 * Every string meant for people is clean (model/text.h), and none is NULL. Paths and arguments
 * are kept byte for byte, and must be cleaned before they are shown. */
#ifndef PT_MODEL_PROFILE_H
#define PT_MODEL_PROFILE_H
#include "base/error.h"
#include "model/limits.h"
#include "model/trace.h"

struct pt_task {
    struct pt_task_status status;
    struct pt_progress progress; /* while it runs; total is 0 when unknown */
    pt_strings log;
};

typedef PT_VEC(struct pt_work) pt_works;
typedef PT_VEC(struct pt_stage_picture) pt_stage_pictures;
typedef PT_VEC(struct pt_sampled_loop) pt_sampled_loops;

/* The loops of a pass alone, in which the driver's counters were sampled. */
struct pt_pass_loops {
    uint32_t work;
    pt_sampled_loops loops;
    char *caveat;
};

/* A block of loops that ran to its end. Its stamps and counts lie within the profile's works, and
 * its stamps, if it has any, hold every loop of the first segment, then of the next. */
struct pt_replay {
    enum pt_task_id task;
    uint32_t launch; /* among the profile's, from 1; 0 if the replay was a process of its own */
    struct pt_job job;
    struct pt_outcome outcome;
    struct pt_picture picture; /* width 0 if none was taken */
    pt_bytes rgb;              /* the whole picture, or empty */
    PT_VEC(struct pt_stamps) stamps;
    PT_VEC(struct pt_counts) counts;
    pt_sampled_loops sampled_loops;
    PT_VEC(struct pt_notice) notices;
    uint64_t wall_ns;
};

struct pt_profile {
    struct pt_settings settings;
    struct pt_machine machine;
    struct pt_gpu gpu;
    struct pt_capture capture; /* its path is "" if there is none */
    struct pt_calibration calibration;
    PT_VEC(struct pt_held) launches;  /* none in a profile of passtime 0.1.0 */
    PT_VEC(struct pt_notice) notices; /* of no one replay */
    struct pt_task tasks[PT_TASK_SLOTS];
    pt_works works;
    PT_VEC(struct pt_pipeline) pipelines;
    PT_VEC(struct pt_image_info) images; /* by their numbers, with no gaps */
    struct pt_usage usage;
    PT_VEC(struct pt_stage_name) stage_names; /* in the order in which they were given */
    PT_VEC(struct pt_experiments) experiments;
    PT_VEC(struct pt_draw_list) draw_lists; /* each with all its pieces */
    PT_VEC(struct pt_pass_loops) pass_loops;
    pt_stage_pictures thumbnails;
    PT_VEC(struct pt_counter) counters;
    PT_VEC(struct pt_replay) replays;
    struct pt_trace trace; /* unless it is a frame profile */
    bool cut_off;          /* its file ends inside a chunk */
    bool has_private_part; /* which its file lacks (model/private.h), so it is this user's own */

    /* While records arrive: */
    enum pt_task_id current;
    bool in_replay;
    struct pt_replay pending;
    pt_works pending_works;
    struct pt_map pipeline_places; /* from a number to its index, each plus 1 */
    struct pt_load load;
};

/* NULL when out of memory. */
struct pt_profile *pt_profile_new(void);
void pt_profile_free(struct pt_profile *profile);
void pt_sampled_loops_free(pt_sampled_loops *loops);

/* Adds an unpacked record and takes what it owns, also on failure. Pointers into the profile do
 * not survive this call. */
bool pt_profile_add(struct pt_profile *profile, struct pt_record *record, struct pt_error *err);

/* Whether such a record stays out of sight until its replay has ended. */
bool pt_record_is_of_replay(enum pt_record_type type);

/* Every task is done, and the file was whole. A trace has only the first task. */
bool pt_profile_complete(const struct pt_profile *profile);
/* Whether its frame was taken in a running app, and not from a capture. */
bool pt_profile_is_of_app(const struct pt_profile *profile);
/* How often its device can sample counters through Perfetto; 0 if it cannot. */
uint64_t pt_profile_sampling_period_ns(const struct pt_profile *profile);
bool pt_profile_has_sampled_counters(const struct pt_profile *profile);
/* Which frame it is, once that is known: by its number, or else by its submits. */
uint32_t pt_profile_frame(const struct pt_profile *profile);
struct pt_submits pt_profile_submits(const struct pt_profile *profile);
bool pt_work_uses(const struct pt_work *work, const struct pt_pipeline *pipeline);
/* Each is NULL if the profile has none. */
const struct pt_held *pt_profile_launch(const struct pt_profile *profile,
                                        const struct pt_replay *replay);
const struct pt_pipeline *pt_profile_pipeline(const struct pt_profile *profile, uint32_t number);
const struct pt_image_info *pt_profile_image(const struct pt_profile *profile, uint32_t number);
const struct pt_shader *pt_profile_shader(const struct pt_profile *profile, const char *id);
const struct pt_experiments *pt_profile_experiments(const struct pt_profile *profile,
                                                    const struct pt_work *work);
const struct pt_draw_list *pt_profile_draws(const struct pt_profile *profile,
                                            const struct pt_work *work);
const struct pt_pass_loops *pt_profile_pass_loops(const struct pt_profile *profile,
                                                  const struct pt_work *work);
/* Of the image at that place among the work's. It may have no pixels. */
const struct pt_stage_picture *pt_profile_thumbnail(const struct pt_profile *profile,
                                                    const struct pt_work *work, uint32_t place);
/* The work's first thumbnail that has pixels, or else its first. */
const struct pt_stage_picture *pt_profile_first_thumbnail(const struct pt_profile *profile,
                                                          const struct pt_work *work);
/* The replay that holds the frame's picture, or NULL. */
const struct pt_replay *pt_profile_screenshot(const struct pt_profile *profile);
#endif
