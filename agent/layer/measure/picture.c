#include "agent/layer/measure/picture.h"

#include "agent/layer/core/hash.h"
#include "agent/layer/core/internal.h"

static const struct readable {
    VkFormat vulkan;
    enum pt_pixel_format format;
} readables[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, PT_PIXEL_BGRA8},
    {VK_FORMAT_B8G8R8A8_SRGB, PT_PIXEL_BGRA8},
    {VK_FORMAT_R8G8B8A8_UNORM, PT_PIXEL_RGBA8},
    {VK_FORMAT_R8G8B8A8_SRGB, PT_PIXEL_RGBA8},
    {VK_FORMAT_A8B8G8R8_UNORM_PACK32, PT_PIXEL_RGBA8},
    {VK_FORMAT_A8B8G8R8_SRGB_PACK32, PT_PIXEL_RGBA8},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, PT_PIXEL_RGB10A2},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, PT_PIXEL_BGR10A2},
    {VK_FORMAT_R5G6B5_UNORM_PACK16, PT_PIXEL_BGR565},
    {VK_FORMAT_B5G6R5_UNORM_PACK16, PT_PIXEL_RGB565},
    {VK_FORMAT_R16G16B16A16_UNORM, PT_PIXEL_RGBA16},
    {VK_FORMAT_R16G16B16A16_SFLOAT, PT_PIXEL_RGBA16F},
};

static const struct readable *find_readable(VkFormat format)
{
    for (size_t i = 0; i < PT_COUNT(readables); i++)
        if (readables[i].vulkan == format)
            return &readables[i];
    return NULL;
}

bool pt_picture_can_read(VkFormat format)
{
    return find_readable(format);
}

static void record_copy(const struct pt_vk_device *device, VkCommandBuffer commands,
                        const struct pt_image *image, VkBuffer target)
{
    const VkImageLayout working = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageSubresourceRange range = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = image->extent};
    pt_internal_transition(device, commands, image->handle, range, *image->layouts, working);
    device->vk->CmdCopyImageToBuffer(commands, image->handle, working, target, 1, &region);
    pt_internal_transition(device, commands, image->handle, range, working, *image->layouts);
    pt_internal_barrier_to_host(device, commands);
}

bool pt_picture_take(const struct pt_vk_queue *queue, const struct pt_image *image,
                     struct pt_screenshot *out)
{
    const enum pt_pixel_format format = find_readable(image->format)->format;
    const size_t size = (size_t)image->extent.width * image->extent.height * pt_pixel_bytes(format);
    struct pt_host_buffer target;
    VkCommandBuffer commands = NULL;
    if (pt_host_buffer_create(queue->device, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &target))
        commands = pt_internal_begin(queue);
    if (commands)
        record_copy(queue->device, commands, image, target.handle);
    const bool ok = pt_internal_run(queue, commands) &&
                    PT_ALLOCATED(pt_bytes_append(&out->pixels, target.data, size));
    if (ok) {
        out->format = format;
        out->picture = (struct pt_picture){image->extent.width, image->extent.height,
                                           pt_hash(0, out->pixels.items, size)};
    }
    pt_host_buffer_destroy(queue->device, &target);
    return ok;
}
