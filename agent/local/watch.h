/* The watch of a program on this machine. */
#ifndef PT_LOCAL_WATCH_H
#define PT_LOCAL_WATCH_H
#include "agent/app/watch.h"
#include "base/process.h"

/* How a running app makes way for others while its host is suspended. */
struct pt_turns {
    bool (*is_kept_in_vain)(void);
    bool (*give_way)(struct pt_error *err); /* returns once the host is back, and has its turn */
};

/* Call it once, before any start. */
void pt_local_take_turns(const struct pt_turns *chosen);

/* Gives the layer its setup, and starts the program. */
bool pt_local_start(struct pt_watch *watch, struct pt_spawn spawn, struct pt_setup setup,
                    struct pt_error *err);
/* It may pause the app, as pt_turns says. */
bool pt_local_step(struct pt_watch *watch, int wait_ms, struct pt_error *err);
bool pt_local_give_trigger(struct pt_error *err);
bool pt_local_withdraw_trigger(void);
/* Ends the program and its children, and every other child of ours. An app gets its time to end,
 * and the host is told if it had to be killed. */
void pt_local_stop(struct pt_watch *watch);
#endif
