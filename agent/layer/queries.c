#include "agent/layer/queries.h"

#include "agent/layer/own.h"

enum {
    CHUNK = PT_MAX_VIEWS,
    POOL = 1024,
    /* A primary may use only one pool of these (VUID 03226), so there is only one. */
    HARDWARE_POOL = 8192,
};

VkQueryPipelineStatisticFlags pt_queries_statistics(const struct pt_family *family)
{
    const VkQueryPipelineStatisticFlags compute =
        VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT;
    return (pt_family_can(family, VK_QUEUE_GRAPHICS_BIT) ? compute - 1 : 0) |
           (pt_family_can(family, VK_QUEUE_COMPUTE_BIT) ? compute : 0);
}

static bool add_pool(const struct pt_device *device, struct pt_family *family,
                     enum pt_query_kind kind)
{
    static const VkQueryType types[PT_QUERY_KINDS] = {
        VK_QUERY_TYPE_TIMESTAMP, VK_QUERY_TYPE_PIPELINE_STATISTICS, VK_QUERY_TYPE_OCCLUSION,
        VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR};
    struct pt_query_bank *bank = &family->banks[kind];
    bool hardware = kind == PT_QUERY_HARDWARE;
    VkQueryPoolPerformanceCreateInfoKHR counters = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR,
        .queueFamilyIndex = family->index,
        .counterIndexCount = (uint32_t)family->counter_indices.count,
        .pCounterIndices = family->counter_indices.items};
    VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .pNext = hardware ? &counters : NULL,
        .queryType = types[kind],
        .queryCount = hardware ? HARDWARE_POOL : POOL,
        .pipelineStatistics = kind == PT_QUERY_STATISTICS ? pt_queries_statistics(family) : 0};
    VkQueryPool pool;
    if ((hardware && bank->pools.count) ||
        !PT_ALLOCATED(PT_RESERVE(&bank->pools, 1) &&
                      PT_RESERVE(&bank->spare, info.queryCount / CHUNK)) ||
        !PT_SUCCEEDS(device->vk.CreateQueryPool(device->handle, &info, NULL, &pool)))
        return false;
    bank->pools.items[bank->pools.count++] = pool;
    for (uint32_t end = info.queryCount; end > 0; end -= CHUNK)
        bank->spare.items[bank->spare.count++] = (struct pt_query){pool, end - CHUNK, 0};
    return true;
}

struct pt_query pt_queries_take(struct pt_recording *recording, enum pt_query_kind kind,
                                uint32_t count)
{
    struct pt_query_bank *bank = &recording->family->banks[kind];
    __typeof__(*recording->chunks) *chunks = &recording->chunks[kind];
    if (chunks->count == 0 || PT_LAST(chunks)->count + count > CHUNK) {
        if ((bank->spare.count == 0 && !add_pool(recording->device, recording->family, kind)) ||
            !PT_ALLOCATED(PT_APPEND(chunks, *PT_LAST(&bank->spare))))
            return (struct pt_query){0};
        bank->spare.count--;
    }
    struct pt_query *chunk = PT_LAST(chunks);
    chunk->count += count;
    return (struct pt_query){chunk->pool, chunk->first + chunk->count - count, count};
}

static bool has_queries(const struct pt_recording *recording)
{
    bool found = false;
    for (size_t kind = 0; kind < PT_QUERY_KINDS; kind++)
        found |= recording->chunks[kind].count > 0;
    PT_EACH (secondary, &recording->secondaries)
        found = found || has_queries(*secondary);
    return found;
}

/* On the host, if `commands` is NULL. */
static void reset_chunks(const struct pt_recording *recording, VkCommandBuffer commands)
{
    const struct pt_device *device = recording->device;
    for (size_t kind = 0; kind < PT_QUERY_KINDS; kind++) {
        PT_EACH (chunk, &recording->chunks[kind]) {
            if (commands)
                device->vk.CmdResetQueryPool(commands, chunk->pool, chunk->first, chunk->count);
            else
                device->vk.ResetQueryPool(device->handle, chunk->pool, chunk->first, chunk->count);
        }
    }
    PT_EACH (secondary, &recording->secondaries)
        reset_chunks(*secondary, commands);
}

bool pt_queries_reset(struct pt_recording *recording, const struct pt_queue *queue)
{
    if (!has_queries(recording))
        return true;
    if (!pt_family_resets_queries(recording->family)) {
        reset_chunks(recording, NULL);
        return true;
    }
    if (!recording->resets) {
        recording->resets = pt_own_begin(recording->device, recording->family);
        if (!recording->resets)
            return false;
        reset_chunks(recording, recording->resets);
        if (!PT_SUCCEEDS(recording->device->vk.EndCommandBuffer(recording->resets)))
            return false;
    }
    /* One reset clears every counter pass, but the validation layer wants one for each. */
    for (uint32_t pass = 0; pass < PT_MAX(recording->family->passes, 1); pass++)
        if (!pt_own_submit(queue, recording->resets, pass))
            return false;
    return true;
}

void pt_queries_give_back(struct pt_recording *recording)
{
    for (size_t kind = 0; kind < PT_QUERY_KINDS; kind++) {
        PT_EACH (chunk, &recording->chunks[kind])
            (void)PT_ALLOCATED(PT_APPEND(&recording->family->banks[kind].spare,
                                         (struct pt_query){chunk->pool, chunk->first, 0}));
        PT_VEC_FREE(&recording->chunks[kind]);
    }
}

void pt_queries_destroy(const struct pt_device *device, struct pt_family *family)
{
    for (struct pt_query_bank *bank = family->banks; bank < family->banks + PT_QUERY_KINDS;
         bank++) {
        PT_EACH (pool, &bank->pools)
            device->vk.DestroyQueryPool(device->handle, *pool, NULL);
        PT_VEC_FREE(&bank->pools);
        PT_VEC_FREE(&bank->spare);
    }
}
