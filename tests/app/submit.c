#include "tests/app/submit.h"

#include "tests/app/queues.h"
#include "tests/app/stage.h"

/* Room for the case's and the swapchain's. */
struct semaphores {
    VkSemaphore handles[2];
    uint64_t values[2];
    VkPipelineStageFlags stages[2];
    uint32_t count;
};

struct batch {
    VkCommandBuffer buffers[SUBMIT_MAX_BUFFERS + 1];
    uint32_t buffer_count;
    struct semaphores waits, signals;
    bool has_timeline;
};

static void add_semaphore(struct semaphores *list, VkSemaphore handle, uint64_t value,
                          VkPipelineStageFlags stages)
{
    if (!handle)
        return;
    list->handles[list->count] = handle;
    list->values[list->count] = value;
    list->stages[list->count++] = stages;
}

static VkCommandBuffer record_show(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, app->unlabelled ? NULL : "Show");
    stage_transition(cmd, &app->canvas, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                     VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    kit_screen_copy(&app->screen, cmd, &app->canvas);
    stage_transition(cmd, &app->canvas, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    if (!app->unlabelled)
        stage_end(app, cmd);
    return queues_end(cmd);
}

static void send_classic(VkQueue queue, const struct batch *batch, VkFence fence)
{
    const VkTimelineSemaphoreSubmitInfo values = {
        .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
        .waitSemaphoreValueCount = batch->waits.count,
        .pWaitSemaphoreValues = batch->waits.values,
        .signalSemaphoreValueCount = batch->signals.count,
        .pSignalSemaphoreValues = batch->signals.values,
    };
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .pNext = batch->has_timeline ? &values : NULL,
        .waitSemaphoreCount = batch->waits.count,
        .pWaitSemaphores = batch->waits.handles,
        .pWaitDstStageMask = batch->waits.stages,
        .commandBufferCount = batch->buffer_count,
        .pCommandBuffers = batch->buffers,
        .signalSemaphoreCount = batch->signals.count,
        .pSignalSemaphores = batch->signals.handles,
    };
    KIT_CHECK(vkQueueSubmit(queue, 1, &info, fence));
}

static void describe_semaphores(const struct semaphores *list, VkSemaphoreSubmitInfo *infos)
{
    for (uint32_t i = 0; i < list->count; i++)
        infos[i] = (VkSemaphoreSubmitInfo){
            .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SUBMIT_INFO,
            .semaphore = list->handles[i],
            .value = list->values[i],
            .stageMask = list->stages[i],
        };
}

static void send_synchronization2(VkQueue queue, const struct batch *batch, VkFence fence)
{
    VkSemaphoreSubmitInfo waits[KIT_COUNT(batch->waits.handles)];
    VkSemaphoreSubmitInfo signals[KIT_COUNT(batch->signals.handles)];
    VkCommandBufferSubmitInfo buffers[KIT_COUNT(batch->buffers)];
    describe_semaphores(&batch->waits, waits);
    describe_semaphores(&batch->signals, signals);
    for (uint32_t i = 0; i < batch->buffer_count; i++)
        buffers[i] = (VkCommandBufferSubmitInfo){
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
            .commandBuffer = batch->buffers[i],
        };
    const VkSubmitInfo2 info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
        .waitSemaphoreInfoCount = batch->waits.count,
        .pWaitSemaphoreInfos = waits,
        .commandBufferInfoCount = batch->buffer_count,
        .pCommandBufferInfos = buffers,
        .signalSemaphoreInfoCount = batch->signals.count,
        .pSignalSemaphoreInfos = signals,
    };
    KIT_CHECK(vkQueueSubmit2(queue, 1, &info, fence));
}

void submit_batch(struct app *app, const struct submit *submit)
{
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    struct batch batch = {.has_timeline = submit->wait.value > 0 || submit->signal.value > 0};
    for (uint32_t i = 0; i < SUBMIT_MAX_BUFFERS && submit->buffers[i]; i++)
        batch.buffers[batch.buffer_count++] = submit->buffers[i];
    add_semaphore(&batch.waits, submit->wait.handle, submit->wait.value, all);
    add_semaphore(&batch.signals, submit->signal.handle, submit->signal.value, all);
    if (submit->ends_frame) {
        batch.buffers[batch.buffer_count++] = record_show(app);
        add_semaphore(&batch.waits, app->screen.acquired, 0, VK_PIPELINE_STAGE_TRANSFER_BIT);
        add_semaphore(&batch.signals, app->screen.finished, 0, all);
    }
    VkQueue queue = submit->queue ? submit->queue->handle : app->main.handle;
    VkFence fence = submit->ends_frame ? app->frame_fence : submit->fence;
    if (submit->synchronization2)
        send_synchronization2(queue, &batch, fence);
    else
        send_classic(queue, &batch, fence);
}

void submit_plain(struct app *app, VkCommandBuffer cmd)
{
    submit_batch(app, &(struct submit){.buffers = {queues_end(cmd)}});
}

void submit_and_wait(struct app *app, VkCommandBuffer cmd)
{
    submit_batch(app, &(struct submit){.buffers = {queues_end(cmd)}, .fence = app->fence});
    kit_fence_finish(&app->gpu, app->fence);
}

void submit_last(struct app *app, VkCommandBuffer cmd)
{
    submit_batch(app, &(struct submit){.buffers = {queues_end(cmd)}, .ends_frame = true});
}
