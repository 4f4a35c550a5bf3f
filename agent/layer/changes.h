/* What a segment changes that must be put back before it can run again: image layouts, events,
 * and the app's own queries. */
#ifndef PT_LAYER_CHANGES_H
#define PT_LAYER_CHANGES_H
#include "agent/layer/recording.h"

struct pt_written_query {
    struct pt_query query;
    struct pt_queue *queue;
};

struct pt_changes {
    PT_VEC(VkImage) images;
    struct pt_map events;
    PT_VEC(struct pt_written_query) queries; /* that the segment writes without resetting first */
};

/* Follows a step that changes any of these, as the queue runs it. Layouts are followed outside
 * the frame too, where `changes` is NULL. `serial` is the segment's. */
void pt_changes_note(struct pt_changes *changes, uint32_t serial, struct pt_queue *queue,
                     const struct pt_step *step);
/* Records the part of the undoing that falls to one queue. */
bool pt_changes_record_undo(const struct pt_changes *changes, uint32_t serial,
                            const struct pt_queue *queue, VkCommandBuffer commands);
/* Does the rest, while the device is idle. */
void pt_changes_undo_on_host(const struct pt_changes *changes);
void pt_changes_free(struct pt_changes *changes);
#endif
