/* Finds out what a replay's device is, and turns on what measuring it needs. */
#ifndef PT_LAYER_ABILITIES_H
#define PT_LAYER_ABILITIES_H
#include "agent/layer/device.h"

/* Calls `next` with more features and extensions than `info` has, and notes them in *device. */
VkResult pt_abilities_create_device(struct pt_device *device, PFN_vkCreateDevice next,
                                    const VkDeviceCreateInfo *info,
                                    const VkAllocationCallbacks *allocator, VkDevice *out);
/* Sends the gpu record, and what limits the measuring of this device. */
void pt_abilities_report(const struct pt_device *device);
#endif
