/* Finds the frame between its two markers, and cuts it into segments. Call with the lock held. */
#ifndef PT_LAYER_FRAME_H
#define PT_LAYER_FRAME_H
#include "agent/layer/segment.h"

/* The open segment; empty outside the frame. */
const struct pt_segment *pt_frame_segment(void);
bool pt_frame_has_ended(void);

/* Call it for each of the replayer's submit calls. A marker is three empty ones in a row. */
void pt_frame_note_submit(const struct pt_queue *queue, bool is_empty);
/* Submits a batch for the replayer, and takes it. */
VkResult pt_frame_submit(struct pt_batch *batch);
/* A timeline will reach that value without any submit. */
void pt_frame_promise(const struct pt_device *device, VkSemaphore semaphore, uint64_t value);

/* Waits for the open segment, then loops and measures it. */
void pt_frame_close_segment(void);
void pt_frame_forget_device(const struct pt_device *device);
#endif
