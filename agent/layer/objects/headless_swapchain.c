#include "agent/layer/core/chain.h"
#include "agent/layer/core/internal.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/objects/headless.h"

/* What this tier calls; for a queue, that takes its lock. */
#define BELOW(device) (&(device)->below[PT_TIER_HEADLESS])

struct swapchain {
    uint32_t count, next;
    VkImage images[PT_MAX_SWAPCHAIN_IMAGES];
    VkDeviceMemory memory[PT_MAX_SWAPCHAIN_IMAGES];
    atomic_bool acquired[PT_MAX_SWAPCHAIN_IMAGES];
};

static struct pt_handle_table swapchains;

/* NULL for a swapchain of the driver's. */
static struct swapchain *ours(VkSwapchainKHR handle)
{
    return pt_table_get(&swapchains, PT_KEY(handle));
}

#define PASS_ON_FOREIGN(swapchain, command, device, ...)                                           \
    if (!ours(swapchain))                                                                          \
    return BELOW(pt_device_of(device))->command(device, __VA_ARGS__)

static VkResult add_image(const struct pt_vk_device *device, const VkSwapchainCreateInfoKHR *info,
                          struct swapchain *swapchain)
{
    VkImageCreateInfo image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = info->imageFormat,
        .extent = {info->imageExtent.width, info->imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = info->imageArrayLayers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage =
            (VkImageUsageFlags)pt_chain_flags(info->pNext, PT_IMAGE_USAGE_2, info->imageUsage) |
            VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .sharingMode = info->imageSharingMode,
        .queueFamilyIndexCount = info->queueFamilyIndexCount,
        .pQueueFamilyIndices = info->pQueueFamilyIndices,
    };
    if (info->flags & VK_SWAPCHAIN_CREATE_MUTABLE_FORMAT_BIT_KHR)
        image.flags = VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT | VK_IMAGE_CREATE_EXTENDED_USAGE_BIT;
    VkImage *handle = &swapchain->images[swapchain->count];
    VkResult result = BELOW(device)->CreateImage(device->handle, &image, NULL, handle);
    if (result != VK_SUCCESS)
        return result;
    VkDeviceMemory *memory = &swapchain->memory[swapchain->count++];
    VkMemoryRequirements needs;
    BELOW(device)->GetImageMemoryRequirements(device->handle, *handle, &needs);
    result = pt_internal_allocate(device, &needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, memory);
    return result == VK_SUCCESS
               ? BELOW(device)->BindImageMemory(device->handle, *handle, *memory, 0)
               : result;
}

static void destroy(const struct pt_vk_device *device, struct swapchain *swapchain)
{
    for (uint32_t i = 0; i < swapchain->count; i++) {
        BELOW(device)->DestroyImage(device->handle, swapchain->images[i], NULL);
        BELOW(device)->FreeMemory(device->handle, swapchain->memory[i], NULL);
    }
    free(swapchain);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateSwapchainKHR(VkDevice handle,
                                                         const VkSwapchainCreateInfoKHR *info,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkSwapchainKHR *out)
{
    struct pt_vk_device *device = pt_device_of(handle);
    if (!pt_surface_is_ours(info->surface))
        return BELOW(device)->CreateSwapchainKHR(handle, info, allocator, out);
    struct swapchain *swapchain = calloc(1, sizeof *swapchain);
    if (!swapchain)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    /* A capture may hold more images at once than it asked for, as its driver allowed. */
    uint32_t count = PT_MIN(info->minImageCount + 1, PT_MAX_SWAPCHAIN_IMAGES);
    VkResult result = VK_SUCCESS;
    while (result == VK_SUCCESS && swapchain->count < count)
        result = add_image(device, info, swapchain);
    if (result == VK_SUCCESS && !pt_table_put(&swapchains, (uintptr_t)swapchain, swapchain))
        result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (result == VK_SUCCESS)
        *out = (VkSwapchainKHR)(uintptr_t)swapchain; // NOLINT(performance-no-int-to-ptr)
    else
        destroy(device, swapchain);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroySwapchainKHR(VkDevice handle, VkSwapchainKHR swapchain,
                                                      const VkAllocationCallbacks *allocator)
{
    struct pt_vk_device *device = pt_device_of(handle);
    if (ours(swapchain))
        destroy(device, pt_table_take(&swapchains, PT_KEY(swapchain)));
    else
        BELOW(device)->DestroySwapchainKHR(handle, swapchain, allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetSwapchainImagesKHR(VkDevice device, VkSwapchainKHR handle,
                                                            uint32_t *count, VkImage *out)
{
    PASS_ON_FOREIGN(handle, GetSwapchainImagesKHR, device, handle, count, out);
    return pt_enumerate(ours(handle)->images, ours(handle)->count, sizeof *out, count, out);
}

static VkResult signal_acquired(const struct pt_vk_device *device, VkSemaphore semaphore,
                                VkFence fence)
{
    const struct pt_vk_queue *queue = device->queues.items;
    while (queue->blocked && queue < PT_LAST(&device->queues))
        queue++;
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .signalSemaphoreCount = semaphore ? 1 : 0,
                         .pSignalSemaphores = &semaphore};
    return BELOW(device)->QueueSubmit(queue->handle, 1, &info, fence);
}

static VKAPI_ATTR VkResult VKAPI_CALL AcquireNextImageKHR(VkDevice device, VkSwapchainKHR handle,
                                                          uint64_t timeout, VkSemaphore semaphore,
                                                          VkFence fence, uint32_t *out)
{
    PASS_ON_FOREIGN(handle, AcquireNextImageKHR, device, handle, timeout, semaphore, fence, out);
    struct swapchain *swapchain = ours(handle);
    for (uint32_t tried = 0; tried < swapchain->count; tried++) {
        uint32_t index = swapchain->next++ % swapchain->count;
        if (swapchain->acquired[index])
            continue;
        swapchain->acquired[index] = true;
        *out = index;
        return signal_acquired(pt_device_of(device), semaphore, fence);
    }
    return timeout ? VK_TIMEOUT : VK_NOT_READY;
}

static VKAPI_ATTR VkResult VKAPI_CALL AcquireNextImage2KHR(VkDevice device,
                                                           const VkAcquireNextImageInfoKHR *info,
                                                           uint32_t *out)
{
    PASS_ON_FOREIGN(info->swapchain, AcquireNextImage2KHR, device, info, out);
    return AcquireNextImageKHR(device, info->swapchain, info->timeout, info->semaphore, info->fence,
                               out);
}

static VkResult consume_semaphores(VkQueue queue, const VkPresentInfoKHR *info)
{
    const struct pt_vk_device *device = pt_device_of(queue);
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; result == VK_SUCCESS && i < info->waitSemaphoreCount; i++) {
        VkSubmitInfo wait = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                             .waitSemaphoreCount = 1,
                             .pWaitSemaphores = &info->pWaitSemaphores[i],
                             .pWaitDstStageMask = &stage};
        result = BELOW(device)->QueueSubmit(queue, 1, &wait, VK_NULL_HANDLE);
    }
    const VkSwapchainPresentFenceInfoEXT *fences =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_SWAPCHAIN_PRESENT_FENCE_INFO_EXT);
    for (uint32_t i = 0; result == VK_SUCCESS && fences && i < fences->swapchainCount; i++)
        result = BELOW(device)->QueueSubmit(queue, 0, NULL, fences->pFences[i]);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL QueuePresentKHR(VkQueue queue, const VkPresentInfoKHR *info)
{
    PASS_ON_FOREIGN(info->pSwapchains[0], QueuePresentKHR, queue, info);
    const VkResult result = consume_semaphores(queue, info);
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        struct swapchain *swapchain = ours(info->pSwapchains[i]);
        if (swapchain && info->pImageIndices[i] < swapchain->count)
            swapchain->acquired[info->pImageIndices[i]] = false;
        if (info->pResults)
            info->pResults[i] = result;
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL WaitForPresentKHR(VkDevice device, VkSwapchainKHR swapchain,
                                                        uint64_t id, uint64_t timeout)
{
    PASS_ON_FOREIGN(swapchain, WaitForPresentKHR, device, swapchain, id, timeout);
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetSwapchainStatusKHR(VkDevice device,
                                                            VkSwapchainKHR swapchain)
{
    PASS_ON_FOREIGN(swapchain, GetSwapchainStatusKHR, device, swapchain);
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetRefreshCycleDurationGOOGLE(
    VkDevice device, VkSwapchainKHR swapchain, VkRefreshCycleDurationGOOGLE *out)
{
    PASS_ON_FOREIGN(swapchain, GetRefreshCycleDurationGOOGLE, device, swapchain, out);
    out->refreshDuration = UINT64_C(1000000000) / 60;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL GetPastPresentationTimingGOOGLE(
    VkDevice device, VkSwapchainKHR swapchain, uint32_t *count, VkPastPresentationTimingGOOGLE *out)
{
    PASS_ON_FOREIGN(swapchain, GetPastPresentationTimingGOOGLE, device, swapchain, count, out);
    *count = 0;
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL SetHdrMetadataEXT(VkDevice device, uint32_t count,
                                                    const VkSwapchainKHR *handles,
                                                    const VkHdrMetadataEXT *metadata)
{
    if (!ours(handles[0]))
        BELOW(pt_device_of(device))->SetHdrMetadataEXT(device, count, handles, metadata);
}

static VKAPI_ATTR VkResult VKAPI_CALL GetSwapchainCounterEXT(VkDevice device,
                                                             VkSwapchainKHR swapchain,
                                                             VkSurfaceCounterFlagBitsEXT counter,
                                                             uint64_t *out)
{
    PASS_ON_FOREIGN(swapchain, GetSwapchainCounterEXT, device, swapchain, counter, out);
    *out = 0;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL
ReleaseSwapchainImagesEXT(VkDevice device, const VkReleaseSwapchainImagesInfoEXT *info)
{
    PASS_ON_FOREIGN(info->swapchain, ReleaseSwapchainImagesEXT, device, info);
    for (uint32_t i = 0; i < info->imageIndexCount; i++)
        ours(info->swapchain)->acquired[info->pImageIndices[i]] = false;
    return VK_SUCCESS;
}

#ifdef VK_KHR_present_wait2
static VKAPI_ATTR VkResult VKAPI_CALL WaitForPresent2KHR(VkDevice device, VkSwapchainKHR swapchain,
                                                         const VkPresentWait2InfoKHR *info)
{
    PASS_ON_FOREIGN(swapchain, WaitForPresent2KHR, device, swapchain, info);
    return VK_SUCCESS;
}
#endif

#ifdef VK_EXT_present_timing
static VKAPI_ATTR VkResult VKAPI_CALL
SetSwapchainPresentTimingQueueSizeEXT(VkDevice device, VkSwapchainKHR swapchain, uint32_t size)
{
    PASS_ON_FOREIGN(swapchain, SetSwapchainPresentTimingQueueSizeEXT, device, swapchain, size);
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL
GetSwapchainTimingPropertiesEXT(VkDevice device, VkSwapchainKHR swapchain,
                                VkSwapchainTimingPropertiesEXT *out, uint64_t *counter)
{
    PASS_ON_FOREIGN(swapchain, GetSwapchainTimingPropertiesEXT, device, swapchain, out, counter);
    return VK_NOT_READY;
}

static VKAPI_ATTR VkResult VKAPI_CALL
GetSwapchainTimeDomainPropertiesEXT(VkDevice device, VkSwapchainKHR swapchain,
                                    VkSwapchainTimeDomainPropertiesEXT *out, uint64_t *counter)
{
    PASS_ON_FOREIGN(swapchain, GetSwapchainTimeDomainPropertiesEXT, device, swapchain, out,
                    counter);
    out->timeDomainCount = 0;
    if (counter)
        *counter = 0;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL
GetPastPresentationTimingEXT(VkDevice device, const VkPastPresentationTimingInfoEXT *info,
                             VkPastPresentationTimingPropertiesEXT *out)
{
    PASS_ON_FOREIGN(info->swapchain, GetPastPresentationTimingEXT, device, info, out);
    *out =
        (VkPastPresentationTimingPropertiesEXT){.sType = out->sType,
                                                .pNext = out->pNext,
                                                .pPresentationTimings = out->pPresentationTimings};
    return VK_SUCCESS;
}
#endif

static VKAPI_ATTR void VKAPI_CALL SetLocalDimmingAMD(VkDevice device, VkSwapchainKHR swapchain,
                                                     VkBool32 enable)
{
    if (!ours(swapchain))
        BELOW(pt_device_of(device))->SetLocalDimmingAMD(device, swapchain, enable);
}

#ifdef VK_NV_low_latency2
static VKAPI_ATTR VkResult VKAPI_CALL SetLatencySleepModeNV(VkDevice device,
                                                            VkSwapchainKHR swapchain,
                                                            const VkLatencySleepModeInfoNV *info)
{
    PASS_ON_FOREIGN(swapchain, SetLatencySleepModeNV, device, swapchain, info);
    return VK_SUCCESS;
}

/* The app sleeps by waiting for the semaphore. */
static VKAPI_ATTR VkResult VKAPI_CALL LatencySleepNV(VkDevice device, VkSwapchainKHR swapchain,
                                                     const VkLatencySleepInfoNV *info)
{
    PASS_ON_FOREIGN(swapchain, LatencySleepNV, device, swapchain, info);
    const VkSemaphoreSignalInfo signal = {VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL,
                                          info->signalSemaphore, info->value};
    return BELOW(pt_device_of(device))->SignalSemaphore(device, &signal);
}

static VKAPI_ATTR void VKAPI_CALL SetLatencyMarkerNV(VkDevice device, VkSwapchainKHR swapchain,
                                                     const VkSetLatencyMarkerInfoNV *info)
{
    if (!ours(swapchain))
        BELOW(pt_device_of(device))->SetLatencyMarkerNV(device, swapchain, info);
}

static VKAPI_ATTR void VKAPI_CALL GetLatencyTimingsNV(VkDevice device, VkSwapchainKHR swapchain,
                                                      VkGetLatencyMarkerInfoNV *out)
{
    if (ours(swapchain))
        out->timingCount = 0;
    else
        BELOW(pt_device_of(device))->GetLatencyTimingsNV(device, swapchain, out);
}
#endif

static VKAPI_ATTR VkResult VKAPI_CALL
SetDebugUtilsObjectNameEXT(VkDevice device, const VkDebugUtilsObjectNameInfoEXT *info)
{
    // NOLINTBEGIN(performance-no-int-to-ptr): handles are pointers on 64-bit systems
    if ((info->objectType == VK_OBJECT_TYPE_SWAPCHAIN_KHR &&
         ours((VkSwapchainKHR)info->objectHandle)) ||
        (info->objectType == VK_OBJECT_TYPE_SURFACE_KHR &&
         (pt_setup_is_replay() || pt_surface_is_ours((VkSurfaceKHR)info->objectHandle))))
        return VK_SUCCESS;
    // NOLINTEND(performance-no-int-to-ptr)
    return BELOW(pt_device_of(device))->SetDebugUtilsObjectNameEXT(device, info);
}

const struct pt_hook pt_headless_swapchain_hooks[] = {
    PT_HOOK(CreateSwapchainKHR),
    PT_HOOK(DestroySwapchainKHR),
    PT_HOOK(GetSwapchainImagesKHR),
    PT_HOOK(AcquireNextImageKHR),
    PT_HOOK(AcquireNextImage2KHR),
    PT_HOOK(QueuePresentKHR),
    PT_HOOK(WaitForPresentKHR),
    PT_HOOK(GetSwapchainStatusKHR),
    PT_HOOK(GetRefreshCycleDurationGOOGLE),
    PT_HOOK(GetPastPresentationTimingGOOGLE),
    PT_HOOK(SetHdrMetadataEXT),
    PT_HOOK(GetSwapchainCounterEXT),
    PT_HOOK(ReleaseSwapchainImagesEXT),
#ifdef VK_KHR_present_wait2
    PT_HOOK(WaitForPresent2KHR),
#endif
#ifdef VK_EXT_present_timing
    PT_HOOK(SetSwapchainPresentTimingQueueSizeEXT),
    PT_HOOK(GetSwapchainTimingPropertiesEXT),
    PT_HOOK(GetSwapchainTimeDomainPropertiesEXT),
    PT_HOOK(GetPastPresentationTimingEXT),
#endif
    PT_HOOK(SetLocalDimmingAMD),
#ifdef VK_NV_low_latency2
    PT_HOOK(SetLatencySleepModeNV),
    PT_HOOK(LatencySleepNV),
    PT_HOOK(SetLatencyMarkerNV),
    PT_HOOK(GetLatencyTimingsNV),
#endif
    PT_HOOK(SetDebugUtilsObjectNameEXT),
    {0},
};
