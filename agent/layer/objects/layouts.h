/* The layout of each part of an image. Arithmetic alone: no call to a driver, and no lock. */
#ifndef PT_LAYER_LAYOUTS_H
#define PT_LAYER_LAYOUTS_H
#include "base/vec.h"

#include <vulkan/vulkan_core.h>

/* An array of layouts goes by level, then layer, then two aspects: colour or depth, and stencil. */
struct pt_image_shape {
    VkImageAspectFlags aspects;
    uint32_t levels, layers;
};

struct pt_transition {
    VkImage image;
    VkImageSubresourceRange range;
    VkImageLayout from, to;
};

#define PT_LAYOUT_UNSEEN VK_IMAGE_LAYOUT_MAX_ENUM

static inline size_t pt_layout_count(const struct pt_image_shape *shape)
{
    return (size_t)2 * shape->levels * shape->layers;
}

/* No barrier can lead to the others. */
static inline bool pt_layout_has_contents(VkImageLayout layout)
{
    return layout != VK_IMAGE_LAYOUT_UNDEFINED && layout != VK_IMAGE_LAYOUT_PREINITIALIZED;
}

/* Changes `now`. In `start`, if given, each part that is still PT_LAYOUT_UNSEEN gets the layout
 * that it had before. */
void pt_layouts_change(const struct pt_image_shape *shape, const struct pt_transition *change,
                       VkImageLayout *now, VkImageLayout *start);

/* Layers of one level that can share a barrier. */
struct pt_layout_span {
    VkImageSubresourceRange range;
    VkImageLayout from, to;
};

typedef PT_VEC(struct pt_layout_span) pt_layout_spans;

/* Appends the parts that have contents in `to`. False when out of memory. */
bool pt_layouts_list(const struct pt_image_shape *shape, const VkImageLayout *from,
                     const VkImageLayout *to, pt_layout_spans *out);
#endif
