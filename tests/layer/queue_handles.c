/* Gives each extra family a VkQueue of its own, and turns it back into the real one. */
#include <pthread.h>
#include <string.h>

#include "tests/layer/queues.h"
#include "tests/layer/support.h"

/* Its address is the handle. */
struct alias {
    void *dispatch; /* first, as in every dispatchable object */
    VkDevice device;
    uint32_t family;
    VkQueue real;
    struct alias *next;
};

static struct alias *aliases;
static pthread_mutex_t aliases_lock = PTHREAD_MUTEX_INITIALIZER;

/* An app may use its "different" queues from several threads at once. */
static pthread_mutex_t real_queue_lock = PTHREAD_MUTEX_INITIALIZER;

NEXT(GetDeviceQueue);
NEXT(GetDeviceQueue2);
NEXT(DestroyDevice);
NEXT(QueueSubmit);
NEXT(QueueSubmit2);
NEXT(QueueWaitIdle);
NEXT(QueueBindSparse);
NEXT_KHR(QueuePresent);
NEXT_EXT(QueueBeginDebugUtilsLabel);
NEXT_EXT(QueueEndDebugUtilsLabel);
NEXT_EXT(QueueInsertDebugUtilsLabel);
NEXT_EXT(SetDebugUtilsObjectName);
NEXT_EXT(SetDebugUtilsObjectTag);

static VkQueue handle_for(VkDevice device, uint32_t family, VkQueue real)
{
    if (family == FAMILY_REAL || !real)
        return real;
    pthread_mutex_lock(&aliases_lock);
    struct alias *alias = aliases;
    while (alias && (alias->device != device || alias->family != family))
        alias = alias->next;
    if (!alias) {
        const struct alias made = {NULL, device, family, real, aliases};
        aliases = alias = support_copy(&made, 1, sizeof made);
        memcpy(&alias->dispatch, device, sizeof alias->dispatch);
    }
    pthread_mutex_unlock(&aliases_lock);
    return (VkQueue)alias;
}

/* NULL unless `handle` is an alias. */
static VkQueue queue_behind(uint64_t handle)
{
    pthread_mutex_lock(&aliases_lock);
    const struct alias *alias = aliases;
    while (alias && (uintptr_t)alias != handle)
        alias = alias->next;
    pthread_mutex_unlock(&aliases_lock);
    return alias ? alias->real : NULL;
}

static VKAPI_ATTR void VKAPI_CALL get_queue(VkDevice device, uint32_t family, uint32_t index,
                                            VkQueue *queue)
{
    next_GetDeviceQueue(device, FAMILY_REAL, index, queue);
    *queue = handle_for(device, family, *queue);
}

static VKAPI_ATTR void VKAPI_CALL get_queue2(VkDevice device, const VkDeviceQueueInfo2 *info,
                                             VkQueue *queue)
{
    VkDeviceQueueInfo2 real = *info;
    real.queueFamilyIndex = FAMILY_REAL;
    next_GetDeviceQueue2(device, &real, queue);
    *queue = handle_for(device, info->queueFamilyIndex, *queue);
}

static VKAPI_ATTR void VKAPI_CALL destroy_device(VkDevice device,
                                                 const VkAllocationCallbacks *allocator)
{
    pthread_mutex_lock(&aliases_lock);
    for (struct alias **link = &aliases; *link;) {
        struct alias *alias = *link;
        if (alias->device == device) {
            *link = alias->next;
            free(alias);
        } else {
            link = &alias->next;
        }
    }
    pthread_mutex_unlock(&aliases_lock);
    next_DestroyDevice(device, allocator);
}

/* Locks the real queue and returns it. `release` unlocks it and passes a result on. */
static VkQueue acquire(VkQueue queue)
{
    VkQueue real = queue_behind((uintptr_t)queue);
    pthread_mutex_lock(&real_queue_lock);
    return real ? real : queue;
}

static VkResult release(VkResult result)
{
    pthread_mutex_unlock(&real_queue_lock);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *batches, VkFence fence)
{
    return release(next_QueueSubmit(acquire(queue), count, batches, fence));
}

static VKAPI_ATTR VkResult VKAPI_CALL submit2(VkQueue queue, uint32_t count,
                                              const VkSubmitInfo2 *batches, VkFence fence)
{
    return release(next_QueueSubmit2(acquire(queue), count, batches, fence));
}

static VKAPI_ATTR VkResult VKAPI_CALL wait_idle(VkQueue queue)
{
    return release(next_QueueWaitIdle(acquire(queue)));
}

static VKAPI_ATTR VkResult VKAPI_CALL bind_sparse(VkQueue queue, uint32_t count,
                                                  const VkBindSparseInfo *batches, VkFence fence)
{
    return release(next_QueueBindSparse(acquire(queue), count, batches, fence));
}

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR *info)
{
    return release(next_QueuePresent(acquire(queue), info));
}

/* An alias's labels and names stop here, or they would mix with the real queue's. */

static VKAPI_ATTR void VKAPI_CALL begin_label(VkQueue queue, const VkDebugUtilsLabelEXT *label)
{
    if (!queue_behind((uintptr_t)queue))
        next_QueueBeginDebugUtilsLabel(queue, label);
}

static VKAPI_ATTR void VKAPI_CALL end_label(VkQueue queue)
{
    if (!queue_behind((uintptr_t)queue))
        next_QueueEndDebugUtilsLabel(queue);
}

static VKAPI_ATTR void VKAPI_CALL insert_label(VkQueue queue, const VkDebugUtilsLabelEXT *label)
{
    if (!queue_behind((uintptr_t)queue))
        next_QueueInsertDebugUtilsLabel(queue, label);
}

static VKAPI_ATTR VkResult VKAPI_CALL set_name(VkDevice device,
                                               const VkDebugUtilsObjectNameInfoEXT *info)
{
    return queue_behind(info->objectHandle) ? VK_SUCCESS
                                            : next_SetDebugUtilsObjectName(device, info);
}

static VKAPI_ATTR VkResult VKAPI_CALL set_tag(VkDevice device,
                                              const VkDebugUtilsObjectTagInfoEXT *info)
{
    return queue_behind(info->objectHandle) ? VK_SUCCESS
                                            : next_SetDebugUtilsObjectTag(device, info);
}

const struct hook queue_handle_hooks[] = {
    HOOK(GetDeviceQueue, get_queue),
    HOOK(GetDeviceQueue2, get_queue2),
    HOOK(DestroyDevice, destroy_device),
    HOOK(QueueSubmit, submit),
    HOOK(QueueSubmit2, submit2),
    HOOK(QueueWaitIdle, wait_idle),
    HOOK(QueueBindSparse, bind_sparse),
    HOOK_KHR(QueuePresent, present),
    HOOK_EXT(QueueBeginDebugUtilsLabel, begin_label),
    HOOK_EXT(QueueEndDebugUtilsLabel, end_label),
    HOOK_EXT(QueueInsertDebugUtilsLabel, insert_label),
    HOOK_EXT(SetDebugUtilsObjectName, set_name),
    HOOK_EXT(SetDebugUtilsObjectTag, set_tag),
    {0},
};
