/* Times two frames in turn on one device. Every call blocks; call pt_signals_start first, and a
 * signal makes it fail. The profiles change only in memory. */
#ifndef PT_TASKS_COMPARE_H
#define PT_TASKS_COMPARE_H
#include "analysis/match.h"
#include "tasks/internal.h"

/* Set the first part, and zero the rest. */
struct pt_remeasure {
    struct pt_session *sessions[PT_SIDES]; /* from pt_session_open or _of_command; borrowed */
    const char *device, *gpu;              /* as -d and --gpu; NULL for those of the profiles */
    bool isolate, no_validate, relaunch;
    uint32_t fewest_pairs;        /* for which there must be room in a profile */
    pt_replacements replacements; /* borrowed; for the second side */
    /* `news` is worth a line of its own; the rest replaces the line before. */
    void (*tell)(void *context, const char *text, bool news);
    void *context;

    /* An agent holds one frame. So B has the second, while that is open. */
    struct pt_client clients[PT_SIDES];
    struct pt_error apart_because;    /* why it was closed; or "" */
    struct pt_path fetched[PT_SIDES]; /* captures that were copied to this machine, to remove */
    struct pt_job jobs[PT_SIDES];     /* of a turn */
    uint32_t turns;                   /* of each side in a pair */
    uint32_t done, most;              /* pairs: so far, and that a profile has room for */
    bool fresh;                       /* the frames that are held have not been in a pair */
};

/* A session that has yet to take its frame from the settings' app, and has `name` for its path.
 * NULL, with *err set, on failure. */
struct pt_session *pt_session_of_command(const struct pt_settings *settings, const char *name,
                                         struct pt_error *err);
/* Connects, validates, brings the captures there, and runs the pilots. */
bool pt_remeasure_start(struct pt_remeasure *run, struct pt_error *err);
/* Also after a failure. */
void pt_remeasure_end(struct pt_remeasure *run);

/* ---- compare_turns.c ---- */

/* Adds a pair to the sessions' profiles: from new launches, or one for a new shader. */
bool pt_remeasure_add_pair(struct pt_remeasure *run, struct pt_error *err);
/* Ends their Timing tasks, so that they can be compared. More pairs may follow. */
void pt_remeasure_pause(struct pt_remeasure *run);

/* For compare.c. The first two hold the side's frame if need be. */
bool pt_remeasure_hold(struct pt_remeasure *run, enum pt_side side, struct pt_error *err);
bool pt_remeasure_run(struct pt_remeasure *run, enum pt_side side, struct pt_job job,
                      struct pt_error *err);
/* Says in *err which side failed. Always false. */
bool pt_remeasure_blame(const struct pt_remeasure *run, enum pt_side side, struct pt_error *err);

/* ---- compare_device.c ---- */

/* The first half of pt_remeasure_start: all that comes before a frame is held. */
bool pt_remeasure_prepare(struct pt_remeasure *run, struct pt_error *err);
/* Waits until the operation that was just started has ended, and is true if it is done. */
bool pt_remeasure_await(struct pt_runner *runner, struct pt_error *err);
bool pt_remeasure_holds_both(const struct pt_remeasure *run);
/* From now on the first agent serves both sides, by launch. */
void pt_remeasure_part(struct pt_remeasure *run, const char *because);
#endif
