/* Names a buffer's passes when it is submitted, since a label may come from an earlier submit. */
#ifndef PT_LAYER_LIVE_NAMES_H
#define PT_LAYER_LIVE_NAMES_H
#include "agent/layer/live/stamps.h"

/* Moves the walk's labels on, also for a buffer with no pass. False when out of memory. */
bool pt_live_name_passes(struct pt_vk_queue *queue, struct pt_log_walk *walk,
                         const struct pt_command_buffer *buffer);
#endif
