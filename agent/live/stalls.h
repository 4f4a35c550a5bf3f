/* Watches a followed process from a thread of its own, and looks at the app's threads while a frame
 * runs long. In ordinary frames it only reads procfs, and the app does nothing for it. */
#ifndef PT_LIVE_STALLS_H
#define PT_LIVE_STALLS_H
#include "agent/live/rings.h"
#include "wire/records.h"

struct pt_stall_watch;

/* The link must have its ring, and keep it until the watch is closed. NULL on failure. */
struct pt_stall_watch *pt_stall_watch_open(const struct pt_ring_link *link, bool with_stacks);
/* These accept NULL. While passtime holds the app, its silence is no stall. */
void pt_stall_watch_set_held(struct pt_stall_watch *watch, bool held);
/* Gives the oldest stall record once. The caller frees it. */
bool pt_stall_watch_next(struct pt_stall_watch *watch, struct pt_record *out);
/* Ends the thread, after it has described a stall that has ended. Its records can still be had. */
void pt_stall_watch_finish(struct pt_stall_watch *watch);
void pt_stall_watch_close(struct pt_stall_watch *watch);
#endif
