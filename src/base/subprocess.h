/* Runs work that blocks in a child process, so that a poll loop need not wait for it. Unlike a
 * thread, a process can be ended at any point, and leaves us free to fork. */
#ifndef PT_BASE_SUBPROCESS_H
#define PT_BASE_SUBPROCESS_H
#include "base/error.h"
#include "base/vec.h"

#include <poll.h>
#include <sys/types.h>

/* All zeroes is one that is not running. */
struct pt_subprocess {
    pid_t pid;
    int fd;
    pt_bytes received; /* the caller may consume it */
};

enum pt_subprocess_news {
    PT_SUBPROCESS_QUIET,
    PT_SUBPROCESS_WROTE,
    PT_SUBPROCESS_ENDED, /* take what was received, then stop it */
};

/* `work` sees a copy of our memory, and writes its results to `fd`. */
bool pt_subprocess_start(struct pt_subprocess *subprocess,
                         void (*work)(const void *context, int fd), const void *context,
                         struct pt_error *err);
/* The descriptor is -1 when it is not running. */
struct pollfd pt_subprocess_poll(const struct pt_subprocess *subprocess);
/* Receives what has come, without waiting. */
enum pt_subprocess_news pt_subprocess_pump(struct pt_subprocess *subprocess);
/* Ends the child, if there is one, and drops what was received. */
void pt_subprocess_stop(struct pt_subprocess *subprocess);
#endif
