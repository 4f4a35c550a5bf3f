/* The picture of the image that a frame presents. */
#ifndef PT_LAYER_PICTURE_H
#define PT_LAYER_PICTURE_H
#include "agent/layer/objects/images.h"
#include "wire/records.h"

/* All zeroes is none. */
struct pt_screenshot {
    struct pt_picture picture;
    const char *format;
    size_t texel_bytes;
    pt_bytes pixels;
};

bool pt_picture_can_read(VkFormat format);
/* The image must have contents, in such a format. False, after pt_fail, on failure. */
bool pt_picture_take(const struct pt_vk_queue *queue, const struct pt_image *image,
                     struct pt_screenshot *out);
#endif
