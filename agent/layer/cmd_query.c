/* Hooks for the app's own queries, which ours must make way for, and which a repeat runs again. */
#include "agent/layer/objects.h"
#include "agent/layer/probes.h"

static void note(struct pt_recording *recording, struct pt_query_use use)
{
    pt_recording_add(recording, (struct pt_step){PT_STEP_APP_QUERY, .app_query = use});
}

static void note_write(struct pt_recording *recording, VkQueryPool pool, uint32_t index)
{
    uint32_t views = (uint32_t)__builtin_popcount(recording->view_mask);
    note(recording, (struct pt_query_use){{pool, index, PT_MAX(views, 1)}, PT_QUERY_WRITE});
}

/* Only one query of a type may be active (VUID 01922). */
static void set_active(struct pt_recording *recording, VkQueryPool handle, bool active)
{
    const struct pt_query_pool *pool = pt_map_get(&recording->device->query_pools, PT_KEY(handle));
    if (!pool ||
        (pool->type != VK_QUERY_TYPE_OCCLUSION && pool->type != VK_QUERY_TYPE_PIPELINE_STATISTICS))
        return;
    enum pt_query_kind kind =
        pool->type == VK_QUERY_TYPE_OCCLUSION ? PT_QUERY_OCCLUSION : PT_QUERY_STATISTICS;
    pt_probe_give_up(recording, kind, PT_APP_QUERY_ACTIVE);
    recording->app_active[kind] = active;
}

static VKAPI_ATTR void VKAPI_CALL CmdBeginQuery(VkCommandBuffer buffer, VkQueryPool pool,
                                                uint32_t index, VkQueryControlFlags flags)
{
    PT_RECORDING(buffer);
    set_active(recording, pool, true);
    note_write(recording, pool, index);
    vk->CmdBeginQuery(buffer, pool, index, flags);
}

static VKAPI_ATTR void VKAPI_CALL CmdBeginQueryIndexedEXT(VkCommandBuffer buffer, VkQueryPool pool,
                                                          uint32_t index, VkQueryControlFlags flags,
                                                          uint32_t stream)
{
    PT_RECORDING(buffer);
    set_active(recording, pool, true);
    note_write(recording, pool, index);
    vk->CmdBeginQueryIndexedEXT(buffer, pool, index, flags, stream);
}

static VKAPI_ATTR void VKAPI_CALL CmdEndQuery(VkCommandBuffer buffer, VkQueryPool pool,
                                              uint32_t index)
{
    PT_RECORDING(buffer);
    set_active(recording, pool, false);
    vk->CmdEndQuery(buffer, pool, index);
}

static VKAPI_ATTR void VKAPI_CALL CmdEndQueryIndexedEXT(VkCommandBuffer buffer, VkQueryPool pool,
                                                        uint32_t index, uint32_t stream)
{
    PT_RECORDING(buffer);
    set_active(recording, pool, false);
    vk->CmdEndQueryIndexedEXT(buffer, pool, index, stream);
}

static VKAPI_ATTR void VKAPI_CALL CmdWriteTimestamp(VkCommandBuffer buffer,
                                                    VkPipelineStageFlagBits stage, VkQueryPool pool,
                                                    uint32_t index)
{
    PT_RECORDING(buffer);
    note_write(recording, pool, index);
    vk->CmdWriteTimestamp(buffer, stage, pool, index);
}

static VKAPI_ATTR void VKAPI_CALL CmdWriteTimestamp2(VkCommandBuffer buffer,
                                                     VkPipelineStageFlags2 stage, VkQueryPool pool,
                                                     uint32_t index)
{
    PT_RECORDING(buffer);
    note_write(recording, pool, index);
    vk->CmdWriteTimestamp2(buffer, stage, pool, index);
}

static VKAPI_ATTR void VKAPI_CALL CmdWriteAccelerationStructuresPropertiesKHR(
    VkCommandBuffer buffer, uint32_t count, const VkAccelerationStructureKHR *structures,
    VkQueryType type, VkQueryPool pool, uint32_t first)
{
    PT_RECORDING(buffer);
    note(recording, (struct pt_query_use){{pool, first, count}, PT_QUERY_WRITE});
    vk->CmdWriteAccelerationStructuresPropertiesKHR(buffer, count, structures, type, pool, first);
}

static VKAPI_ATTR void VKAPI_CALL CmdResetQueryPool(VkCommandBuffer buffer, VkQueryPool pool,
                                                    uint32_t first, uint32_t count)
{
    PT_RECORDING(buffer);
    note(recording, (struct pt_query_use){{pool, first, count}, PT_QUERY_RESET});
    vk->CmdResetQueryPool(buffer, pool, first, count);
}

static VKAPI_ATTR void VKAPI_CALL CmdCopyQueryPoolResults(VkCommandBuffer buffer, VkQueryPool pool,
                                                          uint32_t first, uint32_t count,
                                                          VkBuffer target, VkDeviceSize offset,
                                                          VkDeviceSize stride,
                                                          VkQueryResultFlags flags)
{
    PT_RECORDING(buffer);
    note(recording, (struct pt_query_use){{pool, first, count}, PT_QUERY_READ});
    vk->CmdCopyQueryPoolResults(buffer, pool, first, count, target, offset, stride, flags);
}

const struct pt_hook pt_query_hooks[] = {
    PT_HOOK(CmdBeginQuery),
    PT_HOOK(CmdBeginQueryIndexedEXT),
    PT_HOOK(CmdEndQuery),
    PT_HOOK(CmdEndQueryIndexedEXT),
    PT_HOOK(CmdWriteTimestamp),
    PT_HOOK(CmdWriteTimestamp2),
    PT_HOOK(CmdWriteAccelerationStructuresPropertiesKHR),
    PT_HOOK(CmdResetQueryPool),
    PT_HOOK(CmdCopyQueryPoolResults),
    {0},
};
