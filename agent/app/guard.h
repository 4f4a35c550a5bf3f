/* The guard is a process between the agent and the program that it runs. It adopts the program's
 * orphans, and stops them all when it is told to, or when the agent dies in any way. It ends with
 * the last of them. */
#ifndef PT_AGENT_GUARD_H
#define PT_AGENT_GUARD_H
#include "base/process.h"

/* Not the agent's name, so that `pkill -9 passtime-agent` leaves it to clean up. */
#define PT_GUARD_NAME "passtime-guard"

struct pt_guard {
    pid_t pid;
    int fd; /* readable when there is news; -1 once the guard has ended */
};

struct pt_guard_news {
    pid_t pid;
    int status;      /* from waitpid */
    char killed[16]; /* in place of those: the name of a process that outlasted its time to end */
};

/* Returns the program's pid, as pt_process_start does. After SIGTERM it has `stop_s` to end. */
pid_t pt_guard_start(struct pt_guard *guard, const struct pt_spawn *spawn, uint32_t stop_s,
                     struct pt_error *err);
/* Gives the next process that has ended, if there is one. It never waits. */
bool pt_guard_next(struct pt_guard *guard, struct pt_guard_news *out);
/* Begins to stop them all. It is over when `fd` is -1. */
void pt_guard_stop(const struct pt_guard *guard);
#endif
