/* Repeats a segment, and sends what its queries measured. */
#ifndef PT_LAYER_LOOP_H
#define PT_LAYER_LOOP_H
#include "agent/layer/segment.h"

/* What lasts from one segment of the frame to the next. All zeroes at first. */
struct pt_meter {
    struct pt_outcome outcome;
    struct pt_rivals *rivals;
};

/* The segment has been submitted once, and none of its queues is blocked. Its batches are changed
 * into the ones that the loops submit. */
void pt_loop_measure(struct pt_meter *meter, struct pt_segment *segment);
/* Sends the outcome, unless the measuring has stopped. */
void pt_loop_finish(struct pt_meter *meter);
#endif
