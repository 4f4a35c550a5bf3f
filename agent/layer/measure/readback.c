#include "agent/layer/measure/readback.h"

#include "agent/layer/core/formats.h"
#include "wire/protocol.h"
#include "wire/rpc.h"
#include "wire/texels.h"

static const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;

static bool is_depth(const struct pt_written_image *written)
{
    return written->aspects & VK_IMAGE_ASPECT_DEPTH_BIT;
}

/* A copy of a depth aspect leaves the stencil out. */
static VkFormat format_of_copy(const struct pt_written_image *written)
{
    if (is_depth(written) && written->image->samples > 1)
        return VK_FORMAT_D32_SFLOAT;
    switch (written->format) {
    case VK_FORMAT_D16_UNORM_S8_UINT:
        return VK_FORMAT_D16_UNORM;
    case VK_FORMAT_D24_UNORM_S8_UINT:
        return VK_FORMAT_X8_D24_UNORM_PACK32;
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
        return VK_FORMAT_D32_SFLOAT;
    default:
        return written->format;
    }
}

static bool queue_can_copy(const struct pt_family *family, const struct pt_written_image *written)
{
    const VkExtent3D steps = family->properties.minImageTransferGranularity;
    if (is_depth(written) || written->image->samples > 1)
        return pt_family_can(family, VK_QUEUE_GRAPHICS_BIT);
    return steps.width == 1 && steps.height == 1 && steps.depth == 1;
}

static bool can_read(struct pt_readback *readback, const struct pt_written_image *written)
{
    const struct pt_image *image = written->image;
    const struct pt_stage_image *about = &readback->about;
    struct pt_texel_format texel, stored;
    if (image->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT)
        return pt_fail("it is a transient attachment, which never leaves its pass");
    if (image->is_special || !(image->usage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT))
        return pt_fail("it is of a kind that cannot be copied");
    if (!pt_texel_format_parse(about->texel_format, &texel) ||
        (!is_depth(written) && !pt_texel_format_parse(pt_format_name(image->format), &stored)))
        return pt_fail("passtime cannot show the format %s", pt_format_name(image->format));
    if (!queue_can_copy(readback->queue->family, written))
        return pt_fail("its queue cannot copy it");
    if (about->layer >= about->layers)
        return pt_fail("it has no layer %u; they run from 0 to %u", about->layer,
                       about->layers - 1);
    if (!about->width || !about->height)
        return pt_fail("the pass covers no pixel");
    if ((uint64_t)about->width * about->rows * texel.bytes > PT_MAX_TEXEL_BYTES)
        return pt_fail("it has more than %d MB", PT_MAX_TEXEL_BYTES >> 20);
    readback->texel_bytes = texel.bytes;
    return true;
}

static void choose_size(struct pt_stage_image *about, uint32_t most_pixels)
{
    const uint32_t longest = PT_MAX(PT_MAX(about->width, about->height), 1);
    uint32_t side = most_pixels ? PT_MIN(longest, PT_THUMBNAIL_SIDE) : longest;
    do {
        about->columns = (uint32_t)PT_MAX((uint64_t)about->width * side / longest, 1);
        about->rows = (uint32_t)PT_MAX((uint64_t)about->height * side / longest, 1);
    } while (most_pixels && about->columns * about->rows > most_pixels && --side);
}

/* The middle of the `index`th of `count` equal parts. */
static uint32_t middle_of(uint32_t index, uint32_t count, uint32_t length)
{
    return (uint32_t)((2 * (uint64_t)index + 1) * length / (2 * (uint64_t)count));
}

static bool make_scratch(struct pt_readback *readback, const struct pt_written_image *written)
{
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = written->image->format,
        .extent = {readback->about.width, readback->about.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = is_depth(written) ? written->image->samples : VK_SAMPLE_COUNT_1_BIT,
        .usage = PT_IMAGE_COPIES |
                 (is_depth(written)
                      ? VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                      : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)};
    return pt_own_image_create(readback->queue->device, &info, &readback->scratch);
}

/* Where texels are copied from. */
struct source {
    VkImage image;
    VkImageLayout layout;
    VkImageSubresourceLayers part;
    VkOffset3D corner;
};

static void copy_rows(const struct pt_readback *readback, const struct source *from,
                      VkCommandBuffer commands)
{
    const struct pt_row_shape *shape = &readback->shape;
    const uint32_t run = shape->rows == shape->height ? shape->rows : 1;
    VkBufferImageCopy regions[PT_THUMBNAIL_SIDE];
    for (uint32_t i = 0; i < shape->rows / run; i++) {
        regions[i] = (VkBufferImageCopy){(VkDeviceSize)i * shape->stride * readback->texel_bytes,
                                         shape->stride,
                                         0,
                                         from->part,
                                         from->corner,
                                         {shape->width, run, 1}};
        regions[i].imageOffset.y += run > 1 ? 0 : (int32_t)middle_of(i, shape->rows, shape->height);
    }
    readback->queue->device->vk->CmdCopyImageToBuffer(
        commands, from->image, from->layout, readback->buffer.handle, shape->rows / run, regions);
}

static void copy_samples(const struct pt_readback *readback, const struct pt_written_image *written,
                         const struct source *from, VkCommandBuffer commands)
{
    const struct pt_vk_device *device = readback->queue->device;
    const struct source to = {readback->scratch.handle, general,
                              .part = {from->part.aspectMask, 0, 0, 1}};
    const VkExtent3D size = {readback->shape.width, readback->shape.height, 1};
    pt_internal_transition(device, commands, to.image,
                           (VkImageSubresourceRange){written->image->shape.aspects, 0, 1, 0, 1},
                           VK_IMAGE_LAYOUT_UNDEFINED, general);
    if (is_depth(written)) {
        device->vk->CmdCopyImage(
            commands, from->image, from->layout, to.image, general, 1,
            &(VkImageCopy){from->part, from->corner, to.part, to.corner, size});
        return;
    }
    device->vk->CmdResolveImage(
        commands, from->image, from->layout, to.image, general, 1,
        &(VkImageResolve){from->part, from->corner, to.part, to.corner, size});
    pt_internal_barrier(device, commands);
    copy_rows(readback, &to, commands);
}

static void record(const struct pt_readback *readback, const struct pt_written_image *written,
                   VkCommandBuffer commands)
{
    const struct pt_vk_device *device = readback->queue->device;
    const bool has_slices = written->image->type == VK_IMAGE_TYPE_3D;
    const uint32_t layer = written->first_layer + readback->about.layer;
    const VkImageSubresourceRange range = {written->aspects, written->level, 1,
                                           has_slices ? 0 : layer, 1};
    const struct source from = {
        written->image->handle,
        written->layout == general ? general : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
        {is_depth(written) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, written->level,
         range.baseArrayLayer, 1},
        {written->area.offset.x, written->area.offset.y, has_slices ? (int32_t)layer : 0}};
    pt_internal_transition(device, commands, from.image, range, written->layout, from.layout);
    if (readback->scratch.handle)
        copy_samples(readback, written, &from, commands);
    else
        copy_rows(readback, &from, commands);
    pt_internal_transition(device, commands, from.image, range, from.layout, written->layout);
    pt_internal_barrier_to_host(device, commands);
}

void pt_readback_record(struct pt_readback *readback, const struct pt_written_image *written,
                        uint32_t most_pixels, VkCommandBuffer commands)
{
    struct pt_stage_image *about = &readback->about;
    about->image = written->image->numbered.number;
    about->role = (char *)written->role;
    about->format = (char *)pt_format_name(written->format);
    about->texel_format = (char *)pt_format_name(format_of_copy(written));
    about->samples = written->image->samples;
    about->level = written->level;
    about->layers = written->layers;
    about->width = written->area.extent.width;
    about->height = written->area.extent.height;
    choose_size(about, most_pixels);
    /* Each row must start at a multiple of four bytes. */
    readback->shape =
        (struct pt_row_shape){about->width, about->height, (about->width + 3) & ~3U, about->rows};
    if (can_read(readback, written) && (about->samples == 1 || make_scratch(readback, written)) &&
        pt_host_buffer_create(readback->queue->device,
                              (VkDeviceSize)readback->shape.stride * about->rows *
                                  readback->texel_bytes,
                              VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                              &readback->buffer)) {
        record(readback, written, commands);
        return;
    }
    about->columns = about->rows = 0;
    about->absent_because = strdup(pt_failure_take());
}

static bool pack_texels(const struct pt_readback *readback, pt_bytes *records)
{
    const struct pt_stage_image *about = &readback->about;
    const size_t each = readback->texel_bytes;
    pt_bytes piece = {0};
    bool ok = true;
    for (uint32_t y = 0; ok && y < about->rows; y++) {
        const uint8_t *row =
            (const uint8_t *)readback->buffer.data + (size_t)y * readback->shape.stride * each;
        if (about->columns == about->width)
            ok = pt_bytes_append(&piece, row, about->width * each);
        for (uint32_t x = 0; ok && about->columns < about->width && x < about->columns; x++)
            ok = pt_bytes_append(&piece, row + middle_of(x, about->columns, about->width) * each,
                                 each);
        if (piece.count < PT_DATA_BYTES && y + 1 < about->rows)
            continue;
        ok = ok && pt_pack_record(records, PT_RECORD(TEXELS, .texels = {piece}));
        piece.count = 0;
    }
    PT_VEC_FREE(&piece);
    return ok;
}

bool pt_readback_pack(const struct pt_readback *readback, pt_bytes *records)
{
    const struct pt_stage_image *about = &readback->about;
    if (about->rows && readback->scratch.samples > 1 &&
        !pt_first_sample_read(readback->queue, readback->scratch.view, &readback->shape,
                              readback->buffer.handle))
        return false;
    return PT_ALLOCATED(pt_pack_record(records, PT_RECORD(STAGE_IMAGE, .stage_image = *about)) &&
                        pack_texels(readback, records));
}

void pt_readback_free(struct pt_readback *readback)
{
    pt_own_image_destroy(readback->queue->device, &readback->scratch);
    pt_host_buffer_destroy(readback->queue->device, &readback->buffer);
    free(readback->about.absent_because);
}
