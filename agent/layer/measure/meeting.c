#include "agent/layer/measure/meeting.h"

static const VkPipelineStageFlags all_stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;

static bool make_hub(struct pt_meeting *meeting, const struct pt_vk_queue *queue)
{
    const struct pt_vk_device *device = queue->device;
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    meeting->hub = queue;
    meeting->barrier = pt_internal_begin_as(
        queue, &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT});
    if (!meeting->barrier)
        return false;
    pt_internal_barrier(device, meeting->barrier);
    return PT_SUCCEEDS(device->vk->EndCommandBuffer(meeting->barrier)) &&
           PT_SUCCEEDS(device->vk->CreateFence(device->handle, &fence, NULL, &meeting->fence));
}

bool pt_meeting_add(struct pt_meeting *meeting, const struct pt_vk_queue *queue)
{
    const struct pt_vk_device *device = queue->device;
    const VkSemaphoreCreateInfo binary = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    if (!meeting->hub)
        return make_hub(meeting, queue);
    bool is_known = queue == meeting->hub;
    PT_EACH (guest, &meeting->guests)
        is_known |= guest->queue == queue;
    if (is_known)
        return true;
    if (!PT_ALLOCATED(PT_APPEND(&meeting->guests, (struct pt_meeting_guest){.queue = queue})))
        return false;
    struct pt_meeting_guest *guest = PT_LAST(&meeting->guests);
    return PT_SUCCEEDS(
               device->vk->CreateSemaphore(device->handle, &binary, NULL, &guest->arrived)) &&
           PT_SUCCEEDS(
               device->vk->CreateSemaphore(device->handle, &binary, NULL, &guest->released));
}

static bool submit(const struct pt_vk_queue *queue, VkSubmitInfo info, VkFence fence)
{
    info.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
    return PT_SUCCEEDS(queue->device->vk->QueueSubmit(queue->handle, 1, &info, fence));
}

bool pt_meeting_submit(const struct pt_meeting *meeting, bool is_awaited)
{
    const uint32_t count = (uint32_t)meeting->guests.count;
    VkSemaphore arrived[count + 1], released[count + 1];
    VkPipelineStageFlags stages[count + 1];
    bool ok = true;
    for (uint32_t i = 0; i < count; i++) {
        const struct pt_meeting_guest *guest = &meeting->guests.items[i];
        arrived[i] = guest->arrived;
        released[i] = guest->released;
        stages[i] = all_stages;
        ok = ok &&
             submit(guest->queue,
                    (VkSubmitInfo){.signalSemaphoreCount = 1, .pSignalSemaphores = &arrived[i]},
                    VK_NULL_HANDLE);
    }
    const VkSubmitInfo at_hub = {
        .waitSemaphoreCount = count, arrived, stages, 1, &meeting->barrier, count, released};
    ok = ok && submit(meeting->hub, at_hub, is_awaited ? meeting->fence : VK_NULL_HANDLE);
    for (uint32_t i = 0; ok && i < count; i++)
        ok = submit(meeting->guests.items[i].queue,
                    (VkSubmitInfo){.waitSemaphoreCount = 1, &released[i], &all_stages},
                    VK_NULL_HANDLE);
    return ok;
}

bool pt_meeting_or_drain(const struct pt_meeting *meeting, const struct pt_vk_device *device)
{
    return meeting ? pt_meeting_submit(meeting, false) : pt_internal_drain(device);
}

bool pt_meeting_await(const struct pt_meeting *meeting)
{
    const struct pt_vk_device *device = meeting->hub->device;
    return PT_SUCCEEDS(device->vk->WaitForFences(device->handle, 1, &meeting->fence, VK_TRUE,
                                                 UINT64_MAX)) &&
           PT_SUCCEEDS(device->vk->ResetFences(device->handle, 1, &meeting->fence));
}

void pt_meeting_free(struct pt_meeting *meeting)
{
    if (!meeting->hub)
        return;
    const struct pt_vk_device *device = meeting->hub->device;
    PT_EACH (guest, &meeting->guests) {
        device->vk->DestroySemaphore(device->handle, guest->arrived, NULL);
        device->vk->DestroySemaphore(device->handle, guest->released, NULL);
    }
    device->vk->DestroyFence(device->handle, meeting->fence, NULL);
    pt_internal_free(meeting->hub, meeting->barrier);
    PT_VEC_FREE(&meeting->guests);
    *meeting = (struct pt_meeting){0};
}
