#include "agent/sample/kit/command.h"

VkCommandPool kit_pool_create(struct kit_gpu *gpu, uint32_t family)
{
    const VkCommandPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
        .queueFamilyIndex = family,
    };
    VkCommandPool pool;
    KIT_CHECK(vkCreateCommandPool(gpu->device, &info, NULL, &pool));
    KIT_OWN(gpu, COMMAND_POOL, pool);
    return pool;
}

VkCommandBuffer kit_commands_allocate(const struct kit_gpu *gpu, VkCommandPool pool,
                                      VkCommandBufferLevel level)
{
    const VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .level = level,
        .commandBufferCount = 1,
    };
    VkCommandBuffer cmd;
    KIT_CHECK(vkAllocateCommandBuffers(gpu->device, &info, &cmd));
    return cmd;
}

void kit_commands_begin(VkCommandBuffer cmd, VkCommandBufferUsageFlags usage,
                        const VkCommandBufferInheritanceInfo *inheritance)
{
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = usage,
        .pInheritanceInfo = inheritance,
    };
    KIT_CHECK(vkBeginCommandBuffer(cmd, &info));
}

void kit_label_begin(const struct kit_gpu *gpu, VkCommandBuffer cmd, const char *name)
{
    const VkDebugUtilsLabelEXT label = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
        .pLabelName = name,
    };
    gpu->begin_label(cmd, &label);
}

void kit_label_end(const struct kit_gpu *gpu, VkCommandBuffer cmd)
{
    gpu->end_label(cmd);
}

void kit_set_viewport(VkCommandBuffer cmd, VkExtent2D size)
{
    const VkViewport viewport = {
        .width = (float)size.width,
        .height = (float)size.height,
        .maxDepth = 1,
    };
    vkCmdSetViewport(cmd, 0, 1, &viewport);
    vkCmdSetScissor(cmd, 0, 1, &(VkRect2D){.extent = size});
}

void kit_image_barrier(VkCommandBuffer cmd, VkImage image, VkImageSubresourceRange range,
                       struct kit_use before, struct kit_use after)
{
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = before.access,
        .dstAccessMask = after.access,
        .oldLayout = before.layout,
        .newLayout = after.layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = range,
    };
    vkCmdPipelineBarrier(cmd, before.stages, after.stages, 0, 0, NULL, 0, NULL, 1, &barrier);
}

VkSemaphore kit_semaphore_create(struct kit_gpu *gpu, VkSemaphoreType type)
{
    const VkSemaphoreTypeCreateInfo kind = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
        .semaphoreType = type,
    };
    const VkSemaphoreCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
        .pNext = type == VK_SEMAPHORE_TYPE_BINARY ? NULL : &kind, /* Vulkan 1.1 lacks the struct */
    };
    VkSemaphore semaphore;
    KIT_CHECK(vkCreateSemaphore(gpu->device, &info, NULL, &semaphore));
    KIT_OWN(gpu, SEMAPHORE, semaphore);
    return semaphore;
}

VkFence kit_fence_create(struct kit_gpu *gpu)
{
    const VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence;
    KIT_CHECK(vkCreateFence(gpu->device, &info, NULL, &fence));
    KIT_OWN(gpu, FENCE, fence);
    return fence;
}

void kit_fence_finish(const struct kit_gpu *gpu, VkFence fence)
{
    KIT_CHECK(vkWaitForFences(gpu->device, 1, &fence, VK_TRUE, UINT64_MAX));
    KIT_CHECK(vkResetFences(gpu->device, 1, &fence));
}
