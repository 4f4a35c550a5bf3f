/* Starts and ends what each part of the layer keeps for a device. */
#ifndef PT_LAYER_DEVICES_H
#define PT_LAYER_DEVICES_H
#include "agent/layer/core/dispatch.h"

VKAPI_ATTR VkResult VKAPI_CALL pt_layer_create_device(VkPhysicalDevice physical,
                                                      const VkDeviceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkDevice *out);
extern const struct pt_hook pt_device_hooks[];
#endif
