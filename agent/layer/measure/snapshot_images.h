/* A snapshot's images. Each is copied whole to a twin, even one that the run discards: a shader may
 * have read it first, which no log shows. */
#ifndef PT_LAYER_SNAPSHOT_IMAGES_H
#define PT_LAYER_SNAPSHOT_IMAGES_H
#include "agent/layer/measure/snapshot.h"

/* Adds it, unless it cannot be copied. `start` is borrowed. False when out of memory. */
bool pt_snapshot_keep_image(struct pt_snapshot *snapshot, const struct pt_image *image,
                            const VkImageLayout *start);
bool pt_snapshot_plan_images(struct pt_snapshot *snapshot, const struct pt_state_restore *changes);
bool pt_snapshot_copy_images(const struct pt_snapshot *snapshot, enum pt_moment moment, bool back,
                             VkCommandBuffer commands);
void pt_snapshot_free_images(struct pt_snapshot *snapshot);
#endif
