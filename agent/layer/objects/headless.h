/* VK_EXT_headless_surface on any driver: surfaces that exist only here, and swapchains of plain
 * images. The layers below never see either. */
#ifndef PT_LAYER_HEADLESS_H
#define PT_LAYER_HEADLESS_H
#include "agent/layer/core/device.h"

#define PT_MAX_SWAPCHAIN_IMAGES 16

/* In place of the command that makes a surface of any kind. */
VKAPI_ATTR VkResult VKAPI_CALL pt_surface_create(VkInstance instance, const void *info,
                                                 const VkAllocationCallbacks *allocator,
                                                 VkSurfaceKHR *out);
bool pt_surface_is_ours(VkSurfaceKHR surface);

extern const struct pt_hook pt_headless_surface_hooks[], pt_headless_swapchain_hooks[];
#endif
