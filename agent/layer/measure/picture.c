#include "agent/layer/measure/picture.h"

#include "agent/layer/core/formats.h"
#include "agent/layer/core/hash.h"
#include "agent/layer/core/internal.h"
#include "wire/texels.h"

/* 0 for a format that the host cannot show as a window does. */
static uint32_t texel_bytes(VkFormat format)
{
    struct pt_texel_format texel;
    return pt_texel_format_parse(pt_format_name(format), &texel) && texel.channels == 3
               ? texel.bytes
               : 0;
}

bool pt_picture_can_read(VkFormat format)
{
    return texel_bytes(format);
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
    const size_t size =
        (size_t)image->extent.width * image->extent.height * texel_bytes(image->format);
    struct pt_host_buffer target;
    VkCommandBuffer commands = NULL;
    if (pt_host_buffer_create(queue->device, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &target))
        commands = pt_internal_begin(queue);
    if (commands)
        record_copy(queue->device, commands, image, target.handle);
    const bool ok = pt_internal_run(queue, commands) &&
                    PT_ALLOCATED(pt_bytes_append(&out->pixels, target.data, size));
    if (ok) {
        out->format = pt_format_name(image->format);
        out->texel_bytes = texel_bytes(image->format);
        out->picture = (struct pt_picture){image->extent.width, image->extent.height,
                                           pt_hash(0, out->pixels.items, size)};
    }
    pt_host_buffer_destroy(queue->device, &target);
    return ok;
}
