/* What each system's entry points give to its loader. */
#ifndef PT_LAYER_ENTRY_POINTS_H
#define PT_LAYER_ENTRY_POINTS_H
#include "agent/layer/core/setup.h"

#include <vulkan/vulkan_core.h>

#define PT_EXPORT __attribute__((visibility("default")))

/* Reads the setup and chooses the hooks. Later calls do nothing. */
void pt_layer_start(const struct pt_platform *platform);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_look_up_in_instance(VkInstance instance,
                                                                const char *name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_look_up_in_device(VkDevice device, const char *name);
#endif
