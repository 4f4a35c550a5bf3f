/* Replays the captures of two saved profiles in turn on one device. Every call blocks; call
 * pt_signals_start first, and a signal makes it fail. The profiles change only in memory. */
#ifndef PT_SESSION_REMEASURE_H
#define PT_SESSION_REMEASURE_H
#include "analysis/match.h"
#include "session/parts.h"

#define PT_FEWEST_PAIRS 4
#define PT_MOST_PAIRS 1000

typedef __typeof__(((struct pt_job *)0)->replacements) pt_replacements;

/* Set the first part, and zero the rest. */
struct pt_remeasure {
    struct pt_session *sessions[PT_SIDES]; /* from pt_session_open; it borrows them */
    const char *device, *gpu;              /* as -d and --gpu; NULL for those of the profiles */
    bool isolate, no_validate;
    uint32_t pairs;               /* in a batch; 0 to fix it after a pilot */
    pt_replacements replacements; /* borrowed; for the second side */
    /* `news` is worth a line of its own; the rest replaces the line before. */
    void (*tell)(void *context, const char *text, bool news);
    void *context;

    struct pt_connection connection;
    struct pt_path captures[PT_SIDES]; /* on the device */
    struct pt_path fetched[PT_SIDES];  /* copies on this machine, to remove */
    struct pt_job jobs[PT_SIDES];      /* of a timed replay */
    uint32_t done;                     /* pairs */
};

/* Connects, validates, brings the captures there, and runs the pilots. */
bool pt_remeasure_start(struct pt_remeasure *run, struct pt_error *err);
/* Adds so many pairs of replays to the sessions' profiles. */
bool pt_remeasure_sample(struct pt_remeasure *run, uint32_t pairs, struct pt_error *err);
/* Also after a failure. */
void pt_remeasure_end(struct pt_remeasure *run);

/* ---- venue.c ---- */

/* The first half of pt_remeasure_start: all that comes before a replay. */
bool pt_venue_prepare(struct pt_remeasure *run, struct pt_error *err);
/* Waits for the open request's end. `take` owns each record, which is not cleaned. */
bool pt_venue_await(struct pt_remeasure *run,
                    bool (*take)(void *context, struct pt_record *record, struct pt_error *err),
                    void *context, struct pt_error *err);
#endif
