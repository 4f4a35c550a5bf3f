/* Stops a thread of the app for a moment, as a debugger does. It needs no root, since the app is
 * the agent's descendant. */
#ifndef PT_LIVE_TRACER_H
#define PT_LIVE_TRACER_H
#include "base/error.h"

#include <stdatomic.h>
#include <stdint.h>
#include <sys/types.h>

/* Where a sleeping thread is: the same as long as it stays in one call. */
struct pt_sleep {
    uint64_t stack, address;
};

/* Whether the kernel would take its system call up again after a stop, unseen by the app. Others,
 * such as epoll_wait, would fail with EINTR. */
bool pt_sleep_bears_stop(pid_t pid, pid_t tid, struct pt_sleep *out);

struct pt_stop {
    pid_t tid;
    int signal; /* that came meanwhile, and that it must still get */
};

/* Waits for it to stop, which may be after a read from disk. False if it has ended, or once
 * *gives_up is set, after which the calling thread must end. *err is set only if the system forbids
 * it. */
bool pt_tracer_stop(pid_t tid, const atomic_bool *gives_up, struct pt_stop *out,
                    struct pt_error *err);
void pt_tracer_resume(const struct pt_stop *stop);
#endif
