#include "agent/layer/measure/picture.h"

#include "agent/layer/core/hash.h"
#include "agent/layer/core/internal.h"

struct encoding {
    VkFormat format;
    uint8_t bytes;             /* of a pixel */
    uint8_t shift[3], bits[3]; /* of red, green and blue */
};

static const struct encoding encodings[] = {
    {VK_FORMAT_B8G8R8A8_UNORM, 4, {16, 8, 0}, {8, 8, 8}},
    {VK_FORMAT_B8G8R8A8_SRGB, 4, {16, 8, 0}, {8, 8, 8}},
    {VK_FORMAT_R8G8B8A8_UNORM, 4, {0, 8, 16}, {8, 8, 8}},
    {VK_FORMAT_R8G8B8A8_SRGB, 4, {0, 8, 16}, {8, 8, 8}},
    {VK_FORMAT_A8B8G8R8_UNORM_PACK32, 4, {0, 8, 16}, {8, 8, 8}},
    {VK_FORMAT_A8B8G8R8_SRGB_PACK32, 4, {0, 8, 16}, {8, 8, 8}},
    {VK_FORMAT_A2B10G10R10_UNORM_PACK32, 4, {0, 10, 20}, {10, 10, 10}},
    {VK_FORMAT_A2R10G10B10_UNORM_PACK32, 4, {20, 10, 0}, {10, 10, 10}},
    {VK_FORMAT_R5G6B5_UNORM_PACK16, 2, {11, 5, 0}, {5, 6, 5}},
    {VK_FORMAT_B5G6R5_UNORM_PACK16, 2, {0, 5, 11}, {5, 6, 5}},
    {VK_FORMAT_R16G16B16A16_UNORM, 8, {0, 16, 32}, {16, 16, 16}},
    {VK_FORMAT_R16G16B16A16_SFLOAT, 8, {0, 16, 32}, {16, 16, 16}},
};

/* Half floats hold linear light; what is brighter than white is clipped. */
static uint8_t from_half(uint32_t half)
{
    if (half & 0x8000)
        return 0;
    double linear = (double)((uint64_t)(1024 + (half & 1023)) << (half >> 10)) / (1 << 25);
    if (linear < 0.0031308)
        return (uint8_t)(255 * 12.92 * linear + 0.5);
    /* The layer links no libm, so it searches for the level: the sRGB curve's power is 12/5. */
    unsigned level = 0;
    for (unsigned step = 128; step; step /= 2) {
        double edge = ((level + step - 0.5) / 255 + 0.055) / 1.055, cube = edge * edge * edge;
        if (cube * cube * cube * cube <= linear * linear * linear * linear * linear)
            level += step;
    }
    return (uint8_t)level;
}

static void convert(const struct encoding *encoding, const uint8_t *pixel, uint8_t *rgb)
{
    uint64_t packed = 0;
    memcpy(&packed, pixel, encoding->bytes);
    for (int channel = 0; channel < 3; channel++) {
        uint32_t full = (1U << encoding->bits[channel]) - 1;
        uint32_t value = (uint32_t)(packed >> encoding->shift[channel]) & full;
        rgb[channel] = encoding->format == VK_FORMAT_R16G16B16A16_SFLOAT
                           ? from_half(value)
                           : (uint8_t)((value * 255 + full / 2) / full);
    }
}

static const struct encoding *encoding_of(VkFormat format)
{
    for (size_t i = 0; i < PT_COUNT(encodings); i++)
        if (encodings[i].format == format)
            return &encodings[i];
    return NULL;
}

bool pt_picture_can_read(VkFormat format)
{
    return encoding_of(format);
}

void pt_picture_rgb(const struct pt_screenshot *shot, size_t first, size_t count, uint8_t *rgb)
{
    const struct encoding *encoding = encoding_of(shot->format);
    for (size_t i = 0; i < count; i++)
        convert(encoding, shot->pixels.items + (first + i) * encoding->bytes, rgb + 3 * i);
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
        (size_t)image->extent.width * image->extent.height * encoding_of(image->format)->bytes;
    struct pt_host_buffer target;
    VkCommandBuffer commands = NULL;
    if (pt_host_buffer_create(queue->device, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &target))
        commands = pt_internal_begin(queue);
    if (commands)
        record_copy(queue->device, commands, image, target.handle);
    const bool ok = pt_internal_run(queue, commands) &&
                    PT_ALLOCATED(pt_bytes_append(&out->pixels, target.data, size));
    if (ok) {
        out->format = image->format;
        out->picture = (struct pt_picture){image->extent.width, image->extent.height,
                                           pt_hash(0, out->pixels.items, size)};
    }
    pt_host_buffer_destroy(queue->device, &target);
    return ok;
}
