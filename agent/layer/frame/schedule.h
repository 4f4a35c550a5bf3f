/* Counts frames and submits, tells the agent of them, and begins and ends the frames that the setup
 * asks for. All but the first need the holder's lock, from pt_holder_enter. */
#ifndef PT_LAYER_SCHEDULE_H
#define PT_LAYER_SCHEDULE_H
#include "agent/layer/log/batch.h"

void pt_schedule_init(void);
/* Round each of the app's calls to submit. */
void pt_schedule_before_submit(const struct pt_vk_device *device, bool is_empty);
void pt_schedule_after_submit(const struct pt_vk_device *device);
/* For each batch of the frame that is being collected. */
void pt_schedule_note_batch(const struct pt_batch *batch);
/* Call it before the present goes to the driver. */
void pt_schedule_present(const struct pt_vk_device *device, const VkPresentInfoKHR *info);
#endif
