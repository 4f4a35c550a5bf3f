/* Hooks for the app that is being captured. */
#include "agent/layer/device.h"

/* A headless acquire submits to one of the app's queues, so the app's submits take the same lock.
 */

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *infos, VkFence fence)
{
    PT_LOCKED;
    return pt_device_of(queue)->vk.QueueSubmit(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit2(VkQueue queue, uint32_t count,
                                                   const VkSubmitInfo2 *infos, VkFence fence)
{
    PT_LOCKED;
    return pt_device_of(queue)->vk.QueueSubmit2(queue, count, infos, fence);
}

const struct pt_hook pt_capture_hooks[] = {PT_HOOK(QueueSubmit), PT_HOOK(QueueSubmit2), {0}};
