/* Copies a few rows of the main window's image about once a second, on its way to the display, and
 * sends a small picture of them at a later present. It waits for a copy only when the app destroys
 * the swapchain. Its tier is below the frame's, so no held frame and no live figure has its work.
 */
#ifndef PT_LAYER_LIVE_PREVIEWS_H
#define PT_LAYER_LIVE_PREVIEWS_H
#include "agent/layer/core/device.h"

/* Frees what belongs to swapchains that the app has left behind. */
void pt_previews_forget_device(const struct pt_vk_device *device);

extern const struct pt_hook pt_preview_hooks[];
#endif
