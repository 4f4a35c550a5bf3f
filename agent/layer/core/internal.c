#include "agent/layer/core/internal.h"

#include "agent/layer/core/formats.h"

VkCommandBuffer pt_internal_begin(const struct pt_vk_queue *queue)
{
    return pt_internal_begin_as(
        queue, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO});
}

VkCommandBuffer pt_internal_begin_as(const struct pt_vk_queue *queue,
                                     const VkCommandBufferBeginInfo *begin)
{
    const struct pt_vk_device *device = queue->device;
    struct pt_family *family = queue->family;
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family->index};
    if (!family->pool &&
        !PT_SUCCEEDS(device->vk->CreateCommandPool(device->handle, &pool, NULL, &family->pool)))
        return NULL;
    const VkCommandBufferAllocateInfo one = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = family->pool,
        .level = begin->pInheritanceInfo ? VK_COMMAND_BUFFER_LEVEL_SECONDARY
                                         : VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1};
    VkCommandBuffer commands;
    if (!PT_SUCCEEDS(device->vk->AllocateCommandBuffers(device->handle, &one, &commands)))
        return NULL;
    device->set_loader_data(device->handle, commands);
    if (PT_SUCCEEDS(device->vk->BeginCommandBuffer(commands, begin)))
        return commands;
    pt_internal_free(queue, commands);
    return NULL;
}

void pt_internal_free(const struct pt_vk_queue *queue, VkCommandBuffer commands)
{
    if (commands)
        queue->device->vk->FreeCommandBuffers(queue->device->handle, queue->family->pool, 1,
                                              &commands);
}

bool pt_internal_run(const struct pt_vk_queue *queue, VkCommandBuffer commands)
{
    const union pt_commands *vk = queue->device->vk;
    const bool ok = commands && PT_SUCCEEDS(vk->EndCommandBuffer(commands)) &&
                    pt_internal_submit(queue, commands, 0) &&
                    PT_SUCCEEDS(vk->QueueWaitIdle(queue->handle));
    pt_internal_free(queue, commands);
    return ok;
}

bool pt_internal_submit(const struct pt_vk_queue *queue, VkCommandBuffer commands, uint32_t pass)
{
    const VkPerformanceQuerySubmitInfoKHR counters = {
        .sType = VK_STRUCTURE_TYPE_PERFORMANCE_QUERY_SUBMIT_INFO_KHR, .counterPassIndex = pass};
    const VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .pNext = pass ? &counters : NULL,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands};
    return PT_SUCCEEDS(queue->device->vk->QueueSubmit(queue->handle, 1, &info, VK_NULL_HANDLE));
}

bool pt_internal_drain(const struct pt_vk_device *device)
{
    PT_EACH (queue, &device->queues)
        if (!queue->blocked && !PT_SUCCEEDS(device->vk->QueueWaitIdle(queue->handle)))
            return false;
    return true;
}

#define ANY_ACCESS (VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)
#define ANY_STAGE VK_PIPELINE_STAGE_ALL_COMMANDS_BIT

void pt_internal_barrier(const struct pt_vk_device *device, VkCommandBuffer commands)
{
    const VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = ANY_ACCESS};
    device->vk->CmdPipelineBarrier(commands, ANY_STAGE, ANY_STAGE, 0, 1, &memory, 0, NULL, 0, NULL);
}

void pt_internal_barrier_to_host(const struct pt_vk_device *device, VkCommandBuffer commands)
{
    const VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    device->vk->CmdPipelineBarrier(commands, ANY_STAGE, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory,
                                   0, NULL, 0, NULL);
}

void pt_internal_transition(const struct pt_vk_device *device, VkCommandBuffer commands,
                            VkImage image, VkImageSubresourceRange range, VkImageLayout from,
                            VkImageLayout to)
{
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                          .dstAccessMask = ANY_ACCESS,
                                          .oldLayout = from,
                                          .newLayout = to,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image,
                                          .subresourceRange = range};
    device->vk->CmdPipelineBarrier(commands, ANY_STAGE, ANY_STAGE, 0, 0, NULL, 0, NULL, 1,
                                   &barrier);
}

VkResult pt_internal_allocate(const struct pt_vk_device *device, const VkMemoryRequirements *needs,
                              VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred,
                              VkDeviceMemory *out)
{
    VkPhysicalDeviceMemoryProperties memory;
    device->instance->driver->GetPhysicalDeviceMemoryProperties(device->physical, &memory);
    for (uint32_t i = 0; i < 2 * memory.memoryTypeCount; i++) {
        const uint32_t type = i % memory.memoryTypeCount;
        const VkMemoryPropertyFlags wanted = required | (i == type ? preferred : 0);
        const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                           .allocationSize = needs->size,
                                           .memoryTypeIndex = type};
        if (needs->memoryTypeBits >> type & 1 &&
            (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
            return device->vk->AllocateMemory(device->handle, &info, NULL, out);
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

bool pt_host_buffer_create(const struct pt_vk_device *device, VkDeviceSize size,
                           VkBufferUsageFlags usage, struct pt_host_buffer *out)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    const VkMemoryPropertyFlags visible =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryRequirements needs;
    *out = (struct pt_host_buffer){0};
    if (!PT_SUCCEEDS(device->vk->CreateBuffer(device->handle, &info, NULL, &out->handle)))
        return false;
    device->vk->GetBufferMemoryRequirements(device->handle, out->handle, &needs);
    return pt_check_result(pt_internal_allocate(device, &needs, visible,
                                                VK_MEMORY_PROPERTY_HOST_CACHED_BIT, &out->memory),
                           "vkAllocateMemory") &&
           PT_SUCCEEDS(device->vk->BindBufferMemory(device->handle, out->handle, out->memory, 0)) &&
           PT_SUCCEEDS(
               device->vk->MapMemory(device->handle, out->memory, 0, VK_WHOLE_SIZE, 0, &out->data));
}

void pt_host_buffer_destroy(const struct pt_vk_device *device, struct pt_host_buffer *buffer)
{
    device->vk->DestroyBuffer(device->handle, buffer->handle, NULL);
    device->vk->FreeMemory(device->handle, buffer->memory, NULL);
    *buffer = (struct pt_host_buffer){0};
}

bool pt_own_image_create(const struct pt_vk_device *device, const VkImageCreateInfo *info,
                         struct pt_own_image *out)
{
    VkImageFormatProperties offered;
    VkMemoryRequirements needs;
    *out = (struct pt_own_image){.samples = info->samples};
    if (device->instance->driver->GetPhysicalDeviceImageFormatProperties(
            device->physical, info->format, info->imageType, info->tiling, info->usage, 0,
            &offered) != VK_SUCCESS ||
        !(offered.sampleCounts & info->samples))
        return pt_fail("the driver cannot make the image of %s that this needs",
                       pt_format_name(info->format));
    if (!PT_SUCCEEDS(device->vk->CreateImage(device->handle, info, NULL, &out->handle)))
        return false;
    device->vk->GetImageMemoryRequirements(device->handle, out->handle, &needs);
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = out->handle,
        .viewType = info->arrayLayers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
        .format = info->format,
        .subresourceRange = {pt_format_aspects(info->format) &
                                 ~(VkFlags)VK_IMAGE_ASPECT_STENCIL_BIT,
                             0, 1, 0, info->arrayLayers}};
    return pt_check_result(pt_internal_allocate(device, &needs, 0,
                                                VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &out->memory),
                           "vkAllocateMemory") &&
           PT_SUCCEEDS(device->vk->BindImageMemory(device->handle, out->handle, out->memory, 0)) &&
           PT_SUCCEEDS(device->vk->CreateImageView(device->handle, &view, NULL, &out->view));
}

void pt_own_image_destroy(const struct pt_vk_device *device, struct pt_own_image *image)
{
    device->vk->DestroyImageView(device->handle, image->view, NULL);
    device->vk->DestroyImage(device->handle, image->handle, NULL);
    device->vk->FreeMemory(device->handle, image->memory, NULL);
    *image = (struct pt_own_image){0};
}

bool pt_internal_compute_pipeline(const struct pt_vk_device *device, VkShaderModule shader,
                                  VkPipelineLayout layout, VkPipeline *out)
{
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = shader,
                  .pName = "main"},
        .layout = layout};
    return PT_SUCCEEDS(
        device->vk->CreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, out));
}

VkShaderModule pt_internal_shader(const struct pt_vk_device *device, const void *code, size_t size)
{
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    VkShaderModule module;
    return PT_SUCCEEDS(device->vk->CreateShaderModule(device->handle, &info, NULL, &module))
               ? module
               : VK_NULL_HANDLE;
}
