/* The images that a stage writes, and how it leaves them. No call to a driver. */
#ifndef PT_LAYER_WRITTEN_IMAGES_H
#define PT_LAYER_WRITTEN_IMAGES_H
#include "agent/layer/measure/works.h"

struct pt_written_image {
    const struct pt_image *image;
    const char *role; /* as in a pt_stage_image */
    VkFormat format;  /* of the view */
    VkImageLayout layout;
    VkImageAspectFlags aspects; /* that must change their layout together */
    uint32_t level, first_layer, layers;
    VkRect2D area;
};

typedef PT_VEC(struct pt_written_image) pt_written_images;

/* Appends them, with colour before depth. `entry` begins the stage, or a part of its pass. False
 * when out of memory. */
bool pt_written_images_list(const struct pt_vk_device *device, const struct pt_known_work *stage,
                            const struct pt_log_entry *entry, pt_written_images *out);
/* With multiview, up to the last view. */
uint32_t pt_pass_layers(const struct pt_vk_device *device, const struct pt_pass_begin *begin);
VkRect2D pt_pass_area(const struct pt_pass_begin *begin);
#endif
