/* Runs a program with our layer in it, and follows its output, the layer's records and its end.
 * There is one at a time. From its start to its stop, every wait of the channel attends to it. */
#ifndef PT_AGENT_WATCH_H
#define PT_AGENT_WATCH_H
#include "agent/app/guard.h"
#include "agent/app/held.h"
#include "agent/app/input.h"
#include "agent/app/launcher.h"
#include "agent/app/output.h"

/* How a running app makes way for others while its host is suspended. */
struct pt_turns {
    bool (*is_kept_in_vain)(void);
    bool (*give_way)(struct pt_error *err); /* returns once the host is back, and has its turn */
};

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

    pid_t pid;
    struct pt_error fault;
    bool is_app; /* else the replayer */
    struct pt_guard guard;
    struct pt_launcher launcher;
    struct pt_app_input input;
    int records;
    struct pt_reader reader;
};

/* Call it once, before any start. */
void pt_watch_take_turns(const struct pt_turns *chosen);

struct pt_watch pt_watch_of(void *context, void (*on_record)(void *, const struct pt_record *));
/* Gives the layer its setup, and starts the program. *watch must not move until pt_watch_stop,
 * which is due also after a failure. */
bool pt_watch_start(struct pt_watch *watch, struct pt_spawn spawn, struct pt_setup setup,
                    struct pt_error *err);
/* Waits for news, and passes it on. It may pause the app, as pt_turns says. */
bool pt_watch_step(struct pt_watch *watch, struct pt_error *err);
/* Ends the program and its children, and every other child of ours. An app gets its time to end,
 * and the host is told if it had to be killed. */
void pt_watch_stop(struct pt_watch *watch);
#endif
