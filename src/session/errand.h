/* Runs work that blocks in a child process, so that a poll loop need not wait for it. Unlike a
 * thread, a process can be ended at any point, and leaves us free to fork. */
#ifndef PT_SESSION_ERRAND_H
#define PT_SESSION_ERRAND_H
#include "base/error.h"
#include "base/vec.h"

#include <poll.h>
#include <sys/types.h>

/* All zeroes is one that is not running. */
struct pt_errand {
    pid_t pid;
    int fd;
    pt_bytes received; /* the caller may consume it */
};

enum pt_errand_news {
    PT_ERRAND_QUIET,
    PT_ERRAND_WROTE,
    PT_ERRAND_ENDED, /* take what was received, then stop it */
};

/* `work` sees a copy of our memory, and writes its results to `fd`. */
bool pt_errand_start(struct pt_errand *errand, void (*work)(const void *context, int fd),
                     const void *context, struct pt_error *err);
/* The descriptor is -1 when it is not running. */
struct pollfd pt_errand_poll(const struct pt_errand *errand);
/* Receives what has come, without waiting. */
enum pt_errand_news pt_errand_pump(struct pt_errand *errand);
/* Ends the child, if there is one, and drops what was received. */
void pt_errand_stop(struct pt_errand *errand);
#endif
