/* Hooks that note what a repeat must find as it was: image layouts and events. */
#include "agent/layer/recording.h"

/* Both versions of an image barrier have these members. */
#define NOTE_LAYOUTS(recording, count, barriers)                                                   \
    for (uint32_t at = 0; at < (count); at++)                                                      \
    note_layout(recording,                                                                         \
                (struct pt_transition){(barriers)[at].image, (barriers)[at].subresourceRange,      \
                                       (barriers)[at].oldLayout, (barriers)[at].newLayout})

static void note_layout(struct pt_recording *recording, struct pt_transition transition)
{
    if (transition.from != transition.to)
        pt_recording_add(recording, (struct pt_step){PT_STEP_LAYOUT, .transition = transition});
}

static void note_event(struct pt_recording *recording, struct pt_event_use use)
{
    pt_recording_add(recording, (struct pt_step){PT_STEP_EVENT, .event = use});
}

static void note_wait(struct pt_recording *recording, VkEvent event, VkPipelineStageFlags2 sources)
{
    bool for_host = sources & VK_PIPELINE_STAGE_HOST_BIT;
    note_event(recording,
               (struct pt_event_use){event, for_host ? PT_EVENT_WAIT_FOR_HOST : PT_EVENT_WAIT});
}

static VKAPI_ATTR void VKAPI_CALL CmdPipelineBarrier(
    VkCommandBuffer buffer, VkPipelineStageFlags sources, VkPipelineStageFlags targets,
    VkDependencyFlags flags, uint32_t memory_count, const VkMemoryBarrier *memory,
    uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
    const VkImageMemoryBarrier *images)
{
    PT_RECORDING(buffer);
    NOTE_LAYOUTS(recording, image_count, images);
    vk->CmdPipelineBarrier(buffer, sources, targets, flags, memory_count, memory, buffer_count,
                           buffers, image_count, images);
}

static VKAPI_ATTR void VKAPI_CALL CmdPipelineBarrier2(VkCommandBuffer buffer,
                                                      const VkDependencyInfo *info)
{
    PT_RECORDING(buffer);
    NOTE_LAYOUTS(recording, info->imageMemoryBarrierCount, info->pImageMemoryBarriers);
    vk->CmdPipelineBarrier2(buffer, info);
}

static VKAPI_ATTR void VKAPI_CALL CmdWaitEvents(
    VkCommandBuffer buffer, uint32_t count, const VkEvent *events, VkPipelineStageFlags sources,
    VkPipelineStageFlags targets, uint32_t memory_count, const VkMemoryBarrier *memory,
    uint32_t buffer_count, const VkBufferMemoryBarrier *buffers, uint32_t image_count,
    const VkImageMemoryBarrier *images)
{
    PT_RECORDING(buffer);
    for (uint32_t i = 0; i < count; i++)
        note_wait(recording, events[i], sources);
    NOTE_LAYOUTS(recording, image_count, images);
    vk->CmdWaitEvents(buffer, count, events, sources, targets, memory_count, memory, buffer_count,
                      buffers, image_count, images);
}

static VKAPI_ATTR void VKAPI_CALL CmdWaitEvents2(VkCommandBuffer buffer, uint32_t count,
                                                 const VkEvent *events,
                                                 const VkDependencyInfo *infos)
{
    PT_RECORDING(buffer);
    for (uint32_t i = 0; i < count; i++) {
        const VkDependencyInfo *info = &infos[i];
        /* An event that the host sets has no other source, so any one barrier tells. */
        note_wait(recording, events[i],
                  info->memoryBarrierCount         ? info->pMemoryBarriers->srcStageMask
                  : info->bufferMemoryBarrierCount ? info->pBufferMemoryBarriers->srcStageMask
                  : info->imageMemoryBarrierCount  ? info->pImageMemoryBarriers->srcStageMask
                                                   : 0);
        NOTE_LAYOUTS(recording, info->imageMemoryBarrierCount, info->pImageMemoryBarriers);
    }
    vk->CmdWaitEvents2(buffer, count, events, infos);
}

#define EVENT_HOOK(name, how, type)                                                                \
    static VKAPI_ATTR void VKAPI_CALL name(VkCommandBuffer buffer, VkEvent event, type when)       \
    {                                                                                              \
        PT_RECORDING(buffer);                                                                      \
        note_event(recording, (struct pt_event_use){event, how});                                  \
        vk->name(buffer, event, when);                                                             \
    }

EVENT_HOOK(CmdSetEvent, PT_EVENT_SET, VkPipelineStageFlags)
EVENT_HOOK(CmdSetEvent2, PT_EVENT_SET, const VkDependencyInfo *)
EVENT_HOOK(CmdResetEvent, PT_EVENT_RESET, VkPipelineStageFlags)
EVENT_HOOK(CmdResetEvent2, PT_EVENT_RESET, VkPipelineStageFlags2)

const struct pt_hook pt_barrier_hooks[] = {
    PT_HOOK(CmdPipelineBarrier), PT_HOOK(CmdPipelineBarrier2), PT_HOOK(CmdWaitEvents),
    PT_HOOK(CmdWaitEvents2),     PT_HOOK(CmdSetEvent),         PT_HOOK(CmdSetEvent2),
    PT_HOOK(CmdResetEvent),      PT_HOOK(CmdResetEvent2),      {0},
};
