/* Holds a frame. While one is being collected, its submits stay with the layer, so that to the app
 * the GPU is merely slow, and nothing that they use can change. They are measured when the frame
 * ends, or earlier, as a segment, when the app cannot go on without them.
 *
 * One lock guards all of this. Measuring runs without it, and other threads stop at their next
 * pt_holder_enter meanwhile. The other functions need the lock, unless they say otherwise. */
#ifndef PT_LAYER_HOLDER_H
#define PT_LAYER_HOLDER_H
#include "agent/layer/frame/frame.h"
#include "agent/layer/frame/pending.h"

void pt_holder_lock(void);
void pt_holder_enter(void); /* takes the lock when nothing is being measured */
void pt_holder_unlock(void);
/* Round a call to the driver that measuring must not overlap. The first gives up the lock, and the
 * second needs none. */
void pt_holder_begin_call(void);
void pt_holder_end_call(void);
/* Gives up the lock until something has changed, or for so long at most. */
void pt_holder_sleep(uint64_t most_ns);

struct pt_pending *pt_holder_pending(void);
/* NULL unless one is being collected. */
struct pt_measured_frame *pt_holder_frame(void);
bool pt_holder_is_measuring(void);
/* These need no lock. */
bool pt_holder_is_collecting(void);
uint64_t pt_holder_measured_ns(void); /* in all, so far */

/* Call it once, before all else. */
void pt_holder_init(void);
void pt_holder_begin_frame(void);
/* Takes the batch. */
void pt_holder_defer(struct pt_batch *batch);
/* Marks this thread as the one whose waits the frame cannot outlast. */
void pt_holder_note_presenter(void);
/* For a thread that has found something owed to it. True if it has just been measured. */
bool pt_holder_demand(bool is_poll);
/* Gives other threads some time to signal what the deferred batches wait for. The frame may have
 * ended on return. */
void pt_holder_await_signals(void);
/* Measures what can run. */
void pt_holder_close_segment(void);
/* The same, and then gives the driver what cannot. */
void pt_holder_empty(void);
/* Holds the frame until the agent lets go. True if it wants the next frame too. */
bool pt_holder_end_frame(const struct pt_vk_device *device);
/* Ends it without holding it. */
void pt_holder_drop_frame(void);
#endif
