/* The ring of one process on another machine, as a copy that is put together from its ring_piece
 * records. Never blocks. */
#ifndef PT_LIVE_COPIED_RING_H
#define PT_LIVE_COPIED_RING_H
#include "agent/live/rings.h"

extern const struct pt_ring_source pt_copied_rings;

/* `now_ns` is when it came. Fails if it does not fit a ring. */
bool pt_copied_ring_take(const struct pt_ring_piece *piece, uint64_t now_ns, struct pt_error *err);
/* Whether the process has made a swapchain. */
bool pt_copied_ring_has_window(void);
/* No more will come. What has come can still be read. */
void pt_copied_ring_end(void);
/* The same, but it is dropped unless a reader has it already. */
void pt_copied_ring_drop(void);
#endif
