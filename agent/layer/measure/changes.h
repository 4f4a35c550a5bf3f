/* What a run of batches changes that its repeat must find as it was: image layouts, events and the
 * app's queries. And which images and buffers its commands name as targets. */
#ifndef PT_LAYER_CHANGES_H
#define PT_LAYER_CHANGES_H
#include "agent/layer/log/batch.h"

struct pt_changed_image {
    struct pt_image *image;       /* its layouts are those after the run */
    VkImageLayout *start;         /* and these before it */
    const struct pt_queue *queue; /* the last to change one */
    bool is_written;
};

struct pt_changed_event {
    VkEvent event;
    enum pt_event_use first_use;
    const struct pt_queue *queue;
    bool is_reset_later;
};

/* A repeat writes to a shadow of the app's pool, so that the app gets the first results. */
struct pt_used_pool {
    VkQueryPool pool;
    VkQueryPool shadow; /* the pool itself, if a buffer that cannot be changed uses it */
    uint32_t count;
    struct pt_used_query {
        bool is_seen;
        bool needs_reset; /* its first use is a write */
        bool is_ready;    /* for a variant: the shadow has a result at this point */
    } * queries;
};

/* All zeroes is none. */
struct pt_changes {
    PT_VEC(struct pt_changed_image) images;
    PT_VEC(VkBuffer) buffers;
    PT_VEC(struct pt_changed_event) events;
    PT_VEC(struct pt_used_pool) pools;
    bool has_unknown_writes;
};

/* Applies the batches' transitions to the images, even if it fails for want of memory. */
bool pt_changes_survey(struct pt_changes *changes, const pt_batches *batches);
struct pt_used_pool *pt_changes_pool(const struct pt_changes *changes, VkQueryPool pool);
/* The queries are reset on the queue that `resets_queries`, of which there is one at most. */
bool pt_changes_record_undo(const struct pt_changes *changes, const struct pt_queue *queue,
                            bool resets_queries, VkCommandBuffer commands);
void pt_changes_undo_on_host(const struct pt_changes *changes);
void pt_changes_free(struct pt_changes *changes, const struct pt_device *device);

/* Applies the transitions and labels of a batch that goes to the driver as it is. */
void pt_batch_track(const struct pt_batch *batch);
#endif
