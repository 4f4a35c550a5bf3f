/* Images, their views, and framebuffers. */
#ifndef PT_LAYER_IMAGES_H
#define PT_LAYER_IMAGES_H
#include "agent/layer/core/arena.h"
#include "agent/layer/objects/layouts.h"
#include "agent/layer/objects/memory.h"

#define PT_IMAGE_COPIES (VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT)
#define PT_IMAGE_DRAWN                                                                             \
    (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)

struct pt_image {
    VkImage handle;
    VkImageType type;
    VkFormat format;
    VkExtent3D extent;
    VkSampleCountFlagBits samples;
    struct pt_image_shape shape;
    VkImageUsageFlags usage; /* with what the layer has added */
    bool is_special;         /* of a kind that no snapshot can hold */
    bool is_exposed;         /* it can be read in a way that no log shows */
    bool is_presentable;     /* it has been in a layout for presenting */
    VkSwapchainKHR swapchain;
    uint32_t window; /* of that swapchain; or 0 */
    struct pt_binding binding;
    VkDeviceSize size;
    char name[128]; /* the app's; pt_names_mutex guards it */

    /* After all that has gone to the driver: */
    uint64_t defined_at;    /* counts transitions from UNDEFINED, which take memory from an alias */
    VkImageLayout *layouts; /* inside this block */
    struct pt_numbered numbered;
};

struct pt_vk_image_view {
    VkImage image;
    VkFormat format;
    VkImageSubresourceRange range;
};

struct pt_framebuffer {
    uint32_t layers, count; /* no views if it is imageless */
    VkImageView views[];
};

static inline struct pt_image *pt_image_of(const struct pt_vk_device *device, VkImage handle)
{
    return pt_table_get(&device->objects->images, PT_KEY(handle));
}

/* `window` is 0 without a swapchain. */
void pt_image_add(const struct pt_vk_device *device, const VkImageCreateInfo *info, VkImage handle,
                  VkSwapchainKHR swapchain, uint32_t window);
/* Adds to the usage in a copy of a create info: to its field, or to a copy of the wider one in its
 * chain. */
void pt_image_usage_add(struct pt_arena *arena, VkImageUsageFlags *usage, const void **chain,
                        VkImageUsageFlags added);
/* `start` is as for pt_layouts_change. */
void pt_image_change(struct pt_image *image, const struct pt_transition *change,
                     VkImageLayout *start);
/* Whether another image has taken over its memory. Hold the lifetime lock. */
bool pt_image_is_stale(const struct pt_vk_device *device, const struct pt_image *image);

extern const struct pt_hook pt_image_hooks[];
#endif
