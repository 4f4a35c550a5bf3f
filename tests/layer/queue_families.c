/* Offers the extra queue families, and keeps their indices from the driver. */
#include "tests/layer/queues.h"
#include "tests/layer/support.h"

NEXT(GetPhysicalDeviceQueueFamilyProperties);
NEXT(GetPhysicalDeviceQueueFamilyProperties2);
NEXT_KHR(GetPhysicalDeviceSurfaceSupport);
NEXT(CreateDevice);
NEXT(CreateCommandPool);
NEXT(CreateBuffer);
NEXT(CreateImage);
NEXT_KHR(CreateSwapchain);
NEXT(CmdPipelineBarrier);
NEXT(CmdPipelineBarrier2);
NEXT(CmdWaitEvents);
NEXT(CmdWaitEvents2);
NEXT(CmdSetEvent2);

static VkQueueFamilyProperties describe(VkQueueFamilyProperties real, uint32_t family)
{
    real.queueCount = 1;
    if (family == FAMILY_COMPUTE)
        real.queueFlags = VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;
    if (family == FAMILY_TRANSFER)
        real.queueFlags = VK_QUEUE_TRANSFER_BIT;
    return real;
}

static VKAPI_ATTR void VKAPI_CALL get_families(VkPhysicalDevice physical, uint32_t *count,
                                               VkQueueFamilyProperties *families)
{
    support_enumerate(FAMILY_COUNT, count, families);
    for (uint32_t i = 0; families && i < *count; i++) {
        next_GetPhysicalDeviceQueueFamilyProperties(physical, &(uint32_t){1}, &families[i]);
        families[i] = describe(families[i], i);
    }
}

static VKAPI_ATTR void VKAPI_CALL get_families2(VkPhysicalDevice physical, uint32_t *count,
                                                VkQueueFamilyProperties2 *families)
{
    support_enumerate(FAMILY_COUNT, count, families);
    for (uint32_t i = 0; families && i < *count; i++) {
        next_GetPhysicalDeviceQueueFamilyProperties2(physical, &(uint32_t){1}, &families[i]);
        families[i].queueFamilyProperties = describe(families[i].queueFamilyProperties, i);
    }
}

/* Leaves special values alone, such as VK_QUEUE_FAMILY_IGNORED. */
static uint32_t real_family(uint32_t family)
{
    return family < FAMILY_COUNT ? FAMILY_REAL : family;
}

static VKAPI_ATTR VkResult VKAPI_CALL get_surface_support(VkPhysicalDevice physical,
                                                          uint32_t family, VkSurfaceKHR surface,
                                                          VkBool32 *supported)
{
    return next_GetPhysicalDeviceSurfaceSupport(physical, real_family(family), surface, supported);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *device)
{
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = FAMILY_REAL,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo real = *info;
    real.queueCreateInfoCount = 1;
    real.pQueueCreateInfos = &queue;
    return next_CreateDevice(physical, &real, allocator, device);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pool(VkDevice device,
                                                  const VkCommandPoolCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkCommandPool *pool)
{
    VkCommandPoolCreateInfo real = *info;
    real.queueFamilyIndex = real_family(info->queueFamilyIndex);
    return next_CreateCommandPool(device, &real, allocator, pool);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_buffer(VkDevice device, const VkBufferCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkBuffer *buffer)
{
    VkBufferCreateInfo real = *info;
    real.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
    real.queueFamilyIndexCount = 0;
    return next_CreateBuffer(device, &real, allocator, buffer);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_image(VkDevice device, const VkImageCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkImage *image)
{
    VkImageCreateInfo real = *info;
    real.sharingMode = VK_SHARING_MODE_EXCLUSIVE;
    real.queueFamilyIndexCount = 0;
    return next_CreateImage(device, &real, allocator, image);
}

static VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice device,
                                                       const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *allocator,
                                                       VkSwapchainKHR *swapchain)
{
    VkSwapchainCreateInfoKHR real = *info;
    real.imageSharingMode = VK_SHARING_MODE_EXCLUSIVE;
    real.queueFamilyIndexCount = 0;
    return next_CreateSwapchain(device, &real, allocator, swapchain);
}

/* Defines a function that copies barriers with real families. The caller frees the copy. */
// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type
#define DEFINE_TRANSLATION(function, type)                                                         \
    static type *function(const type *barriers, uint32_t count)                                    \
    {                                                                                              \
        type *real = support_copy(barriers, count, sizeof *real);                                  \
        for (uint32_t i = 0; i < count; i++) {                                                     \
            real[i].srcQueueFamilyIndex = real_family(real[i].srcQueueFamilyIndex);                \
            real[i].dstQueueFamilyIndex = real_family(real[i].dstQueueFamilyIndex);                \
        }                                                                                          \
        return real;                                                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_TRANSLATION(translate_buffers, VkBufferMemoryBarrier)
DEFINE_TRANSLATION(translate_images, VkImageMemoryBarrier)
DEFINE_TRANSLATION(translate_buffers2, VkBufferMemoryBarrier2)
DEFINE_TRANSLATION(translate_images2, VkImageMemoryBarrier2)

static VkDependencyInfo *translate_dependencies(const VkDependencyInfo *infos, uint32_t count)
{
    VkDependencyInfo *real = support_copy(infos, count, sizeof *real);
    for (uint32_t i = 0; i < count; i++) {
        real[i].pBufferMemoryBarriers =
            translate_buffers2(infos[i].pBufferMemoryBarriers, infos[i].bufferMemoryBarrierCount);
        real[i].pImageMemoryBarriers =
            translate_images2(infos[i].pImageMemoryBarriers, infos[i].imageMemoryBarrierCount);
    }
    return real;
}

static void free_dependencies(VkDependencyInfo *infos, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        free((void *)infos[i].pBufferMemoryBarriers);
        free((void *)infos[i].pImageMemoryBarriers);
    }
    free(infos);
}

static VKAPI_ATTR void VKAPI_CALL
pipeline_barrier(VkCommandBuffer cmd, VkPipelineStageFlags from, VkPipelineStageFlags to,
                 VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memory,
                 uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                 const VkImageMemoryBarrier *images)
{
    VkBufferMemoryBarrier *real_buffers = translate_buffers(buffers, buffer_count);
    VkImageMemoryBarrier *real_images = translate_images(images, image_count);
    next_CmdPipelineBarrier(cmd, from, to, flags, memory_count, memory, buffer_count, real_buffers,
                            image_count, real_images);
    free(real_buffers);
    free(real_images);
}

static VKAPI_ATTR void VKAPI_CALL wait_events(VkCommandBuffer cmd, uint32_t event_count,
                                              const VkEvent *events, VkPipelineStageFlags from,
                                              VkPipelineStageFlags to, uint32_t memory_count,
                                              const VkMemoryBarrier *memory, uint32_t buffer_count,
                                              const VkBufferMemoryBarrier *buffers,
                                              uint32_t image_count,
                                              const VkImageMemoryBarrier *images)
{
    VkBufferMemoryBarrier *real_buffers = translate_buffers(buffers, buffer_count);
    VkImageMemoryBarrier *real_images = translate_images(images, image_count);
    next_CmdWaitEvents(cmd, event_count, events, from, to, memory_count, memory, buffer_count,
                       real_buffers, image_count, real_images);
    free(real_buffers);
    free(real_images);
}

static VKAPI_ATTR void VKAPI_CALL pipeline_barrier2(VkCommandBuffer cmd,
                                                    const VkDependencyInfo *info)
{
    VkDependencyInfo *real = translate_dependencies(info, 1);
    next_CmdPipelineBarrier2(cmd, real);
    free_dependencies(real, 1);
}

static VKAPI_ATTR void VKAPI_CALL set_event2(VkCommandBuffer cmd, VkEvent event,
                                             const VkDependencyInfo *info)
{
    VkDependencyInfo *real = translate_dependencies(info, 1);
    next_CmdSetEvent2(cmd, event, real);
    free_dependencies(real, 1);
}

static VKAPI_ATTR void VKAPI_CALL wait_events2(VkCommandBuffer cmd, uint32_t count,
                                               const VkEvent *events, const VkDependencyInfo *infos)
{
    VkDependencyInfo *real = translate_dependencies(infos, count);
    next_CmdWaitEvents2(cmd, count, events, real);
    free_dependencies(real, count);
}

const struct hook queue_family_hooks[] = {
    HOOK(GetPhysicalDeviceQueueFamilyProperties, get_families),
    HOOK(GetPhysicalDeviceQueueFamilyProperties2, get_families2),
    HOOK_KHR(GetPhysicalDeviceSurfaceSupport, get_surface_support),
    HOOK(CreateDevice, create_device),
    HOOK(CreateCommandPool, create_pool),
    HOOK(CreateBuffer, create_buffer),
    HOOK(CreateImage, create_image),
    HOOK_KHR(CreateSwapchain, create_swapchain),
    HOOK(CmdPipelineBarrier, pipeline_barrier),
    HOOK(CmdPipelineBarrier2, pipeline_barrier2),
    HOOK(CmdWaitEvents, wait_events),
    HOOK(CmdWaitEvents2, wait_events2),
    HOOK(CmdSetEvent2, set_event2),
    {0},
};
