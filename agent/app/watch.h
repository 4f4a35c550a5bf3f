/* Follows a program that has our layer in it: its output, the layer's records and its end.
 * There is one at a time. From its start to its stop, every wait of the channel attends to it. */
#ifndef PT_AGENT_WATCH_H
#define PT_AGENT_WATCH_H
#include "agent/app/held.h"
#include "agent/app/output.h"
#include "agent/app/site.h"

struct pt_watch {
    /* Set by the caller: */
    void *context;
    void (*on_record)(void *context, const struct pt_record *record);
    void (*on_pause)(void *context, uint64_t since_ns); /* optional; called as one ends */
    int also;                                           /* a descriptor to wake for, or -1 */
    int wait_ms;                     /* the longest that a step waits; 0 for half a second */
    struct pt_program_output output; /* of this, only `on_line`, which gets the same context */

    bool ended;                 /* the program has, or the app that it launched */
    int status;                 /* from waitpid, once it has ended */
    struct pt_held_frame frame; /* in use if the setup holds frames */

    /* For the site: */
    pid_t pid;              /* 0 unless it runs on this machine */
    struct pt_error ending; /* how it ended, where there is no true status; or "" */
    struct pt_error fault;
};

/* The site starts it. It must not move until pt_watch_stop, which is due also after a failure. */
struct pt_watch pt_watch_of(void *context, void (*on_record)(void *, const struct pt_record *));
/* Waits for news, and passes it on. */
bool pt_watch_step(struct pt_watch *watch, struct pt_error *err);
/* Appends words such as "exited with code 1". */
void pt_watch_describe_end(const struct pt_watch *watch, struct pt_error *err);
void pt_watch_stop(struct pt_watch *watch);

/* Whether the site has to name a trigger in it. */
static inline bool pt_setup_is_triggered(const struct pt_setup *setup)
{
    return setup->source == PT_SOURCE_APP && setup->holds && !setup->frame && !setup->submits.last;
}
#endif
