#include "agent/layer/picture.h"

#include "agent/layer/formats.h"
#include "agent/layer/own.h"

#include <string.h>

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

static void send_pixels(const struct encoding *encoding, const uint8_t *pixels, size_t count)
{
    enum {
        STEP = 16384 /* pixels in a record, which keeps the agent's memory small */
    };
    uint8_t rgb[3 * STEP];
    for (size_t first = 0; first < count; first += STEP) {
        size_t step = PT_MIN(STEP, count - first);
        for (size_t i = 0; i < step; i++)
            convert(encoding, pixels + (first + i) * encoding->bytes, rgb + 3 * i);
        pt_layer_send(PT_RECORD(PIXELS, .pixels.rgb = {rgb, 3 * step, 0}));
    }
}

static uint64_t hash(const uint8_t *bytes, size_t size)
{
    uint64_t state = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, PT_MIN(8, size - at));
        state = (state ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        state ^= state >> 29;
    }
    return state;
}

static void record_copy(const struct pt_device *device, VkCommandBuffer commands, VkImage image,
                        VkExtent2D extent, VkBuffer target)
{
    VkImageMemoryBarrier layout = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                   .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
                                   .oldLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                                   .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                   .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                   .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                   .image = image,
                                   .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {extent.width, extent.height, 1}};
    VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    device->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &layout);
    device->vk.CmdCopyImageToBuffer(commands, image, layout.newLayout, target, 1, &region);
    layout.srcAccessMask = layout.dstAccessMask = 0;
    layout.oldLayout = layout.newLayout;
    layout.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    device->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                  VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 1, &layout);
}

static void take(struct pt_queue *queue, VkImage image, const struct encoding *encoding,
                 VkExtent2D extent)
{
    struct pt_device *device = queue->device;
    size_t count = (size_t)extent.width * extent.height, size = count * encoding->bytes;
    struct pt_own_buffer target;
    VkCommandBuffer commands = NULL;
    void *pixels;
    if (pt_own_buffer_create(device, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT, &target))
        commands = pt_own_begin(device, queue->family);
    if (commands)
        record_copy(device, commands, image, extent, target.handle);
    if (commands && PT_SUCCEEDS(device->vk.EndCommandBuffer(commands)) &&
        pt_own_submit(queue, commands, 0) && PT_SUCCEEDS(device->vk.QueueWaitIdle(queue->handle)) &&
        PT_SUCCEEDS(device->vk.MapMemory(device->handle, target.memory, 0, size, 0, &pixels))) {
        pt_layer_send(
            PT_RECORD(PICTURE, .picture = {extent.width, extent.height, hash(pixels, size)}));
        if (pt_layer_job()->picture == PT_PICTURE_PIXELS)
            send_pixels(encoding, pixels, count);
    }
    pt_own_free(device, queue->family, commands);
    pt_own_buffer_destroy(device, &target);
}

void pt_picture_take_once(struct pt_queue *queue, VkImage image, VkFormat format, VkExtent2D extent)
{
    static bool taken;
    if (taken || pt_layer_job()->picture == PT_PICTURE_NONE || pt_layer_stopped())
        return;
    taken = true;
    const struct encoding *encoding = encodings;
    while (encoding < encodings + PT_COUNT(encodings) && encoding->format != format)
        encoding++;
    if (encoding == encodings + PT_COUNT(encodings))
        pt_layer_notice(PT_NOTICE_INFO, "There is no picture: passtime cannot read the format %s.",
                        pt_format_name(format));
    else if (queue->blocked)
        pt_layer_notice(PT_NOTICE_INFO, "There is no picture: its queue still waits for the app.");
    else
        take(queue, image, encoding, extent);
    pt_layer_flush();
}
