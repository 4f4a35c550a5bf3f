#include "agent/layer/measure/queries.h"

#include "agent/layer/core/failure.h"

VkQueryPipelineStatisticFlags pt_queries_statistics(const struct pt_vk_device *device,
                                                    const struct pt_family *family, bool of_meshes)
{
    if (of_meshes)
        return VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT |
               (device->counts_meshes ? PT_MESH_STATISTICS : 0);
    const VkQueryPipelineStatisticFlags compute =
        VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT;
    return (pt_family_can(family, VK_QUEUE_GRAPHICS_BIT) ? compute - 1 : 0) |
           (pt_family_can(family, VK_QUEUE_COMPUTE_BIT) ? compute : 0);
}

bool pt_queries_take(pt_own_pools *pools, const struct pt_vk_queue *queue, uint32_t size,
                     const void *chain, struct pt_query *query)
{
    static const VkQueryType types[PT_QUERY_KINDS] = {
        VK_QUERY_TYPE_TIMESTAMP, VK_QUERY_TYPE_PIPELINE_STATISTICS, VK_QUERY_TYPE_OCCLUSION,
        VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR};
    const struct pt_vk_device *device = queue->device;
    struct pt_own_pool *found = NULL;
    PT_EACH (pool, pools)
        if (pool->family == queue->family && pool->used.kind == query->kind &&
            pool->used.of_meshes == query->of_meshes &&
            pool->used.count + query->count <= pool->size)
            found = pool;
    if (!found) {
        const VkQueryPoolCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
            .pNext = chain,
            .queryType = types[query->kind],
            .queryCount = size,
            .pipelineStatistics =
                query->kind == PT_QUERY_STATISTICS
                    ? pt_queries_statistics(device, queue->family, query->of_meshes)
                    : 0};
        struct pt_own_pool fresh = {
            queue->family, {.kind = query->kind, .of_meshes = query->of_meshes}, size};
        if (!PT_ALLOCATED(PT_RESERVE(pools, 1)) ||
            !PT_SUCCEEDS(
                device->vk->CreateQueryPool(device->handle, &info, NULL, &fresh.used.pool)))
            return false;
        found = &pools->items[pools->count++];
        *found = fresh;
    }
    query->pool = found->used.pool;
    query->first = found->used.count;
    found->used.count += query->count;
    return true;
}

void pt_queries_free(pt_own_pools *pools, const struct pt_vk_device *device)
{
    PT_EACH (pool, pools)
        device->vk->DestroyQueryPool(device->handle, pool->used.pool, NULL);
    PT_VEC_FREE(pools);
}
