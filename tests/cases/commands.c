#include "tests/cases/commands.h"

#include <pthread.h>
#include <unistd.h>

#define ANY_ACCESS (VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT)

static pthread_mutex_t queue_lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

VkCommandBuffer begin_commands(VkCommandBuffer c, VkCommandBufferUsageFlags flags)
{
    OK(vkBeginCommandBuffer(
        c, &(VkCommandBufferBeginInfo){
               S(COMMAND_BUFFER_BEGIN_INFO), NULL, flags,
               &(VkCommandBufferInheritanceInfo){S(COMMAND_BUFFER_INHERITANCE_INFO)}}));
    return c;
}

VkCommandBuffer end_commands(VkCommandBuffer c)
{
    OK(vkEndCommandBuffer(c));
    return c;
}

void open_label(VkCommandBuffer c, const char *name)
{
    gpu.begin_label(c, &(VkDebugUtilsLabelEXT){S(DEBUG_UTILS_LABEL_EXT), NULL, name});
}

void record_barrier(VkCommandBuffer c)
{
    vkCmdPipelineBarrier(c, ALL_STAGES, ALL_STAGES, 0, 1,
                         &(VkMemoryBarrier){S(MEMORY_BARRIER), NULL, ANY_ACCESS, ANY_ACCESS}, 0,
                         NULL, 0, NULL);
}

void record_transition(VkCommandBuffer c, VkImage image, VkImageLayout from, VkImageLayout to)
{
    vkCmdPipelineBarrier(c, ALL_STAGES, ALL_STAGES, 0, 0, NULL, 0, NULL, 1,
                         &(VkImageMemoryBarrier){S(IMAGE_MEMORY_BARRIER), NULL, ANY_ACCESS,
                                                 ANY_ACCESS, from, to, VK_QUEUE_FAMILY_IGNORED,
                                                 VK_QUEUE_FAMILY_IGNORED, image, WHOLE_COLOUR});
}

void bind_graphics(VkCommandBuffer c, VkPipeline pipeline, uint32_t side)
{
    vkCmdBindPipeline(c, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdSetViewport(c, 0, 1, &(VkViewport){0, 0, (float)side, (float)side, 0, 1});
    vkCmdSetScissor(c, 0, 1, &(VkRect2D){.extent = {side, side}});
}

void begin_rendering(VkCommandBuffer c, VkImageView view, uint32_t side, VkPipeline pipeline,
                     VkAttachmentLoadOp load)
{
    const VkRenderingAttachmentInfo colour = {S(RENDERING_ATTACHMENT_INFO), NULL, view,
                                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                              .loadOp = load};
    vkCmdBeginRendering(
        c,
        &(VkRenderingInfo){S(RENDERING_INFO), NULL, 0, {.extent = {side, side}}, 1, 0, 1, &colour});
    bind_graphics(c, pipeline, side);
}

void open_pass(VkCommandBuffer c, const char *name, VkPipeline pipeline)
{
    open_label(c, name);
    record_transition(c, gpu.target.handle, VK_IMAGE_LAYOUT_UNDEFINED,
                      VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    begin_rendering(c, gpu.target.view, SIDE, pipeline, VK_ATTACHMENT_LOAD_OP_CLEAR);
}

void close_pass(VkCommandBuffer c)
{
    vkCmdEndRendering(c);
    gpu.end_label(c);
}

void record_pass(VkCommandBuffer c, const char *name, uint32_t draws)
{
    open_pass(c, name, gpu.flat);
    while (draws--)
        vkCmdDraw(c, 3, 1, 0, 0);
    close_pass(c);
}

void record_dispatch(VkCommandBuffer c, const char *name, VkPipeline pipeline, uint32_t groups)
{
    open_label(c, name);
    record_barrier(c);
    vkCmdBindPipeline(c, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    vkCmdBindDescriptorSets(c, VK_PIPELINE_BIND_POINT_COMPUTE, gpu.layout, 0, 1, &gpu.set, 0, NULL);
    vkCmdDispatch(c, groups, 1, 1);
    gpu.end_label(c);
}

void record_scene_and_sim(VkCommandBuffer c)
{
    record_pass(c, "Scene", 2);
    record_dispatch(c, "Sim", gpu.count, 2);
}

void lock_queue(void)
{
    pthread_mutex_lock(&queue_lock);
}

void unlock_queue(void)
{
    pthread_mutex_unlock(&queue_lock);
}

void submit_batch(struct batch batch)
{
    const uint32_t waits = batch.wait ? 1 : 0, signals = batch.signal ? 1 : 0;
    const VkPipelineStageFlags stages = ALL_STAGES;
    const VkTimelineSemaphoreSubmitInfo values = {S(TIMELINE_SEMAPHORE_SUBMIT_INFO),
                                                  NULL,
                                                  waits,
                                                  &batch.wait_value,
                                                  signals,
                                                  &batch.signal_value};
    const VkSubmitInfo info = {S(SUBMIT_INFO),  &values, waits,
                               &batch.wait,     &stages, batch.commands ? 1 : 0,
                               &batch.commands, signals, &batch.signal};
    lock_queue();
    OK(vkQueueSubmit(gpu.queue, 1, &info, batch.fence));
    unlock_queue();
}

void finish_fence(VkFence f)
{
    OK(vkWaitForFences(gpu.device, 1, &f, VK_TRUE, UINT64_MAX));
    OK(vkResetFences(gpu.device, 1, &f));
}

struct buffer read_image(VkImage image, VkImageLayout layout, uint32_t side)
{
    const VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const struct buffer copy =
        make_buffer((VkDeviceSize)4 * side * side, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {side, side, 1}};
    const VkMemoryBarrier to_host = {S(MEMORY_BARRIER), NULL, ANY_ACCESS, VK_ACCESS_HOST_READ_BIT};
    VkCommandBuffer c =
        begin_commands(make_commands(make_pool(), VK_COMMAND_BUFFER_LEVEL_PRIMARY), 0);
    record_transition(c, image, layout, readable);
    vkCmdCopyImageToBuffer(c, image, readable, copy.handle, 1, &region);
    record_transition(c, image, readable, layout);
    vkCmdPipelineBarrier(c, ALL_STAGES, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0,
                         NULL);
    lock_queue();
    submit_batch((struct batch){end_commands(c)});
    OK(vkQueueWaitIdle(gpu.queue));
    unlock_queue();
    return copy;
}

void sleep_ms(unsigned duration_ms)
{
    usleep(1000 * duration_ms);
}
