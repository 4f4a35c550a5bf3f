/* The app's windows, and which is the main one. A window is a surface, and so outlives a resize.
 * Safe on any thread. */
#ifndef PT_LAYER_WINDOWS_H
#define PT_LAYER_WINDOWS_H
#include "agent/layer/core/device.h"

struct pt_app_window {
    uint32_t number; /* from 1, in the order of opening; 0 for none */
    VkExtent2D extent;
    uint32_t presents;
};

struct pt_app_window pt_window_of(const struct pt_vk_device *device, VkSwapchainKHR swapchain);
/* The one that the setup names, or else the largest that is open. */
struct pt_app_window pt_window_main(void);
/* Counts a present, and gives its window. */
struct pt_app_window pt_window_present(const struct pt_vk_device *device, VkSwapchainKHR swapchain);
bool pt_window_exists(uint32_t number); /* its surface */
uint32_t pt_windows_opened(void);
uint32_t pt_swapchains_made(void);

extern const struct pt_hook pt_window_hooks[];
#endif
