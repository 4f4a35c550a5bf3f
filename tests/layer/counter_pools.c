/* Performance query pools and their results. */
#include <pthread.h>
#include <string.h>

#include "tests/layer/counters.h"

struct query {
    bool was_reset;
    uint32_t passes_done; /* a bit for each pass */
    struct counter_tally tally;
};

struct pool {
    VkQueryPool handle;
    enum counter counters[COUNTER_COUNT];
    uint32_t counter_count;
    struct query *queries;
    uint32_t query_count;
};

static PT_VEC(struct pool) pools;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

NEXT(CreateQueryPool);
NEXT(DestroyQueryPool);
NEXT(ResetQueryPool);
NEXT(GetQueryPoolResults);

/* The caller holds the lock. */
static struct pool *find(VkQueryPool handle)
{
    PT_EACH (pool, &pools)
        if (pool->handle == handle)
            return pool;
    return NULL;
}

static bool has_queries(const struct pool *pool, uint32_t first, uint32_t count)
{
    if (first <= pool->query_count && count <= pool->query_count - first)
        return true;
    support_report("%u queries from %u are outside a pool of %u", count, first, pool->query_count);
    return false;
}

bool counters_find_pool(VkQueryPool handle, struct counter_scopes *scopes)
{
    pthread_mutex_lock(&lock);
    const struct pool *pool = find(handle);
    if (pool) {
        *scopes = (struct counter_scopes){0};
        for (uint32_t i = 0; i < pool->counter_count; i++) {
            VkPerformanceCounterScopeKHR scope = counters_scope(pool->counters[i]);
            scopes->render_pass |= scope == VK_PERFORMANCE_COUNTER_SCOPE_RENDER_PASS_KHR;
            scopes->command_buffer |= scope == VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_BUFFER_KHR;
        }
    }
    pthread_mutex_unlock(&lock);
    return pool != NULL;
}

bool counters_reset(VkQueryPool handle, uint32_t first, uint32_t count)
{
    pthread_mutex_lock(&lock);
    struct pool *pool = find(handle);
    if (pool && has_queries(pool, first, count))
        for (uint32_t i = 0; i < count; i++)
            pool->queries[first + i] = (struct query){.was_reset = true};
    pthread_mutex_unlock(&lock);
    return pool != NULL;
}

static void complete(struct pool *pool, uint32_t index, uint32_t pass, struct counter_tally tally)
{
    struct query *query = &pool->queries[index];
    if (pass >= counters_passes(pool->counter_count)) {
        support_report("pass %u was submitted, which the pool does not have", pass);
    } else if (!query->was_reset || query->passes_done & (1U << pass)) {
        support_report("query %u was submitted for pass %u with no reset", index, pass);
    } else {
        query->passes_done |= 1U << pass;
        query->tally = tally;
    }
}

void counters_complete(VkQueryPool handle, uint32_t query, uint32_t pass,
                       struct counter_tally tally)
{
    pthread_mutex_lock(&lock);
    struct pool *pool = find(handle);
    if (!pool)
        support_report("a query of a destroyed pool was submitted");
    else if (has_queries(pool, query, 1))
        complete(pool, query, pass, tally);
    pthread_mutex_unlock(&lock);
}

static bool choose_counters(struct pool *pool, const VkQueryPoolPerformanceCreateInfoKHR *chosen)
{
    if (!chosen || chosen->counterIndexCount == 0 || chosen->counterIndexCount > COUNTER_COUNT)
        return false;
    for (uint32_t i = 0; i < chosen->counterIndexCount; i++) {
        if (chosen->pCounterIndices[i] >= COUNTER_COUNT)
            return false;
        pool->counters[pool->counter_count++] = (enum counter)chosen->pCounterIndices[i];
    }
    return true;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice device,
                                                  const VkQueryPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkQueryPool *handle)
{
    if (info->queryType != VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR)
        return next_CreateQueryPool(device, info, allocator, handle);
    struct pool pool = {.query_count = info->queryCount};
    if (!choose_counters(
            &pool, support_find(info, VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR))) {
        support_report("a performance query pool has a bad list of counters");
        return VK_ERROR_INITIALIZATION_FAILED;
    }

    /* The driver's pool is never used. It gives a handle that no other pool has. */
    const VkQueryPoolCreateInfo stand_in = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType = VK_QUERY_TYPE_OCCLUSION,
        .queryCount = 1,
    };
    VkResult result = next_CreateQueryPool(device, &stand_in, allocator, handle);
    if (result != VK_SUCCESS)
        return result;
    pool.handle = *handle;
    pool.queries = calloc(pool.query_count, sizeof *pool.queries);
    if (!pool.queries)
        support_out_of_memory();
    pthread_mutex_lock(&lock);
    SUPPORT_APPEND(&pools, pool);
    pthread_mutex_unlock(&lock);
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL destroy_pool(VkDevice device, VkQueryPool handle,
                                               const VkAllocationCallbacks *allocator)
{
    pthread_mutex_lock(&lock);
    struct pool *pool = find(handle);
    if (pool) {
        free(pool->queries);
        *pool = pools.items[--pools.count];
    }
    if (pools.count == 0)
        PT_VEC_FREE(&pools);
    pthread_mutex_unlock(&lock);
    next_DestroyQueryPool(device, handle, allocator);
}

static VKAPI_ATTR void VKAPI_CALL reset_pool(VkDevice device, VkQueryPool handle, uint32_t first,
                                             uint32_t count)
{
    if (!counters_reset(handle, first, count))
        next_ResetQueryPool(device, handle, first, count);
}

static bool write_result(const struct pool *pool, const struct query *query, uint8_t *out)
{
    if (query->passes_done != (1U << counters_passes(pool->counter_count)) - 1)
        return false;
    for (uint32_t i = 0; i < pool->counter_count; i++) {
        /* Junk in the unused bytes shows up a reader that ignores the counter's storage. */
        VkPerformanceCounterResultKHR result;
        memset(&result, 0xA5, sizeof result);
        counters_evaluate(pool->counters[i], query->tally, &result);
        memcpy(out + i * sizeof result, &result, sizeof result);
    }
    return true;
}

static VkResult read_results(const struct pool *pool, uint32_t first, uint32_t count, size_t size,
                             uint8_t *data, VkDeviceSize stride, VkQueryResultFlags flags)
{
    size_t result_size = pool->counter_count * sizeof(VkPerformanceCounterResultKHR);
    if (flags & ~(VkQueryResultFlags)VK_QUERY_RESULT_WAIT_BIT)
        support_report("performance results were read with flags %#x", flags);
    if (!has_queries(pool, first, count))
        return VK_ERROR_UNKNOWN;
    if (count > 0 && (size < (count - 1) * stride + result_size || stride < result_size)) {
        support_report("there is too little room for the performance results");
        return VK_ERROR_UNKNOWN;
    }
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < count; i++)
        if (!write_result(pool, &pool->queries[first + i], data + i * stride))
            result = VK_NOT_READY;
    if (result == VK_NOT_READY && (flags & VK_QUERY_RESULT_WAIT_BIT))
        support_report("waited for a query that lacks a pass; a real driver might never return");
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL get_results(VkDevice device, VkQueryPool handle,
                                                  uint32_t first, uint32_t count, size_t size,
                                                  void *data, VkDeviceSize stride,
                                                  VkQueryResultFlags flags)
{
    pthread_mutex_lock(&lock);
    const struct pool *pool = find(handle);
    VkResult result = pool ? read_results(pool, first, count, size, data, stride, flags) : 0;
    pthread_mutex_unlock(&lock);
    if (pool)
        return result;
    return next_GetQueryPoolResults(device, handle, first, count, size, data, stride, flags);
}

const struct hook counter_pool_hooks[] = {
    HOOK(CreateQueryPool, create_pool),
    HOOK(DestroyQueryPool, destroy_pool),
    HOOK(ResetQueryPool, reset_pool),
    HOOK(GetQueryPoolResults, get_results),
    {0},
};
