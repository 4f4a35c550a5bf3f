/* The regions that the app's labels mark. A region never changes and holds the one round it, so a
 * pointer to the innermost stands for all that were open at some moment; NULL is none. */
#ifndef PT_LAYER_LABELS_H
#define PT_LAYER_LABELS_H
#include "agent/layer/core/device.h"

#define PT_MOST_LABELS 32 /* the innermost that count; an app that never ends any piles them up */

struct pt_region {
    struct pt_region *outer;
    atomic_uint users;
    uint32_t id, depth; /* from 1; an inner one has the greater id */
    char name[];
};

void pt_region_release(struct pt_region *region);
/* These three let go of *open, and hold what they put there. */
void pt_region_begin(struct pt_region **open, const char *name);
void pt_region_end(struct pt_region **open);
void pt_region_set(struct pt_region **open, struct pt_region *to);
/* The innermost that holds both. */
struct pt_region *pt_region_common(struct pt_region *one, struct pt_region *other);

/* Holds the queue's own open labels. */
struct pt_region *pt_queue_labels(struct pt_vk_queue *queue);

extern const struct pt_hook pt_label_hooks[];
#endif
