/* "wrap": timestamps have 36 valid bits, and wrap just after the first one that is read from a pool
 * after a submit. With PASSTIME_TEST_SETBACK set, the third and fourth are a second too early. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "tests/layer/edits.h"

enum {
    VALID_BITS = 36
};

static PT_VEC(VkQueryPool) timestamp_pools;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Under the lock: */
static uint64_t origin, stamps_read, setback;
static VkQueryPool last_read;

DEFINE_VALID_BITS_EDIT(VALID_BITS)
NEXT(CreateQueryPool);
NEXT(DestroyQueryPool);
NEXT(GetQueryPoolResults);
NEXT(CmdCopyQueryPoolResults);
NEXT(QueueSubmit);

static uint64_t wrapped(VkQueryPool pool, uint64_t ticks)
{
    pthread_mutex_lock(&lock);
    stamps_read = pool == last_read ? stamps_read : 0;
    last_read = pool;
    if (++stamps_read == 1)
        origin = ticks;
    ticks -= origin + 1 + (stamps_read == 3 || stamps_read == 4 ? setback : 0);
    pthread_mutex_unlock(&lock);
    return ticks & ((UINT64_C(1) << VALID_BITS) - 1);
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *infos, VkFence fence)
{
    pthread_mutex_lock(&lock);
    stamps_read = 0;
    setback = getenv("PASSTIME_TEST_SETBACK") ? 1000000000 : 0;
    pthread_mutex_unlock(&lock);
    return next_QueueSubmit(queue, count, infos, fence);
}

static bool holds_timestamps(VkQueryPool handle)
{
    bool found = false;
    pthread_mutex_lock(&lock);
    PT_EACH (pool, &timestamp_pools)
        found |= *pool == handle;
    pthread_mutex_unlock(&lock);
    return found;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice device,
                                                  const VkQueryPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkQueryPool *handle)
{
    VkResult result = next_CreateQueryPool(device, info, allocator, handle);
    if (result == VK_SUCCESS && info->queryType == VK_QUERY_TYPE_TIMESTAMP) {
        pthread_mutex_lock(&lock);
        SUPPORT_APPEND(&timestamp_pools, *handle);
        pthread_mutex_unlock(&lock);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL destroy_pool(VkDevice device, VkQueryPool handle,
                                               const VkAllocationCallbacks *allocator)
{
    pthread_mutex_lock(&lock);
    PT_EACH (pool, &timestamp_pools)
        if (*pool == handle)
            *pool = timestamp_pools.items[--timestamp_pools.count];
    if (timestamp_pools.count == 0)
        PT_VEC_FREE(&timestamp_pools);
    pthread_mutex_unlock(&lock);
    next_DestroyQueryPool(device, handle, allocator);
}

static void store(uint8_t *result, size_t index, uint64_t value, VkQueryResultFlags flags)
{
    uint32_t low = (uint32_t)value;
    if (flags & VK_QUERY_RESULT_64_BIT)
        memcpy(result + index * sizeof value, &value, sizeof value);
    else
        memcpy(result + index * sizeof low, &low, sizeof low);
}

/* One query at a time, with its availability, so that a value that was not written is left as the
 * caller had it. */
static VKAPI_ATTR VkResult VKAPI_CALL get_results(VkDevice device, VkQueryPool pool, uint32_t first,
                                                  uint32_t count, size_t size, void *data,
                                                  VkDeviceSize stride, VkQueryResultFlags flags)
{
    if (!holds_timestamps(pool))
        return next_GetQueryPoolResults(device, pool, first, count, size, data, stride, flags);
    const VkQueryResultFlags full = VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WITH_AVAILABILITY_BIT;
    VkResult overall = VK_SUCCESS;
    for (uint32_t i = 0; i < count; i++) {
        struct {
            uint64_t ticks, available;
        } stamp = {0};
        VkResult result = next_GetQueryPoolResults(device, pool, first + i, 1, sizeof stamp, &stamp,
                                                   sizeof stamp, flags | full);
        if (result < 0)
            return result;
        uint8_t *out = (uint8_t *)data + i * stride;
        if (stamp.available)
            store(out, 0, wrapped(pool, stamp.ticks), flags);
        else
            overall = VK_NOT_READY;
        if (flags & VK_QUERY_RESULT_WITH_AVAILABILITY_BIT)
            store(out, 1, stamp.available, flags);
    }
    return overall;
}

static VKAPI_ATTR void VKAPI_CALL copy_results(VkCommandBuffer cmd, VkQueryPool pool,
                                               uint32_t first, uint32_t count, VkBuffer buffer,
                                               VkDeviceSize offset, VkDeviceSize stride,
                                               VkQueryResultFlags flags)
{
    if (holds_timestamps(pool))
        support_report("\"wrap\" cannot convert timestamps that are copied to a buffer");
    next_CmdCopyQueryPoolResults(cmd, pool, first, count, buffer, offset, stride, flags);
}

const struct hook wrap_hooks[] = {
    VALID_BITS_HOOKS,
    HOOK(CreateQueryPool, create_pool),
    HOOK(DestroyQueryPool, destroy_pool),
    HOOK(GetQueryPoolResults, get_results),
    HOOK(CmdCopyQueryPoolResults, copy_results),
    HOOK(QueueSubmit, submit),
    {0},
};
