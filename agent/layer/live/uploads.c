#include "agent/layer/live/uploads.h"

#include "agent/layer/core/formats.h"
#include "agent/layer/live/calls.h"
#include "agent/layer/log/arguments.h"
#include "agent/layer/objects/images.h"

static _Atomic uint64_t copied, flushed;

static uint64_t region_bytes(const struct pt_image *image, VkImageSubresourceLayers part,
                             VkExtent3D size)
{
    if (!image)
        return 0;
    struct pt_format_block block = pt_format_block(image->format);
    if (part.aspectMask == VK_IMAGE_ASPECT_STENCIL_BIT)
        block.bytes = 1;
    else if (part.aspectMask == VK_IMAGE_ASPECT_DEPTH_BIT)
        block.bytes &= ~1U; /* without the stencil's byte */
    const uint32_t layers = PT_MIN(part.layerCount, image->shape.layers - part.baseArrayLayer);
    return pt_format_bytes(block, size) * layers;
}

/* Each command that writes an image has its own types, with the same members. */
#define ADD_REGIONS(sum, device, info)                                                             \
    for (uint32_t i = 0; i < (info)->regionCount; i++)                                             \
    (sum) += region_bytes(pt_image_of(device, (info)->dstImage),                                   \
                          (info)->pRegions[i].imageSubresource, (info)->pRegions[i].imageExtent)

void pt_live_uploads_record(struct pt_command_buffer *buffer, const struct pt_log_entry *entry)
{
    switch (entry->command) {
    case PT_CmdCopyBuffer:
    case PT_CmdCopyBuffer2:
    case PT_CmdUpdateBuffer:
        buffer->uploaded_bytes += pt_entry_action(entry).bytes;
        break;
    case PT_CmdCopyBufferToImage:
        ADD_REGIONS(buffer->uploaded_bytes, buffer->device,
                    PT_ARGUMENTS(CmdCopyBufferToImage, entry));
        break;
    case PT_CmdCopyBufferToImage2:
        ADD_REGIONS(buffer->uploaded_bytes, buffer->device,
                    PT_ARGUMENTS(CmdCopyBufferToImage2, entry)->pCopyBufferToImageInfo);
        break;
    case PT_CmdExecuteCommands: {
        const struct pt_CmdExecuteCommands *call = PT_ARGUMENTS(CmdExecuteCommands, entry);
        for (uint32_t i = 0; i < call->commandBufferCount; i++)
            buffer->uploaded_bytes +=
                pt_command_buffer_of(call->pCommandBuffers[i])->uploaded_bytes;
        break;
    }
    default:
        break;
    }
}

void pt_live_uploads_submit(const struct pt_command_buffer *buffer)
{
    if (buffer->uploaded_bytes)
        copied += buffer->uploaded_bytes;
}

/* A staging buffer is flushed and then copied, and counts once. */
uint64_t pt_live_uploads_take(void)
{
    const uint64_t by_copy = atomic_exchange(&copied, 0), by_flush = atomic_exchange(&flushed, 0);
    return PT_MAX(by_copy, by_flush);
}

static VKAPI_ATTR VkResult VKAPI_CALL FlushMappedMemoryRanges(VkDevice device, uint32_t count,
                                                              const VkMappedMemoryRange *ranges)
{
    PT_LIVE_CALL(UPLOAD, "vkFlushMappedMemoryRanges");
    /* VK_WHOLE_SIZE says nothing of how much the app wrote. */
    for (uint32_t i = 0; i < count; i++)
        flushed += ranges[i].size == VK_WHOLE_SIZE ? 0 : ranges[i].size;
    return pt_live_below(device)->FlushMappedMemoryRanges(device, count, ranges);
}

#ifdef VK_EXT_host_image_copy
static VKAPI_ATTR VkResult VKAPI_CALL CopyMemoryToImageEXT(VkDevice device,
                                                           const VkCopyMemoryToImageInfoEXT *info)
{
    PT_LIVE_CALL(UPLOAD, "vkCopyMemoryToImage");
    ADD_REGIONS(copied, pt_device_of(device), info);
    return pt_live_below(device)->CopyMemoryToImageEXT(device, info);
}
#endif

const struct pt_hook pt_live_upload_hooks[] = {PT_HOOK(FlushMappedMemoryRanges),
#ifdef VK_EXT_host_image_copy
                                               PT_HOOK(CopyMemoryToImageEXT),
#endif
                                               {0}};
