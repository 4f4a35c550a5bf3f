/* Follows the running app, for live bars and system profiles. */
#ifndef PT_LAYER_LIVE_HOOKS_H
#define PT_LAYER_LIVE_HOOKS_H
#include "agent/layer/core/device.h"

/* Call these without the lock: the first before the first instance is made, and the second while
 * the device still exists. */
void pt_live_start(void);
void pt_live_forget_device(const struct pt_vk_device *device);
#endif
