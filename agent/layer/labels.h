/* The app's debug labels. Regions belong to a queue, and may span buffers and submits. */
#ifndef PT_LAYER_LABELS_H
#define PT_LAYER_LABELS_H
#include "agent/layer/device.h"

void pt_labels_push(pt_labels *open, const char *name);
/* A capture may begin inside a region, so there may be none to end. */
void pt_labels_pop(pt_labels *open);
void pt_labels_free(pt_labels *labels);

/* Replaces *labels by a copy of the regions that are open on the queue. */
void pt_labels_copy_open(pt_labels *labels, const struct pt_queue *queue);
/* Keeps only those that are still open. */
void pt_labels_keep_open(pt_labels *labels, const struct pt_queue *queue);
#endif
