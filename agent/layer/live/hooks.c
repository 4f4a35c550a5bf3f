#include "agent/layer/live/hooks.h"

#include "agent/layer/live/calls.h"
#include "agent/layer/live/executions.h"
#include "agent/layer/live/frames.h"
#include "agent/layer/live/output.h"
#include "agent/layer/live/ring.h"
#include "agent/layer/live/slow_frames.h"
#include "agent/layer/live/uploads.h"
#include "agent/layer/objects/headless.h"
#include "base/clock.h"

static void retire(const struct pt_command_buffer *buffer)
{
    if (!buffer->live || !buffer->live->running)
        return;
    PT_LOCKED(&pt_live_mutex);
    pt_live_retire(buffer->live);
}

static void begin_buffer(struct pt_command_buffer *buffer)
{
    pt_live_thread_renders();
    retire(buffer);
    buffer->uploaded_bytes = 0;
    pt_live_stamps_begin(buffer);
}

static void after_command(struct pt_command_buffer *buffer, const struct pt_log_entry *entry)
{
    pt_live_uploads_record(buffer, entry);
    pt_live_stamps_after(buffer, entry);
}

static void forget_buffer(struct pt_command_buffer *buffer)
{
    retire(buffer);
    pt_live_stamps_free(buffer);
}

/* With one of the two infos. */
static void note_batch(struct pt_vk_queue *queue, const VkSubmitInfo *info,
                       const VkSubmitInfo2 *info2)
{
    const uint32_t count = info ? info->commandBufferCount : info2->commandBufferInfoCount;
    const uint64_t now_ns = pt_now_ns();
    PT_LOCKED(&pt_live_mutex);
    pt_live_note_thread(false, now_ns);
    struct pt_log_walk walk = {queue->device, .labels = &queue->live_labels};
    for (uint32_t i = 0; i < count; i++) {
        if (pt_live_is_full())
            pt_live_advance(true);
        pt_live_add_execution(
            queue, &walk,
            pt_command_buffer_of(info ? info->pCommandBuffers[i]
                                      : info2->pCommandBufferInfos[i].commandBuffer),
            now_ns);
    }
    pt_log_walk_finish(&walk);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit(VkQueue queue, uint32_t count,
                                                  const VkSubmitInfo *infos, VkFence fence)
{
    pt_live_thread_renders();
    PT_LIVE_CALL(SUBMIT, "vkQueueSubmit");
    for (uint32_t i = 0; i < count; i++)
        note_batch(pt_queue_of(queue), &infos[i], NULL);
    return pt_live_below(queue)->QueueSubmit(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueueSubmit2(VkQueue queue, uint32_t count,
                                                   const VkSubmitInfo2 *infos, VkFence fence)
{
    pt_live_thread_renders();
    PT_LIVE_CALL(SUBMIT, "vkQueueSubmit2");
    for (uint32_t i = 0; i < count; i++)
        note_batch(pt_queue_of(queue), NULL, &infos[i]);
    return pt_live_below(queue)->QueueSubmit2(queue, count, infos, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateSwapchainKHR(VkDevice device,
                                                         const VkSwapchainCreateInfoKHR *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkSwapchainKHR *out)
{
    const struct pt_live_call call = pt_live_enter(PT_LIVE_UPLOAD, "vkCreateSwapchainKHR");
    const VkResult result = pt_live_below(device)->CreateSwapchainKHR(device, info, allocator, out);
    pt_live_leave_creating(&call, PT_OBJECT_SWAPCHAIN, out, result == VK_SUCCESS, 0);
    PT_LOCKED(&pt_live_mutex);
    if (pt_device_of(device)->is_lavapipe)
        pt_live_note_cpu_driver();
    if (result == VK_SUCCESS)
        pt_live_add_swapchain(pt_device_of(device), pt_window_of(pt_device_of(device), *out),
                              !pt_surface_is_ours(info->surface) &&
                                  (info->presentMode == VK_PRESENT_MODE_FIFO_KHR ||
                                   info->presentMode == VK_PRESENT_MODE_FIFO_RELAXED_KHR));
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroySwapchainKHR(VkDevice device, VkSwapchainKHR swapchain,
                                                      const VkAllocationCallbacks *allocator)
{
    const uint32_t number = pt_window_of(pt_device_of(device), swapchain).number;
    pt_live_below(device)->DestroySwapchainKHR(device, swapchain, allocator);
    PT_LOCKED(&pt_live_mutex);
    pt_live_remove_swapchain(number);
}

static VKAPI_ATTR void VKAPI_CALL DestroySurfaceKHR(VkInstance instance, VkSurfaceKHR surface,
                                                    const VkAllocationCallbacks *allocator)
{
    pt_instance_of(instance)->below[PT_TIER_LIVE].DestroySurfaceKHR(instance, surface, allocator);
    PT_LOCKED(&pt_live_mutex);
    pt_live_close_windows(NULL);
}

static void before_acquire(VkDevice device, VkSwapchainKHR swapchain)
{
    PT_LOCKED(&pt_live_mutex);
    pt_live_thread_renders();
    if (pt_live_ring && !pt_live_ring->frame_count)
        pt_live_note_thread(true, pt_now_ns()); /* its first present is yet to come */
    pt_live_start_window(pt_window_of(pt_device_of(device), swapchain).number);
}

static VKAPI_ATTR VkResult VKAPI_CALL AcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain,
                                                          uint64_t timeout, VkSemaphore semaphore,
                                                          VkFence fence, uint32_t *index)
{
    before_acquire(device, swapchain);
    PT_LIVE_CALL(WAIT, "vkAcquireNextImageKHR");
    return pt_live_below(device)->AcquireNextImageKHR(device, swapchain, timeout, semaphore, fence,
                                                      index);
}

static VKAPI_ATTR VkResult VKAPI_CALL AcquireNextImage2KHR(VkDevice device,
                                                           const VkAcquireNextImageInfoKHR *info,
                                                           uint32_t *index)
{
    before_acquire(device, info->swapchain);
    PT_LIVE_CALL(WAIT, "vkAcquireNextImage2KHR");
    return pt_live_below(device)->AcquireNextImage2KHR(device, info, index);
}

static VKAPI_ATTR VkResult VKAPI_CALL QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    pt_live_thread_renders();
    const struct pt_live_call call = pt_live_enter(PT_LIVE_WAIT, "vkQueuePresentKHR");
    const VkResult result = pt_live_below(queue)->QueuePresentKHR(queue, info);
    pt_live_leave(&call);
    PT_LOCKED(&pt_live_mutex);
    pt_live_note_thread(true, call.start_ns);
    for (uint32_t i = 0; i < info->swapchainCount; i++)
        pt_live_end_frame(pt_window_of(pt_device_of(queue), info->pSwapchains[i]).number);
    return result;
}

void pt_live_start(void)
{
    static const struct pt_command_buffer_observer observer = {.begin = begin_buffer,
                                                               .before = pt_live_stamps_before,
                                                               .after = after_command,
                                                               .end = pt_live_stamps_end,
                                                               .forget = forget_buffer};
    static const struct pt_hook hooks[] = {
        PT_HOOK(QueueSubmit),          PT_HOOK(QueueSubmit2),      PT_HOOK(CreateSwapchainKHR),
        PT_HOOK(DestroySwapchainKHR),  PT_HOOK(DestroySurfaceKHR), PT_HOOK(AcquireNextImageKHR),
        PT_HOOK(AcquireNextImage2KHR), PT_HOOK(QueuePresentKHR),   {0}};
    pthread_atfork(NULL, NULL, pt_live_forget_windows);
    pt_command_buffer_observe(&observer);
    pt_dispatch_add(PT_TIER_LIVE, hooks);
    pt_dispatch_add(PT_TIER_LIVE, pt_live_call_hooks);
    pt_dispatch_add(PT_TIER_LIVE, pt_live_creation_hooks);
    pt_dispatch_add(PT_TIER_LIVE, pt_live_upload_hooks);
}

void pt_live_forget_device(const struct pt_vk_device *device)
{
    PT_LOCKED(&pt_live_mutex);
    pt_live_advance(true);
    pt_live_close_windows(device);
    pt_live_untie(device);
}
