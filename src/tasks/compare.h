/* Times the frames of two saved profiles in turn on one device. Every call blocks; call
 * pt_signals_start first, and a signal makes it fail. The profiles change only in memory. */
#ifndef PT_TASKS_COMPARE_H
#define PT_TASKS_COMPARE_H
#include "analysis/match.h"
#include "tasks/internal.h"

/* Set the first part, and zero the rest. */
struct pt_remeasure {
    struct pt_session *sessions[PT_SIDES]; /* from pt_session_open; it borrows them */
    const char *device, *gpu;              /* as -d and --gpu; NULL for those of the profiles */
    bool isolate, no_validate, relaunch;
    uint32_t pairs;               /* in a batch; 0 to fix it after a pilot */
    pt_replacements replacements; /* borrowed; for the second side */
    /* `news` is worth a line of its own; the rest replaces the line before. */
    void (*tell)(void *context, const char *text, bool news);
    void *context;

    struct pt_client client;
    struct pt_path fetched[PT_SIDES]; /* captures that were copied to this machine, to remove */
    struct pt_job jobs[PT_SIDES];     /* of a timed block */
    uint32_t done;                    /* pairs */
};

/* Connects, validates, brings the captures there, and runs the pilots. */
bool pt_remeasure_start(struct pt_remeasure *run, struct pt_error *err);
/* Adds so many pairs of blocks to the sessions' profiles, each pair from new launches. */
bool pt_remeasure_sample(struct pt_remeasure *run, uint32_t pairs, struct pt_error *err);
/* Also after a failure. */
void pt_remeasure_end(struct pt_remeasure *run);

/* ---- compare_device.c ---- */

/* The first half of pt_remeasure_start: all that comes before a frame is held. */
bool pt_remeasure_prepare(struct pt_remeasure *run, struct pt_error *err);
/* Waits until the operation that was just started has ended, and is true if it is done. */
bool pt_remeasure_await(struct pt_runner *runner, struct pt_error *err);
#endif
