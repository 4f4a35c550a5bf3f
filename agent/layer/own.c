#include "agent/layer/own.h"

VkCommandBuffer pt_own_begin(struct pt_device *device, struct pt_family *family)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .queueFamilyIndex = family->index};
    if (!family->pool &&
        !PT_SUCCEEDS(device->vk.CreateCommandPool(device->handle, &pool, NULL, &family->pool)))
        return NULL;
    VkCommandBufferAllocateInfo one = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                       .commandPool = family->pool,
                                       .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    VkCommandBuffer buffer;
    if (!PT_SUCCEEDS(device->vk.AllocateCommandBuffers(device->handle, &one, &buffer)))
        return NULL;
    device->set_loader_data(device->handle, buffer);
    return PT_SUCCEEDS(device->vk.BeginCommandBuffer(buffer, &begin)) ? buffer : NULL;
}

void pt_own_free(struct pt_device *device, struct pt_family *family, VkCommandBuffer buffer)
{
    if (buffer)
        device->vk.FreeCommandBuffers(device->handle, family->pool, 1, &buffer);
}

bool pt_own_submit(const struct pt_queue *queue, VkCommandBuffer buffer, uint32_t pass)
{
    VkPerformanceQuerySubmitInfoKHR counters = {
        .sType = VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR, .counterPassIndex = pass};
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .pNext = pass ? &counters : NULL,
                         .commandBufferCount = 1,
                         .pCommandBuffers = &buffer};
    return PT_SUCCEEDS(queue->device->vk.QueueSubmit(queue->handle, 1, &info, VK_NULL_HANDLE));
}

bool pt_own_drain(const struct pt_device *device)
{
    PT_EACH (queue, &device->queues)
        if (!queue->blocked && !PT_SUCCEEDS(device->vk.QueueWaitIdle(queue->handle)))
            return false;
    return true;
}

VkImageMemoryBarrier pt_own_image_barrier(VkImage image, VkImageSubresourceRange range,
                                          VkImageLayout from, VkImageLayout to)
{
    return (VkImageMemoryBarrier){.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                  .dstAccessMask =
                                      VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                  .oldLayout = from,
                                  .newLayout = to,
                                  .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                  .image = image,
                                  .subresourceRange = range};
}

void pt_own_barrier(const struct pt_device *device, VkCommandBuffer buffer)
{
    VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                              .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                              .dstAccessMask =
                                  VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    device->vk.CmdPipelineBarrier(buffer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1, &memory, 0, NULL, 0,
                                  NULL);
}

VkResult pt_own_allocate(const struct pt_device *device, const VkMemoryRequirements *needs,
                         VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                         VkDeviceMemory *out)
{
    VkPhysicalDeviceMemoryProperties memory;
    device->instance->vk.GetPhysicalDeviceMemoryProperties(device->physical, &memory);
    for (uint32_t i = 0; i < 2 * memory.memoryTypeCount; i++) {
        uint32_t type = i % memory.memoryTypeCount;
        VkMemoryPropertyFlags wanted = required | (i == type ? preferred : 0);
        VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                     .allocationSize = needs->size,
                                     .memoryTypeIndex = type};
        if (needs->memoryTypeBits >> type & 1 &&
            (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
            return device->vk.AllocateMemory(device->handle, &info, NULL, out);
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

bool pt_own_buffer_create(const struct pt_device *device, VkDeviceSize size,
                          VkBufferUsageFlags usage, struct pt_own_buffer *out)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkMemoryRequirements needs;
    *out = (struct pt_own_buffer){0};
    if (!PT_SUCCEEDS(device->vk.CreateBuffer(device->handle, &info, NULL, &out->handle)))
        return false;
    device->vk.GetBufferMemoryRequirements(device->handle, out->handle, &needs);
    return PT_SUCCEEDS(pt_own_allocate(device, &needs,
                                       VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                                           VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                                       VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &out->memory)) &&
           PT_SUCCEEDS(device->vk.BindBufferMemory(device->handle, out->handle, out->memory, 0));
}

void pt_own_buffer_destroy(const struct pt_device *device, struct pt_own_buffer *buffer)
{
    device->vk.DestroyBuffer(device->handle, buffer->handle, NULL);
    device->vk.FreeMemory(device->handle, buffer->memory, NULL);
}

VkShaderModule pt_own_shader(const struct pt_device *device, const uint32_t *words, size_t size)
{
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = words};
    VkShaderModule module;
    return PT_SUCCEEDS(device->vk.CreateShaderModule(device->handle, &info, NULL, &module))
               ? module
               : VK_NULL_HANDLE;
}
