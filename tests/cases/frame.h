/* The main window, and the usual frame in it. `n` counts frames from 1. */
#ifndef PT_CASES_FRAME_H
#define PT_CASES_FRAME_H
#include "tests/cases/window.h"

extern struct window main_window;

/* Opens the instance, the device and the main window. */
void start_with(struct device_needs needs);
void start_plainly(void);

/* Waits for the frame that last used this one's command buffer, and begins that. */
VkCommandBuffer begin_frame(uint32_t n);
/* Adds Final, and submits. Returns the image to present. */
uint32_t send_frame(uint32_t n, VkFence done);
void end_frame(uint32_t n);
void usual_frame(uint32_t n);
#endif
