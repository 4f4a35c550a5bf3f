#include "agent/layer/log/arguments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Opens a case, with `c` for the command's arguments. */
#define CASE(command, ...)                                                                         \
    case PT_##command: {                                                                           \
        const struct pt_##command *c = PT_ARGUMENTS(command, entry);                               \
        return __VA_ARGS__;                                                                        \
    }

#define CONTENTS_INLINE_TOO ((VkRenderingFlags)0x10)

struct pt_pass_begin pt_entry_pass(const struct pt_log_entry *entry)
{
    if (entry->command == PT_CmdBeginRendering) {
        const VkRenderingInfo *info = PT_ARGUMENTS(CmdBeginRendering, entry)->pRenderingInfo;
        return (struct pt_pass_begin){NULL,
                                      info,
                                      info->renderArea.extent,
                                      info->flags & VK_RENDERING_SUSPENDING_BIT,
                                      info->flags & VK_RENDERING_RESUMING_BIT,
                                      info->renderArea.offset};
    }
    const VkRenderPassBeginInfo *info =
        entry->command == PT_CmdBeginRenderPass
            ? PT_ARGUMENTS(CmdBeginRenderPass, entry)->pRenderPassBegin
            : PT_ARGUMENTS(CmdBeginRenderPass2, entry)->pRenderPassBegin;
    return (struct pt_pass_begin){info, .area = info->renderArea.extent,
                                  .corner = info->renderArea.offset};
}

bool pt_entry_is_inline(const struct pt_log_entry *entry)
{
    const VkSubpassContents only_secondaries = VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
    switch (entry->command) {
        CASE(CmdBeginRenderPass, c->contents != only_secondaries)
        CASE(CmdBeginRenderPass2, c->pSubpassBeginInfo->contents != only_secondaries)
        CASE(CmdNextSubpass, c->contents != only_secondaries)
        CASE(CmdNextSubpass2, c->pSubpassBeginInfo->contents != only_secondaries)
        CASE(CmdBeginRendering,
             c->pRenderingInfo->flags & CONTENTS_INLINE_TOO ||
                 !(c->pRenderingInfo->flags & VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT))
    default:
        return true;
    }
}

const char *pt_entry_label(const struct pt_log_entry *entry)
{
    const char *name =
        entry->command == PT_CmdDebugMarkerBeginEXT
            ? PT_ARGUMENTS(CmdDebugMarkerBeginEXT, entry)->pMarkerInfo->pMarkerName
            : PT_ARGUMENTS(CmdBeginDebugUtilsLabelEXT, entry)->pLabelInfo->pLabelName;
    return name ? name : "";
}

bool pt_entry_is_preprocessed(const struct pt_log_entry *entry)
{
    switch (entry->command) {
        CASE(CmdExecuteGeneratedCommandsNV, c->isPreprocessed)
#ifdef VK_EXT_device_generated_commands
        CASE(CmdExecuteGeneratedCommandsEXT, c->isPreprocessed)
    case PT_CmdPreprocessGeneratedCommandsEXT: /* it names another command buffer */
        return true;
#endif
    default:
        return false;
    }
}

bool pt_entry_generates_binds(const struct pt_log_entry *entry)
{
    switch (entry->command) {
#ifdef VK_EXT_device_generated_commands
        CASE(CmdExecuteGeneratedCommandsEXT,
             c->pGeneratedCommandsInfo->indirectExecutionSet != VK_NULL_HANDLE)
#endif
    default:
        return true; /* NVIDIA's version tells only in its layout */
    }
}

enum pt_technique pt_entry_technique(const struct pt_log_entry *entry)
{
#ifdef VK_EXT_device_generated_commands
    if (entry->command == PT_CmdExecuteGeneratedCommandsEXT) {
        const VkShaderStageFlags stages = PT_ARGUMENTS(CmdExecuteGeneratedCommandsEXT, entry)
                                              ->pGeneratedCommandsInfo->shaderStages;
        return stages & VK_SHADER_STAGE_MESH_BIT_EXT     ? PT_TECHNIQUE_MESHES
               : stages & VK_SHADER_STAGE_RAYGEN_BIT_KHR ? PT_TECHNIQUE_RAYS
                                                         : PT_TECHNIQUE_CLASSIC;
    }
#endif
    return pt_command_infos[entry->command].technique;
}

static double all_primitives(const struct pt_CmdBuildAccelerationStructuresKHR *build)
{
    double sum = 0;
    for (uint32_t i = 0; i < build->infoCount; i++)
        for (uint32_t geometry = 0; geometry < build->pInfos[i].geometryCount; geometry++)
            sum += build->ppBuildRangeInfos[i][geometry].primitiveCount;
    return sum;
}

struct pt_ray_work pt_entry_ray_work(const struct pt_log_entry *entry)
{
    const enum pt_role role = pt_entry_role(entry);
    const char *name = pt_command_infos[entry->command].name;
    switch (entry->command) {
        CASE(CmdTraceRaysKHR,
             (struct pt_ray_work){.launches = (double)c->width * c->height * c->depth})
        CASE(CmdTraceRaysNV,
             (struct pt_ray_work){.launches = (double)c->width * c->height * c->depth})
        CASE(CmdBuildAccelerationStructuresKHR,
             (struct pt_ray_work){.primitives = all_primitives(c)})
    default:
        if (pt_entry_technique(entry) != PT_TECHNIQUE_RAYS)
            return (struct pt_ray_work){0};
        return (struct pt_ray_work){role == PT_ROLE_OTHER ? 0 : NAN,
                                    strstr(name, "Build") && strstr(name, "Acceleration") ? NAN
                                                                                          : 0};
    }
}

uint32_t pt_entry_draws(const struct pt_log_entry *entry)
{
    switch (entry->command) {
        CASE(CmdDrawIndirect, c->drawCount)
        CASE(CmdDrawIndexedIndirect, c->drawCount)
        CASE(CmdDrawMultiEXT, c->drawCount)
        CASE(CmdDrawMultiIndexedEXT, c->drawCount)
        CASE(CmdDrawMeshTasksIndirectEXT, c->drawCount)
        CASE(CmdDrawMeshTasksIndirectNV, c->drawCount)
#ifdef VK_KHR_device_address_commands
        CASE(CmdDrawIndirect2KHR, c->pInfo->drawCount)
        CASE(CmdDrawIndexedIndirect2KHR, c->pInfo->drawCount)
        CASE(CmdDrawMeshTasksIndirect2EXT, c->pInfo->drawCount)
#endif
    default:
        return 1;
    }
}

static VkExtent3D between(const VkOffset3D corners[2])
{
    return (VkExtent3D){(uint32_t)abs(corners[1].x - corners[0].x),
                        (uint32_t)abs(corners[1].y - corners[0].y),
                        (uint32_t)abs(corners[1].z - corners[0].z)};
}

/* `size` points at the first region's size; regions lie `stride` bytes apart. */
static VkDeviceSize all_bytes(const VkDeviceSize *size, uint32_t count, size_t stride)
{
    VkDeviceSize sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += size[i * stride / sizeof *size];
    return sum;
}

static VkImageSubresourceRange range_of(VkImageSubresourceLayers part)
{
    return (VkImageSubresourceRange){part.aspectMask, part.mipLevel, 1, part.baseArrayLayer,
                                     part.layerCount};
}

#define ACTION(command, ...) CASE(command, (struct pt_command_action){__VA_ARGS__})
/* A transfer's second version has the same members, in a struct. */
#define TRANSFER(command, info, FACTS) ACTION(command, FACTS(c)) ACTION(command##2, FACTS(c->info))
#define BUFFERS(t)                                                                                 \
    .bytes = all_bytes(&(t)->pRegions->size, (t)->regionCount, sizeof *(t)->pRegions),             \
    .target_buffer = (t)->dstBuffer
#define INTO(t, part)                                                                              \
    .target = (t)->dstImage, .target_layout = (t)->dstImageLayout,                                 \
    .written = range_of((t)->pRegions->part), .has_more_regions = (t)->regionCount > 1
#define FROM(t, part) .source = (t)->srcImage, .read = range_of((t)->pRegions->part)
#define CLEAR                                                                                      \
    .target = c->image, .cleared = c->pRanges, c->imageLayout, *c->pRanges,                        \
    .has_more_regions = c->rangeCount > 1
#define IMAGES(t) (t)->pRegions->extent, FROM(t, srcSubresource), INTO(t, dstSubresource)
#define BLIT(t) between((t)->pRegions->dstOffsets), FROM(t, srcSubresource), INTO(t, dstSubresource)
#define UPLOAD(t) (t)->pRegions->imageExtent, INTO(t, imageSubresource)
#define DOWNLOAD(t)                                                                                \
    (t)->pRegions->imageExtent, FROM(t, imageSubresource),                                         \
        .target_buffer = (t)->dstBuffer, .has_more_regions = (t)->regionCount > 1
#define BY_ADDRESS(t, which, part)                                                                 \
    (t)->pRegions->imageExtent, .which = (t)->image,                                               \
                                .part = range_of((t)->pRegions->imageSubresource),                 \
                                .has_more_regions = (t)->regionCount > 1
#define INDIRECT_UPLOAD(t)                                                                         \
    .target = (t)->dstImage, .target_layout = (t)->dstImageLayout,                                 \
    .written = (t)->copyCount ? range_of(*(t)->pImageSubresources) : (VkImageSubresourceRange){0}, \
    .has_more_regions = (t)->copyCount != 1

struct pt_command_action pt_entry_action(const struct pt_log_entry *entry)
{
    switch (entry->command) {
        ACTION(CmdDispatch, .size = {c->groupCountX, c->groupCountY, c->groupCountZ})
        ACTION(CmdDispatchBase, .size = {c->groupCountX, c->groupCountY, c->groupCountZ})
        ACTION(CmdTraceRaysKHR, .size = {c->width, c->height, c->depth})
        ACTION(CmdTraceRaysNV, .size = {c->width, c->height, c->depth})
        TRANSFER(CmdCopyBuffer, pCopyBufferInfo, BUFFERS)
        TRANSFER(CmdCopyImage, pCopyImageInfo, IMAGES)
        TRANSFER(CmdResolveImage, pResolveImageInfo, IMAGES)
        TRANSFER(CmdBlitImage, pBlitImageInfo, BLIT)
        TRANSFER(CmdCopyBufferToImage, pCopyBufferToImageInfo, UPLOAD)
        TRANSFER(CmdCopyImageToBuffer, pCopyImageToBufferInfo, DOWNLOAD)
        ACTION(CmdUpdateBuffer, .bytes = c->dataSize, .target_buffer = c->dstBuffer)
        ACTION(CmdFillBuffer, .bytes = c->size == VK_WHOLE_SIZE ? 0 : c->size,
               .target_buffer = c->dstBuffer)
        ACTION(CmdClearColorImage, CLEAR)
        ACTION(CmdClearDepthStencilImage, CLEAR)
        ACTION(CmdCopyQueryPoolResults, .target_buffer = c->dstBuffer)
        ACTION(CmdCopyMemoryToImageIndirectNV, INDIRECT_UPLOAD(c))
#ifdef VK_KHR_copy_memory_indirect
        ACTION(CmdCopyMemoryToImageIndirectKHR, INDIRECT_UPLOAD(c->pCopyMemoryToImageIndirectInfo))
#endif
#ifdef VK_KHR_device_address_commands
        ACTION(CmdCopyMemoryKHR, .bytes = all_bytes(&c->pCopyMemoryInfo->pRegions->srcRange.size,
                                                    c->pCopyMemoryInfo->regionCount,
                                                    sizeof *c->pCopyMemoryInfo->pRegions))
        ACTION(CmdUpdateMemoryKHR, .bytes = c->dataSize)
        ACTION(CmdFillMemoryKHR, .bytes = c->pDstRange->size)
        ACTION(CmdCopyMemoryToImageKHR, BY_ADDRESS(c->pCopyMemoryInfo, target, written),
               .target_layout = c->pCopyMemoryInfo->pRegions->imageLayout)
        ACTION(CmdCopyImageToMemoryKHR, BY_ADDRESS(c->pCopyMemoryInfo, source, read))
#endif
    default:
        return (struct pt_command_action){0};
    }
}

#define QUERIES(command, how, first, count)                                                        \
    CASE(command, (struct pt_query_use){PT_QUERY_##how, c->queryPool, first, count})

struct pt_query_use pt_entry_queries(const struct pt_log_entry *entry, uint32_t views)
{
    switch (entry->command) {
        QUERIES(CmdResetQueryPool, RESET, c->firstQuery, c->queryCount)
        QUERIES(CmdBeginQuery, BEGIN, c->query, views)
        QUERIES(CmdBeginQueryIndexedEXT, BEGIN, c->query, views)
        QUERIES(CmdEndQuery, END, c->query, views)
        QUERIES(CmdEndQueryIndexedEXT, END, c->query, views)
        QUERIES(CmdWriteTimestamp, WRITE, c->query, views)
        QUERIES(CmdWriteTimestamp2, WRITE, c->query, views)
        QUERIES(CmdWriteAccelerationStructuresPropertiesKHR, WRITE, c->firstQuery,
                c->accelerationStructureCount)
        QUERIES(CmdWriteAccelerationStructuresPropertiesNV, WRITE, c->firstQuery,
                c->accelerationStructureCount)
        QUERIES(CmdWriteMicromapsPropertiesEXT, WRITE, c->firstQuery, c->micromapCount)
        QUERIES(CmdCopyQueryPoolResults, COPY, c->firstQuery, c->queryCount)
#ifdef VK_KHR_device_address_commands
        QUERIES(CmdCopyQueryPoolResultsToMemoryKHR, COPY, c->firstQuery, c->queryCount)
#endif
    default:
        return (struct pt_query_use){0};
    }
}
