/* Ways round the faults of Mesa's CPU driver. */
#ifndef PT_LAYER_LAVAPIPE_H
#define PT_LAYER_LAVAPIPE_H
#include "agent/layer/core/device.h"

/* Lavapipe writes a stamp only when it next rasterises, while vertex work, dispatches and copies
 * run at once, so their time would go to another stage. And a stamp on its own costs a round of the
 * rasteriser's threads, a sixth of a small frame. So it gets a stamp only at a submit's start and
 * at each stage's end, where it rides along with the pass, and a barrier has it written there. */
void pt_lavapipe_write_stamp(const struct pt_vk_device *device, VkCommandBuffer commands,
                             VkQueryPool pool, uint32_t query);

/* Lavapipe 22.3 crashes when a query begins after a push and before a pipeline is bound for
 * its stages. Call this at the start of a primary; on another driver it does nothing. */
bool pt_lavapipe_allow_queries(const struct pt_vk_queue *queue, VkCommandBuffer commands);
#endif
