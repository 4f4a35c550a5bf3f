/* Where frames go: a swapchain, or one plain image when the GPU has no surface. One frame is in
 * flight at a time. */
#ifndef PT_KIT_SCREEN_H
#define PT_KIT_SCREEN_H
#include "agent/sample/kit/resource.h"

enum {
    KIT_MAX_SCREEN_IMAGES = 16
};

struct kit_screen {
    VkExtent2D size; /* follows the window, so it may change in kit_screen_acquire */
    VkFormat format; /* for the picture to show: a UNORM format, holding sRGB-encoded values */

    /* The submit with the copy waits for `acquired` at the transfer stage, and signals `finished`.
     * Both are null when there is no swapchain. */
    VkSemaphore acquired, finished;

    /* Private. */
    struct kit_gpu *gpu;
    VkSurfaceFormatKHR surface_format;
    VkSwapchainKHR swapchain;
    VkImage images[KIT_MAX_SCREEN_IMAGES];
    VkSemaphore finished_by_image[KIT_MAX_SCREEN_IMAGES];
    uint32_t index;
    bool out_of_date;
};

/* Call before taking any mark for kit_gpu_release. */
void kit_screen_open(struct kit_screen *screen, struct kit_gpu *gpu, VkExtent2D size);
void kit_screen_close(struct kit_screen *screen);

/* Blocks until there is an image for the next frame. The frame before must have finished. False
 * once the window has been closed. */
bool kit_screen_acquire(struct kit_screen *screen);

/* Records one copy of the picture's first layer, which must be ready for transfer reads in
 * TRANSFER_SRC_OPTIMAL. Where the sizes differ, it copies the part that both have. */
void kit_screen_copy(const struct kit_screen *screen, VkCommandBuffer cmd,
                     const struct kit_image *picture);

void kit_screen_present(struct kit_screen *screen);
#endif
