/* Reads a multisampled depth image with a shader. */
#ifndef PT_LAYER_FIRST_SAMPLE_H
#define PT_LAYER_FIRST_SAMPLE_H
#include "agent/layer/core/internal.h"

/* The push constants of shaders/first_sample.comp. */
struct pt_row_shape {
    uint32_t width, height; /* of the image */
    uint32_t stride, rows;  /* of the buffer: texels from one row to the next, and how many rows */
};

/* Writes floats, and waits for that. The view's image is in the general layout, and the buffer has
 * storage usage. False, after pt_fail, on failure. */
bool pt_first_sample_read(const struct pt_vk_queue *queue, VkImageView view,
                          const struct pt_row_shape *shape, VkBuffer target);
#endif
