/* A frame runs from one present of a window to the end of the next. It is in the ring from then on,
 * and gets its GPU time once the GPU has finished all that was submitted during it. */
#ifndef PT_LAYER_LIVE_FRAMES_H
#define PT_LAYER_LIVE_FRAMES_H
#include "agent/layer/objects/windows.h"

void pt_live_add_swapchain(const struct pt_vk_device *device, struct pt_app_window shown,
                           bool vsync);
void pt_live_remove_swapchain(uint32_t number);
/* Those whose surface has gone, and those of that device, which may be NULL. */
void pt_live_close_windows(const struct pt_vk_device *device);
/* For a forked child, which must not go on with its parent's. It needs no lock. */
void pt_live_forget_windows(void);
/* A window's first frame starts at its first acquire, so that loading is no part of it. */
void pt_live_start_window(uint32_t number);
void pt_live_end_frame(uint32_t number);
/* Gives finished work to its frames. With `all`, waits for none. */
void pt_live_advance(bool all);
#endif
