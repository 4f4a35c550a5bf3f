/* Watches a followed process from a thread of its own, and looks at the app's threads while a frame
 * runs long. In ordinary frames it only reads procfs, and the app does nothing for it. */
#ifndef PT_LIVE_STALLS_H
#define PT_LIVE_STALLS_H
#include "agent/live/rings.h"
#include "wire/records.h"

/* As pt_stall_source describes. */
struct pt_stall_watch *pt_stall_watch_open(const struct pt_ring_link *link, bool with_stacks);
void pt_stall_watch_set_held(struct pt_stall_watch *watch, bool held);
bool pt_stall_watch_next(struct pt_stall_watch *watch, struct pt_record *out);
void pt_stall_watch_finish(struct pt_stall_watch *watch);
void pt_stall_watch_close(struct pt_stall_watch *watch);
#endif
