/* The contents of all that a run of batches may write, from before its first execution and from
 * after it. The device must be idle for each call. What fails notes why, with pt_fail. */
#ifndef PT_LAYER_SNAPSHOT_H
#define PT_LAYER_SNAPSHOT_H
#include "agent/layer/core/internal.h"
#include "agent/layer/measure/state_restore.h"

enum pt_moment {
    PT_BEFORE, /* the images are in the layouts that the run starts from */
    PT_AFTER,  /* and here in those that it leaves */
    PT_MOMENTS,
};

/* Each includes those before it. */
enum pt_restore_scope {
    PT_RESTORE_DRIFTING, /* buffers that a repeat changes further, and so could overflow */
    PT_RESTORE_CHANGED,  /* all images, and the buffers that an execution has changed */
    PT_RESTORE_ALL,
};

struct pt_kept_image {
    const struct pt_image *image;
    const VkImageLayout *layouts[PT_MOMENTS]; /* NULL while an alias has its memory */
    VkImage twins[PT_MOMENTS];
    VkDeviceMemory memory[PT_MOMENTS];
};

struct pt_kept_buffer {
    VkBuffer handle;
    VkDeviceSize size, at; /* in each of the host's copies */
    bool is_shared;        /* so only what the GPU has changed may be put back */
    enum pt_restore_scope scope;
    PT_VEC(VkBufferCopy) regions;
};

struct pt_snapshot {
    const struct pt_vk_queue *queue;
    VkDeviceSize budget;            /* left, for each moment */
    const char *incomplete_because; /* or NULL */
    PT_VEC(struct pt_kept_image) images;
    PT_VEC(struct pt_kept_buffer) buffers;
    VkDeviceSize buffer_bytes;
    struct pt_host_buffer copies[PT_MOMENTS];
};

#define PT_SNAPSHOT_NO_MEMORY                                                                      \
    "there is too little memory for a copy of all that the frame may write"

/* Makes an empty one. */
void pt_snapshot_begin(struct pt_snapshot *snapshot, const struct pt_vk_queue *queue);
/* Chooses what to keep, and takes the memory. It borrows from `changes`. */
bool pt_snapshot_plan(struct pt_snapshot *snapshot, const struct pt_vk_queue *queue,
                      const struct pt_state_restore *changes);
bool pt_snapshot_take(const struct pt_snapshot *snapshot, enum pt_moment moment);
bool pt_snapshot_restore(const struct pt_snapshot *snapshot, enum pt_moment moment,
                         enum pt_restore_scope scope);
void pt_snapshot_free(struct pt_snapshot *snapshot);
#endif
