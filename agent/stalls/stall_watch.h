/* Watches a followed process from a thread of its own, and looks at the app's threads while a frame
 * runs long. In ordinary frames it only reads procfs, and the app does nothing for it. */
#ifndef PT_STALLS_STALL_WATCH_H
#define PT_STALLS_STALL_WATCH_H
#include "agent/stalls/stalled_threads.h"

struct pt_stall_watch;

/* The ring must last until the watch is closed. It takes `stacks`, also if it fails. Without them,
 * `why_not` is the reason that each stall gives, and must last too. NULL on failure. */
struct pt_stall_watch *pt_stall_watch_open(pid_t pid, const struct pt_live_ring *ring,
                                           struct pt_stack_sampler *stacks, const char *why_not);
/* While passtime holds the app, its silence is no stall. */
void pt_stall_watch_set_held(struct pt_stall_watch *watch, bool held);
/* Gives the oldest stall record once. The caller frees it. */
bool pt_stall_watch_next(struct pt_stall_watch *watch, struct pt_record *out);
/* Describes a stall that has ended, and looks no more. Its records can still be had. */
void pt_stall_watch_finish(struct pt_stall_watch *watch);
void pt_stall_watch_close(struct pt_stall_watch *watch);
#endif
