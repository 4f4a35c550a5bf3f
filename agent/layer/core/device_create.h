/* Makes and destroys a device, and the layer's record of it. */
#ifndef PT_LAYER_DEVICE_CREATE_H
#define PT_LAYER_DEVICE_CREATE_H
#include "agent/layer/core/device.h"

/* As vkCreateDevice. pt_device_of then knows it. */
VkResult pt_device_create(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                          const VkAllocationCallbacks *allocator, VkDevice *out);
/* Call it when the other parts of the layer have let go of the device. */
void pt_device_destroy(struct pt_vk_device *device, const VkAllocationCallbacks *allocator);
#endif
