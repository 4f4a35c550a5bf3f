/* The state of a session, which the files of this folder share. Its operations lie inside it, so it
 * must not move. */
#ifndef PT_TASKS_INTERNAL_H
#define PT_TASKS_INTERNAL_H
#include "device/transfer.h"
#include "store/journal.h"
#include "tasks/experiments.h"
#include "tasks/image_inbox.h"
#include "tasks/session.h"
#include "tasks/trial.h"
#include "tasks/validation.h"

#include <stddef.h>

/* The session that has this operation as the first member of `member`. */
#define PT_SESSION_OF(operation, member)                                                           \
    ((struct pt_session *)((char *)(operation)-offsetof(struct pt_session, member)))

typedef __typeof__(((struct pt_job *)0)->replacements) pt_replacements;

/* The capture that later work uses. */
struct pt_usable_capture {
    struct pt_path path; /* on the client's device; "" if there is none */
    uint32_t frame;
    struct pt_submits submits;
    char hash[32]; /* "" in a profile of passtime 0.1.0 */
    uint64_t bytes;
    bool faithful;           /* its replay was compared with the profile, and is the same */
    struct pt_error refusal; /* or how it differs */
};

enum pt_hold_source {
    PT_HOLD_ANY,     /* a faithful capture, or else the app */
    PT_HOLD_LAUNCH,  /* the app, if that may be started; else the same */
    PT_HOLD_CAPTURE, /* a faithful capture, made anew if need be */
};

struct pt_holding {
    struct pt_operation operation;
    enum pt_hold_source source;
    enum {
        PT_HOLDING_CHOOSES,
        PT_HOLDING_STARTS,
        PT_HOLDING_CHECKS,
        PT_HOLDING_REMAKES,
    } phase;
    bool of_app;
    struct pt_error lack; /* why the capture is not used; or "" */
    struct pt_error
        other_driver;          /* says so, if a replay had the profile's GPU but not its driver */
    struct pt_profile *found;  /* the first execution of what is held now */
    struct pt_profile *remade; /* that of the app, where its capture was made anew */
};

struct pt_releasing {
    struct pt_operation operation;
    bool runs_on;
    bool of_profile; /* the capture is of the frame that the profile measured */
};

struct pt_running_task {
    struct pt_operation operation;
    pt_jobs jobs;
    bool for_profile;
    size_t ended;
    struct pt_error other_gpu; /* set while the frame is on another GPU than the profile's */
};

struct pt_task_queue {
    struct pt_operation operation, preparing;
    bool validated; /* by the operation that has just ended */
    bool may_retry; /* the frame may have been let go while nothing ran */
    bool timed_again;
};

/* The task that is running. */
struct pt_tasking {
    struct pt_operation operation;
    unsigned step;          /* of its plan */
    uint32_t launch;        /* of Timing */
    struct pt_path product; /* its message, once it is done */
};

struct pt_export_options {
    enum pt_export what;
    struct pt_draft draft;
    struct pt_usable_capture before;
    struct pt_error caveat; /* of a capture that was made for it */
};

struct pt_explain_options {
    uint32_t work, rounds;
    bool of_each;
    struct pt_study study;
};

struct pt_draws_work {
    uint32_t work;
    PT_VEC(struct pt_draw_list) pieces;
    struct pt_error caveat;
};

struct pt_pass_sampling {
    uint32_t work, rounds;
    pt_sampled_loops loops;
    struct pt_error caveat;
};

/* Of the tasks Screenshot and Picture. */
struct pt_picture_work {
    struct pt_image_inbox inbox;
    pt_stage_pictures thumbnails;
    struct pt_picture_wish wish;
    size_t images_due;
    struct pt_texel_image before; /* a draw */
    struct pt_overdraw_map map;
    struct pt_shown_picture making, shown;
};

struct pt_shaders_options {
    struct pt_path folder; /* absolute */
    bool replace;
    pt_strings missing; /* the ids of those that have yet to come */
};

struct pt_inspection {
    pt_strings shaders; /* their ids */
    pt_u32s pipelines;
    struct pt_shader_facts facts;
};

struct pt_following {
    struct pt_operation operation;
    enum {
        PT_FOLLOWING_BEGINS,
        PT_FOLLOWING_VALIDATES,
        PT_FOLLOWING_AWAITS_FRAME,
        PT_FOLLOWING_MEASURES,
        PT_FOLLOWING_ASKS,
        PT_FOLLOWING_RELEASES,
        PT_FOLLOWING_ENDED,
    } phase;
    PT_VEC(struct pt_session *) later; /* one for each frame that was taken */
    struct pt_session *taken;          /* among them, the one whose frame is held; or NULL */
    struct pt_record capture; /* of that frame, from a device that cannot loop in the app */
    struct pt_record preview; /* only the latest, which came at `preview_ns`; if that is not 0 */
    uint64_t preview_ns;
    uint32_t asked, sent, captured, missed;
    bool listening, finishing, finished, runs_on;
    struct pt_error loss; /* of the app, while its frame was measured */
};

struct pt_session {
    struct pt_journal journal;
    struct pt_path first_path; /* as it was asked for */
    uint32_t number;           /* the last that was given to a profile of one run, from 1 */
    struct pt_path device;
    bool trusted;       /* the user named the device, and not just a file */
    bool made_here;     /* by this process, from the user's own command */
    bool may_relaunch;  /* the user's consent */
    bool needs_consent; /* that alone was lacking, the last time that the frame was wanted */
    struct pt_error capture_lack; /* and why no capture would do then */
    bool in_memory;               /* its file is never written */
    enum pt_change change;
    int handover; /* see tasks/handover.h; or -1 */

    struct pt_client own_client, *client;
    const struct pt_session *frame_of; /* itself, or another that has the same frame */
    uint32_t noted_hold;               /* the client's `holds` at the profile's latest launch */
    bool noted_caveat;
    bool restores; /* Timing has shown drift that this cures, and its samples are discarded */
    struct pt_usable_capture capture;
    pt_replacements replacements; /* borrowed; for all jobs */

    bool wanted[PT_TASK_SLOTS]; /* queued by us, unlike a task that a file merely says is queued */
    bool running;               /* the profile's current task */
    uint64_t started_ns;

    struct pt_task_queue queue;
    struct pt_tasking task;
    struct pt_following following;
    struct pt_holding holding;
    struct pt_releasing releasing;
    struct pt_running_task run;
    struct pt_validation validation;
    struct pt_upload upload;
    struct pt_download download;

    struct pt_export_options export;
    struct pt_draws_work draws;
    struct pt_pass_sampling sampling;
    struct pt_picture_work pictures;
    struct pt_explain_options explain;
    struct pt_shaders_options shaders;
    struct pt_inspection inspection;
    struct pt_trial trial;
    struct pt_suggestion suggestions[PT_SETTINGS]; /* the last of each; its advice may be NULL */
};
#endif
