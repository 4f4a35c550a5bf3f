/* VK_EXT_headless_surface on any driver: surfaces that exist only here, and swapchains of plain
 * images. The layers below never see either. */
#ifndef PT_LAYER_HEADLESS_H
#define PT_LAYER_HEADLESS_H
#include "agent/layer/layer.h"

#define PT_MAX_SWAPCHAIN_IMAGES 16

VkResult pt_surface_create(VkSurfaceKHR *out);
bool pt_surface_is_ours(VkSurfaceKHR surface);
#endif
