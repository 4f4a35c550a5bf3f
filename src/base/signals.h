/* Turns the signals that ask a program to end into input for its poll loop. */
#ifndef PT_BASE_SIGNALS_H
#define PT_BASE_SIGNALS_H
#include "base/error.h"

/* Catches SIGINT, SIGTERM, SIGHUP and SIGQUIT, and ignores SIGPIPE. SIGCHLD only wakes the loop.
 * A second call changes nothing. */
bool pt_signals_start(struct pt_error *err);
/* Only wakes the loop. A signal handler may call it. */
void pt_signals_wake(void);
/* Readable when a signal has come. */
int pt_signals_fd(void);
/* Empties the descriptor without blocking. Returns a signal that asked us to end, or 0. */
int pt_signals_take(void);
/* For a forked child, which must not take its parent's signals. */
void pt_signals_forget(void);
#endif
