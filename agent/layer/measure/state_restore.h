/* What a run of batches changes that its repeat must find as it was: image layouts, events and the
 * app's queries. And which images and buffers its commands name as targets. */
#ifndef PT_LAYER_STATE_RESTORE_H
#define PT_LAYER_STATE_RESTORE_H
#include "agent/layer/log/batch.h"

struct pt_changed_image {
    struct pt_image *image;          /* its layouts are those after the run */
    VkImageLayout *start;            /* and these before it */
    const struct pt_vk_queue *queue; /* the last to change one */
    bool is_written;
};

struct pt_changed_event {
    VkEvent event;
    enum pt_event_use first_use;
    const struct pt_vk_queue *queue;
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
struct pt_state_restore {
    PT_VEC(struct pt_changed_image) images;
    PT_VEC(VkBuffer) buffers;
    PT_VEC(struct pt_changed_event) events;
    PT_VEC(struct pt_used_pool) pools;
    bool has_unknown_writes;
};

/* Applies the batches' transitions to the images, even if it fails for want of memory. */
bool pt_state_restore_survey(struct pt_state_restore *changes, const pt_batches *batches);
struct pt_used_pool *pt_state_restore_pool(const struct pt_state_restore *changes,
                                           VkQueryPool pool);
/* The queries are reset on the queue that `resets_queries`, of which there is one at most. */
bool pt_state_restore_record_undo(const struct pt_state_restore *changes,
                                  const struct pt_vk_queue *queue, bool resets_queries,
                                  VkCommandBuffer commands);
void pt_state_restore_undo_on_host(const struct pt_state_restore *changes);
void pt_state_restore_free(struct pt_state_restore *changes, const struct pt_vk_device *device);

/* Applies the transitions and labels of a batch that goes to the driver as it is. */
void pt_batch_track(const struct pt_batch *batch);
#endif
