/* An X11 window, through XCB. */
#ifndef PT_KIT_WINDOW_H
#define PT_KIT_WINDOW_H
#include <stdbool.h>
#include <vulkan/vulkan.h>

#define KIT_WINDOW_EXTENSION "VK_KHR_xcb_surface"

struct kit_window;

/* Shows a window on $DISPLAY. Close it after its surface is destroyed. */
struct kit_window *kit_window_open(const char *title, VkExtent2D size);
void kit_window_close(struct kit_window *window);

uint32_t kit_window_id(const struct kit_window *window);
VkSurfaceKHR kit_window_create_surface(const struct kit_window *window, VkInstance instance);

/* Handles the events so far, without blocking. False once the window has been closed. Sets
 * *resized when the size changed, and otherwise leaves it alone. */
bool kit_window_poll(struct kit_window *window, bool *resized);
#endif
