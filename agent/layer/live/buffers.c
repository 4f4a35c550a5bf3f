/* The life of the app's command buffers, and of the queries that each has for its stamps. */
#include "agent/layer/live/live.h"
#include "agent/layer/objects.h"

struct pt_live_pool {
    bool can_stamp;
};

static struct pt_map buffers, pools;

struct pt_live_buffer *pt_live_buffer_of(VkCommandBuffer handle)
{
    return pt_map_get(&buffers, (uintptr_t)handle);
}

bool pt_live_make_queries(struct pt_live_buffer *buffer)
{
    const struct pt_device *device = buffer->device;
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                  .queryCount = PT_LIVE_STAMPS};
    if (!buffer->queries &&
        device->vk.CreateQueryPool(device->handle, &info, NULL, &buffer->queries) != VK_SUCCESS)
        buffer->queries = VK_NULL_HANDLE;
    if (device->is_lavapipe && !buffer->copies.handle &&
        pt_own_buffer_create(device, PT_LIVE_STAMPS * sizeof(uint64_t),
                             VK_BUFFER_USAGE_TRANSFER_DST_BIT, &buffer->copies))
        device->vk.MapMemory(device->handle, buffer->copies.memory, 0, VK_WHOLE_SIZE, 0,
                             (void **)&buffer->copied);
    for (size_t i = 0; buffer->copied && !buffer->last_stamp && i < PT_LIVE_STAMPS; i++)
        buffer->copied[i] = 0;
    return buffer->queries && (buffer->copied || !device->is_lavapipe);
}

bool pt_live_read_stamps(struct pt_live_buffer *buffer, uint64_t *ticks)
{
    const struct pt_device *device = buffer->device;
    const uint32_t last = (uint32_t)buffer->passes.count;
    if (buffer->copied) {
        /* They are copied in order, so the last is read first. */
        ticks[0] = 0;
        for (uint32_t i = last; i > 0; i--)
            ticks[i] = buffer->copied[i];
    } else if (device->vk.GetQueryPoolResults(device->handle, buffer->queries, 0, last + 1,
                                              (last + 1) * sizeof *ticks, ticks, sizeof *ticks,
                                              VK_QUERY_RESULT_64_BIT) != VK_SUCCESS) {
        return false;
    }
    /* Until the GPU comes to the reset, the queries still hold the run before. */
    if (buffer->copied ? ticks[last] <= buffer->last_stamp : ticks[0] == buffer->last_stamp)
        return false;
    buffer->last_stamp = buffer->copied ? ticks[last] : ticks[0];
    return true;
}

static void forget(struct pt_live_buffer *buffer)
{
    if (!buffer)
        return;
    const struct pt_device *device = buffer->device;
    pt_live_retire(buffer);
    pt_map_take(&buffers, (uintptr_t)buffer->handle);
    device->vk.DestroyQueryPool(device->handle, buffer->queries, NULL);
    pt_own_buffer_destroy(device, &buffer->copies);
    PT_VEC_FREE(&buffer->labels);
    PT_VEC_FREE(&buffer->passes);
    free(buffer);
}

/* Those of a pool, or for NULL all of the device's. */
static void forget_all(const struct pt_device *device, const struct pt_live_pool *pool)
{
    PT_VEC(struct pt_live_buffer *) found = {0};
    PT_EACH (slot, &buffers) {
        struct pt_live_buffer *buffer = slot->value;
        if (buffer && (pool ? buffer->pool == pool : buffer->device == device) &&
            !PT_APPEND(&found, buffer))
            break;
    }
    PT_EACH (buffer, &found)
        forget(*buffer);
    PT_VEC_FREE(&found);
}

void pt_live_free_buffers(const struct pt_device *device)
{
    forget_all(device, NULL);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateCommandPool(VkDevice handle,
                                                        const VkCommandPoolCreateInfo *info,
                                                        const VkAllocationCallbacks *allocator,
                                                        VkCommandPool *out)
{
    const struct pt_device *device = pt_device_of(handle);
    const struct pt_family *family = &device->families.items[info->queueFamilyIndex];
    VkResult result = device->vk.CreateCommandPool(handle, info, allocator, out);
    PT_LOCKED;
    struct pt_live_pool *pool =
        result == VK_SUCCESS ? pt_object_add(&pools, PT_KEY(*out), sizeof *pool) : NULL;
    if (pool)
        pool->can_stamp = family->properties.timestampValidBits &&
                          pt_family_resets_queries(family) &&
                          !(info->flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyCommandPool(VkDevice handle, VkCommandPool pool,
                                                     const VkAllocationCallbacks *allocator)
{
    const struct pt_device *device = pt_device_of(handle);
    {
        PT_LOCKED;
        struct pt_live_pool *known = pool ? pt_map_take(&pools, PT_KEY(pool)) : NULL;
        if (known)
            forget_all(device, known);
        free(known);
    }
    device->vk.DestroyCommandPool(handle, pool, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL AllocateCommandBuffers(
    VkDevice handle, const VkCommandBufferAllocateInfo *info, VkCommandBuffer *out)
{
    struct pt_device *device = pt_device_of(handle);
    VkResult result = device->vk.AllocateCommandBuffers(handle, info, out);
    PT_LOCKED;
    struct pt_live_pool *pool = pt_map_get(&pools, PT_KEY(info->commandPool));
    for (uint32_t i = 0; result == VK_SUCCESS && pool && i < info->commandBufferCount; i++) {
        struct pt_live_buffer *buffer = pt_object_add(&buffers, (uintptr_t)out[i], sizeof *buffer);
        if (buffer)
            *buffer = (struct pt_live_buffer){
                out[i], device, pool,
                .can_stamp = pool->can_stamp && info->level == VK_COMMAND_BUFFER_LEVEL_PRIMARY};
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL FreeCommandBuffers(VkDevice handle, VkCommandPool pool,
                                                     uint32_t count, const VkCommandBuffer *handles)
{
    {
        PT_LOCKED;
        for (uint32_t i = 0; i < count; i++)
            forget(handles[i] ? pt_live_buffer_of(handles[i]) : NULL);
    }
    pt_device_of(handle)->vk.FreeCommandBuffers(handle, pool, count, handles);
}

const struct pt_hook pt_live_buffer_hooks[] = {PT_HOOK(CreateCommandPool),
                                               PT_HOOK(DestroyCommandPool),
                                               PT_HOOK(AllocateCommandBuffers),
                                               PT_HOOK(FreeCommandBuffers),
                                               {0}};
