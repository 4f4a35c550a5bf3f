/* What a segment's images and buffers held before it ran, kept so that every loop can start from
 * the same. Only in a replay whose job says to restore. What cannot be kept is left as it is, and
 * the host then still finds the drift. */
#ifndef PT_LAYER_BACKUP_H
#define PT_LAYER_BACKUP_H
#include "agent/layer/batch.h"
#include "agent/layer/own.h"

struct pt_kept_image {
    VkImage image, twin; /* no twin if there was no memory for one */
    VkDeviceMemory memory;
    uint32_t number;
    struct pt_queue *queue;
    bool *held; /* for each of its subresources: it had contents */
};

/* A run of bytes that one batch changed, and what it held before. */
struct pt_buffer_change {
    VkDeviceSize offset, size;
    size_t old; /* where in its buffer's `old` */
};

struct pt_kept_buffer {
    VkBuffer buffer;
    uint32_t number;
    struct pt_queue *queue;
    PT_VEC(struct pt_buffer_change) changes; /* in the order of their batches */
    pt_bytes old;
    struct pt_own_buffer start; /* made when the segment closes */
};

struct pt_putting_back {
    struct pt_queue *queue;
    VkCommandBuffer commands;
};

/* All zeroes is empty. */
struct pt_backup {
    struct pt_map images, buffers; /* of the two above, by handle */
    PT_VEC(struct pt_putting_back) steps;
};

/* Submits a batch that can run now, having kept what it may overwrite. Waits for it to finish. */
VkResult pt_backup_submit(struct pt_backup *backup, const struct pt_batch *batch);
/* Call it once the segment has closed and the device is idle. `serial` is the segment's. */
bool pt_backup_prepare(struct pt_backup *backup, uint32_t serial);
/* Puts them back, after the layouts have been. Waits for that. */
bool pt_backup_restore(const struct pt_backup *backup);
void pt_backup_free(struct pt_backup *backup);

/* ---- Between its files ---- */

/* Both versions of each buffer that a batch may write. */
struct pt_buffer_watch {
    PT_VEC(VkBuffer) buffers;
    struct pt_own_buffer copies;
    VkDeviceSize bytes; /* of one version of them all */
};

/* Each records into `commands`, which the caller runs on the queue. */
void pt_keep_images(struct pt_backup *backup, const struct pt_batch *batch,
                    VkCommandBuffer commands);
void pt_put_back_image(const struct pt_kept_image *kept, uint32_t serial, VkCommandBuffer commands);
void pt_kept_image_free(void *kept);

void pt_watch_buffers(struct pt_buffer_watch *watch, const struct pt_device *device);
void pt_copy_watched(const struct pt_buffer_watch *watch, const struct pt_device *device,
                     bool after, VkCommandBuffer commands);
/* Keeps the differences, and ends the watch. */
void pt_keep_buffers(struct pt_backup *backup, struct pt_buffer_watch *watch,
                     struct pt_queue *queue);
bool pt_put_back_buffer(struct pt_kept_buffer *kept, VkCommandBuffer commands);
void pt_kept_buffer_free(void *kept);

/* Starts a buffer with a barrier. pt_backup_run ends it with one, runs it, waits and frees it. */
VkCommandBuffer pt_backup_begin(struct pt_queue *queue);
bool pt_backup_run(struct pt_queue *queue, VkCommandBuffer commands);
#endif
