/* Opens a segment, and gives its batches back to the app. */
#ifndef PT_LAYER_LIFECYCLE_H
#define PT_LAYER_LIFECYCLE_H
#include "agent/layer/measure/segment.h"

/* Borrows the list, of at least one batch, describes it, and executes it twice: once for the app,
 * and once to see what drifts. *shown is the image that the frame will present, as far as is known.
 * Close it also after a failure, which pt_fail notes. */
bool pt_segment_open(struct pt_segment *segment, pt_batches batches,
                     struct pt_frame_inventory *inventory, VkImage *shown);
/* Leaves all as the first execution did, and has the driver signal what the batches signal. */
void pt_segment_close(struct pt_segment *segment);
void pt_segment_free(struct pt_segment *segment);

/* Sets *shown if the batch changes an image of the main window. */
void pt_batch_find_shown(const struct pt_batch *batch, VkImage *shown);
#endif
