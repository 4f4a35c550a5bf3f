/* A frame runs from one present of a window to the end of the next. It is sent once the GPU has
 * finished all that was submitted during it. */
#ifndef PT_LAYER_LIVE_FRAMES_H
#define PT_LAYER_LIVE_FRAMES_H
#include "agent/layer/objects/windows.h"

/* For each new swapchain. */
void pt_live_describe_window(struct pt_app_window shown, bool vsync);
/* A window's first frame starts at its first acquire, so that loading is no part of it. */
void pt_live_start_window(uint32_t number);
void pt_live_end_frame(uint32_t number);
/* Gives finished work to its frames, and sends those that are whole. With `all`, waits for none. */
void pt_live_advance(bool all);
#endif
