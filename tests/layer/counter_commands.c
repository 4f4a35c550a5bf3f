/* Feeds the commands and submits that matter to counters into counter_recording.h. */
#include "tests/layer/counter_recording.h"

#define UNPACK(...) __VA_ARGS__

/* Defines note_NAME, a hook that notes the command and passes it on. */
#define NOTE(name, kind, parameters, arguments)                                                    \
    NEXT(name);                                                                                    \
    static VKAPI_ATTR void VKAPI_CALL note_##name(UNPACK parameters)                               \
    {                                                                                              \
        recording_note(cmd, kind);                                                                 \
        next_##name(UNPACK arguments);                                                             \
    }
#define NOTE_HOOK(name) HOOK(name, note_##name)

#define NOTE_DRAW_INDIRECT(name)                                                                   \
    NOTE(name, RECORDED_DRAW,                                                                      \
         (VkCommandBuffer cmd, VkBuffer buffer, VkDeviceSize offset, uint32_t count,               \
          uint32_t stride),                                                                        \
         (cmd, buffer, offset, count, stride))
#define NOTE_DRAW_INDIRECT_COUNT(name)                                                             \
    NOTE(name, RECORDED_DRAW,                                                                      \
         (VkCommandBuffer cmd, VkBuffer buffer, VkDeviceSize offset, VkBuffer counts,              \
          VkDeviceSize count_offset, uint32_t most, uint32_t stride),                              \
         (cmd, buffer, offset, counts, count_offset, most, stride))

NOTE(CmdDraw, RECORDED_DRAW,
     (VkCommandBuffer cmd, uint32_t vertices, uint32_t instances, uint32_t first_vertex,
      uint32_t first_instance),
     (cmd, vertices, instances, first_vertex, first_instance))
NOTE(CmdDrawIndexed, RECORDED_DRAW,
     (VkCommandBuffer cmd, uint32_t indices, uint32_t instances, uint32_t first_index,
      int32_t vertex_offset, uint32_t first_instance),
     (cmd, indices, instances, first_index, vertex_offset, first_instance))
NOTE_DRAW_INDIRECT(CmdDrawIndirect)
NOTE_DRAW_INDIRECT(CmdDrawIndexedIndirect)
NOTE_DRAW_INDIRECT_COUNT(CmdDrawIndirectCount)
NOTE_DRAW_INDIRECT_COUNT(CmdDrawIndexedIndirectCount)

NOTE(CmdDispatch, RECORDED_DISPATCH, (VkCommandBuffer cmd, uint32_t x, uint32_t y, uint32_t z),
     (cmd, x, y, z))
NOTE(CmdDispatchBase, RECORDED_DISPATCH,
     (VkCommandBuffer cmd, uint32_t base_x, uint32_t base_y, uint32_t base_z, uint32_t x,
      uint32_t y, uint32_t z),
     (cmd, base_x, base_y, base_z, x, y, z))
NOTE(CmdDispatchIndirect, RECORDED_DISPATCH,
     (VkCommandBuffer cmd, VkBuffer buffer, VkDeviceSize offset), (cmd, buffer, offset))

NOTE(CmdBeginRenderPass, RECORDED_PASS_BEGIN,
     (VkCommandBuffer cmd, const VkRenderPassBeginInfo *info, VkSubpassContents contents),
     (cmd, info, contents))
NOTE(CmdBeginRenderPass2, RECORDED_PASS_BEGIN,
     (VkCommandBuffer cmd, const VkRenderPassBeginInfo *info, const VkSubpassBeginInfo *subpass),
     (cmd, info, subpass))
NOTE(CmdBeginRendering, RECORDED_PASS_BEGIN, (VkCommandBuffer cmd, const VkRenderingInfo *info),
     (cmd, info))
NOTE(CmdEndRenderPass, RECORDED_PASS_END, (VkCommandBuffer cmd), (cmd))
NOTE(CmdEndRenderPass2, RECORDED_PASS_END, (VkCommandBuffer cmd, const VkSubpassEndInfo *subpass),
     (cmd, subpass))
NOTE(CmdEndRendering, RECORDED_PASS_END, (VkCommandBuffer cmd), (cmd))

NOTE(CmdBindPipeline, RECORDED_OTHER,
     (VkCommandBuffer cmd, VkPipelineBindPoint point, VkPipeline pipeline), (cmd, point, pipeline))
NOTE(CmdWriteTimestamp, RECORDED_OTHER,
     (VkCommandBuffer cmd, VkPipelineStageFlagBits stage, VkQueryPool pool, uint32_t query),
     (cmd, stage, pool, query))

NEXT(BeginCommandBuffer);
NEXT(EndCommandBuffer);
NEXT(CmdExecuteCommands);
NEXT(CmdResetQueryPool);
NEXT(CmdBeginQuery);
NEXT(CmdEndQuery);
NEXT(CmdCopyQueryPoolResults);
NEXT(QueueSubmit);
NEXT(QueueSubmit2);

static VKAPI_ATTR VkResult VKAPI_CALL begin_buffer(VkCommandBuffer cmd,
                                                   const VkCommandBufferBeginInfo *info)
{
    recording_begin(cmd, info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT);
    return next_BeginCommandBuffer(cmd, info);
}

static VKAPI_ATTR VkResult VKAPI_CALL end_buffer(VkCommandBuffer cmd)
{
    recording_end(cmd);
    return next_EndCommandBuffer(cmd);
}

static VKAPI_ATTR void VKAPI_CALL execute(VkCommandBuffer cmd, uint32_t count,
                                          const VkCommandBuffer *secondaries)
{
    for (uint32_t i = 0; i < count; i++)
        recording_execute(cmd, secondaries[i]);
    next_CmdExecuteCommands(cmd, count, secondaries);
}

static VKAPI_ATTR void VKAPI_CALL reset_queries(VkCommandBuffer cmd, VkQueryPool pool,
                                                uint32_t first, uint32_t count)
{
    if (!recording_reset(cmd, pool, first, count))
        next_CmdResetQueryPool(cmd, pool, first, count);
}

static VKAPI_ATTR void VKAPI_CALL begin_query(VkCommandBuffer cmd, VkQueryPool pool, uint32_t query,
                                              VkQueryControlFlags flags)
{
    if (!recording_begin_query(cmd, pool, query))
        next_CmdBeginQuery(cmd, pool, query, flags);
}

static VKAPI_ATTR void VKAPI_CALL end_query(VkCommandBuffer cmd, VkQueryPool pool, uint32_t query)
{
    if (!recording_end_query(cmd, pool, query))
        next_CmdEndQuery(cmd, pool, query);
}

static VKAPI_ATTR void VKAPI_CALL copy_results(VkCommandBuffer cmd, VkQueryPool pool,
                                               uint32_t first, uint32_t count, VkBuffer buffer,
                                               VkDeviceSize offset, VkDeviceSize stride,
                                               VkQueryResultFlags flags)
{
    if (counters_find_pool(pool, &(struct counter_scopes){0}))
        support_report("performance results are copied, but allowCommandBufferQueryCopies is off");
    else
        next_CmdCopyQueryPoolResults(cmd, pool, first, count, buffer, offset, stride, flags);
}

static uint32_t pass_of(const void *batch)
{
    const VkPerformanceQuerySubmitInfoKHR *info =
        support_find(batch, VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR);
    return info ? info->counterPassIndex : 0;
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *batches, VkFence fence)
{
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < batches[i].commandBufferCount; j++)
            recording_submit(batches[i].pCommandBuffers[j], pass_of(&batches[i]));
    return next_QueueSubmit(queue, count, batches, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit2(VkQueue queue, uint32_t count,
                                              const VkSubmitInfo2 *batches, VkFence fence)
{
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < batches[i].commandBufferInfoCount; j++)
            recording_submit(batches[i].pCommandBufferInfos[j].commandBuffer, pass_of(&batches[i]));
    return next_QueueSubmit2(queue, count, batches, fence);
}

const struct hook counter_command_hooks[] = {
    NOTE_HOOK(CmdDraw),
    NOTE_HOOK(CmdDrawIndexed),
    NOTE_HOOK(CmdDrawIndirect),
    NOTE_HOOK(CmdDrawIndexedIndirect),
    NOTE_HOOK(CmdDrawIndirectCount),
    NOTE_HOOK(CmdDrawIndexedIndirectCount),
    NOTE_HOOK(CmdDispatch),
    NOTE_HOOK(CmdDispatchBase),
    NOTE_HOOK(CmdDispatchIndirect),
    NOTE_HOOK(CmdBeginRenderPass),
    NOTE_HOOK(CmdBeginRenderPass2),
    NOTE_HOOK(CmdBeginRendering),
    NOTE_HOOK(CmdEndRenderPass),
    NOTE_HOOK(CmdEndRenderPass2),
    NOTE_HOOK(CmdEndRendering),
    NOTE_HOOK(CmdBindPipeline),
    NOTE_HOOK(CmdWriteTimestamp),
    HOOK(BeginCommandBuffer, begin_buffer),
    HOOK(EndCommandBuffer, end_buffer),
    HOOK(CmdExecuteCommands, execute),
    HOOK(CmdResetQueryPool, reset_queries),
    HOOK(CmdBeginQuery, begin_query),
    HOOK(CmdEndQuery, end_query),
    HOOK(CmdCopyQueryPoolResults, copy_results),
    HOOK(QueueSubmit, submit),
    HOOK(QueueSubmit2, submit2),
    {0},
};
