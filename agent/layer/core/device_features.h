/* What a device is and can do, and the features that measuring adds to the app's. */
#ifndef PT_LAYER_DEVICE_FEATURES_H
#define PT_LAYER_DEVICE_FEATURES_H
#include "agent/layer/core/device.h"
#include "agent/layer/core/identity.h"
#include "wire/records.h"

/* Calls `next` with a changed copy of the create info, and fills in those facts of `device`. */
VkResult pt_device_create_with_features(struct pt_vk_device *device, PFN_vkCreateDevice next,
                                        const VkDeviceCreateInfo *info,
                                        const VkAllocationCallbacks *allocator, VkDevice *out);
/* It borrows from both arguments. */
struct pt_gpu pt_device_describe(const struct pt_vk_device *device, struct pt_serial *serial);
#endif
