#include "agent/layer/objects/sync.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/copies.h"

static VKAPI_ATTR VkResult VKAPI_CALL CreateSemaphore(VkDevice handle,
                                                      const VkSemaphoreCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkSemaphore *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkSemaphoreTypeCreateInfo *type =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO);
    const VkExportSemaphoreCreateInfo *exported =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO);
    /* A sync file takes a call for each signal, and the frame's tier sees that. */
    const VkExternalSemaphoreHandleTypeFlags lasting =
        ~(VkFlags)VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_SYNC_FD_BIT;
    const VkResult result = device->vk->CreateSemaphore(handle, info, allocator, out);
    if (result == VK_SUCCESS)
        PT_OBJECT_ADD(
            &device->objects->semaphores, *out,
            (struct pt_semaphore){type && type->semaphoreType == VK_SEMAPHORE_TYPE_TIMELINE,
                                  exported && exported->handleTypes & lasting,
                                  type ? type->initialValue : 0});
    return result;
}

PT_DESTROY_HOOK(DestroySemaphore, VkSemaphore, semaphores, free)

static VKAPI_ATTR VkResult VKAPI_CALL ImportSemaphoreFdKHR(VkDevice handle,
                                                           const VkImportSemaphoreFdInfoKHR *info)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct pt_semaphore *semaphore = pt_semaphore_of(device, info->semaphore);
    if (semaphore && info->handleType != VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_SYNC_FD_BIT)
        semaphore->is_external = true;
    return device->vk->ImportSemaphoreFdKHR(handle, info);
}

static void note_external_fence(const struct pt_vk_device *device, VkFence fence,
                                VkExternalFenceHandleTypeFlags types)
{
    if (types & ~(VkFlags)VK_EXTERNAL_FENCE_HANDLE_TYPE_SYNC_FD_BIT)
        PT_OBJECT_ADD(&device->objects->fences, fence, types);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateFence(VkDevice handle, const VkFenceCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkFence *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkExportFenceCreateInfo *exported =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_EXPORT_FENCE_CREATE_INFO);
    const VkResult result = device->vk->CreateFence(handle, info, allocator, out);
    if (result == VK_SUCCESS && exported)
        note_external_fence(device, *out, exported->handleTypes);
    return result;
}

PT_DESTROY_HOOK(DestroyFence, VkFence, fences, free)

static VKAPI_ATTR VkResult VKAPI_CALL ImportFenceFdKHR(VkDevice handle,
                                                       const VkImportFenceFdInfoKHR *info)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    note_external_fence(device, info->fence, info->handleType);
    return device->vk->ImportFenceFdKHR(handle, info);
}

void pt_query_pool_free(void *pool)
{
    if (pool)
        pt_arena_free(&((struct pt_query_pool *)pool)->arena);
    free(pool);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateQueryPool(VkDevice handle,
                                                      const VkQueryPoolCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkQueryPool *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->CreateQueryPool(handle, info, allocator, out);
    if (result != VK_SUCCESS)
        return result;
    struct pt_query_pool pool = {.info = *info};
    pt_own_VkQueryPoolCreateInfo(&pool.arena, &pool.info);
    (void)PT_TRACKED(!pool.arena.is_broken);
    PT_OBJECT_ADD(&device->objects->query_pools, *out, pool);
    return result;
}

PT_DESTROY_HOOK(DestroyQueryPool, VkQueryPool, query_pools, pt_query_pool_free)

const struct pt_hook pt_sync_hooks[] = {
    PT_HOOK(CreateSemaphore), PT_HOOK(DestroySemaphore), PT_HOOK(ImportSemaphoreFdKHR),
    PT_HOOK(CreateFence),     PT_HOOK(DestroyFence),     PT_HOOK(ImportFenceFdKHR),
    PT_HOOK(CreateQueryPool), PT_HOOK(DestroyQueryPool), {0},
};
