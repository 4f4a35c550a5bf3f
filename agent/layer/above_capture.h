/* A second layer, which goes above GFXReconstruct's capture layer. It marks the app's submits, so
 * that ours below can tell them from those with which the capture layer reads its snapshot. */
#ifndef PT_LAYER_ABOVE_CAPTURE_H
#define PT_LAYER_ABOVE_CAPTURE_H
#include <vulkan/vulkan_core.h>

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_above_capture_in_instance(VkInstance instance,
                                                                      const char *name);
VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_above_capture_in_device(VkDevice device,
                                                                    const char *name);
#endif
