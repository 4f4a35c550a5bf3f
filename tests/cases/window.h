/* X11 windows, with their swapchains. */
#ifndef PT_CASES_WINDOW_H
#define PT_CASES_WINDOW_H
#include "tests/cases/commands.h"

enum {
    MOST_IMAGES = 8
};

struct window {
    uint32_t id;
    VkSurfaceKHR surface;
    VkSwapchainKHR chain;
    VkPipeline pipeline;
    uint32_t side, count, presents;
    uint32_t lag; /* presents by which they trail the submits. The saved picture is so much later */
    bool is_still; /* every frame has the same picture */
    VkImage images[MOST_IMAGES];
    VkImageView views[MOST_IMAGES];
    VkSemaphore acquired[IN_FLIGHT], drawn[MOST_IMAGES];
};

/* Call it before any window opens. The image of that present to that window is then saved as a BMP
 * file, for comparing with what a profile shows. */
void save_picture_at(const struct window *window, uint32_t present, const char *path);

void open_window(struct window *w, uint32_t side);
/* Makes a swapchain of that size, in place of any earlier one. */
void size_window(struct window *w, uint32_t side);
void close_window(struct window *w);

/* Signals w->acquired[n % IN_FLIGHT]. */
uint32_t acquire_image(struct window *w, uint32_t n);
/* One draw, of a picture that differs with `n`. */
void record_show(VkCommandBuffer c, const struct window *w, uint32_t index, const char *name,
                 uint32_t n);
/* Each waits for w->drawn[index]. */
void present_image(struct window *w, uint32_t index);
void present_together(struct window *first, struct window *second, const uint32_t indices[2]);
#endif
