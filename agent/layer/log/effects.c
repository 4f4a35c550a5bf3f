#include "agent/layer/log/effects.h"

#include "agent/layer/core/chain.h"

struct search {
    pt_effect_visitor *visit;
    void *context;
};

#define FOUND(search, ...) (search)->visit((search)->context, &(struct pt_effect){__VA_ARGS__})

static bool of_render_pass(const struct pt_vk_device *device, const VkRenderPassBeginInfo *info,
                           uint32_t index, struct pt_attachment_use *use, VkImageView *view)
{
    const struct pt_render_pass *pass = pt_render_pass_of(device, info->renderPass);
    const struct pt_framebuffer *framebuffer =
        pt_table_get(&device->objects->framebuffers, PT_KEY(info->framebuffer));
    if (!pass || !framebuffer || index >= pass->use_count)
        return false;
    const VkRenderPassAttachmentBeginInfo *imageless =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    *use = pass->uses[index];
    if (index / 2 < framebuffer->count)
        *view = framebuffer->views[index / 2];
    else if (imageless && index / 2 < imageless->attachmentCount)
        *view = imageless->pAttachments[index / 2];
    return true;
}

/* Each attachment is followed by the one that it resolves to. No layout changes. */
static bool of_rendering(const VkRenderingInfo *info, uint32_t index, struct pt_attachment_use *use,
                         VkImageView *view)
{
    const uint32_t at = index / 2, colors = info->colorAttachmentCount;
    const VkRenderingAttachmentInfo *from = at < colors    ? &info->pColorAttachments[at]
                                            : at == colors ? info->pDepthAttachment
                                                           : info->pStencilAttachment;
    const char *role = at < colors ? "color" : at == colors ? "depth" : "stencil";
    const VkImageAspectFlags aspect = at < colors    ? VK_IMAGE_ASPECT_COLOR_BIT
                                      : at == colors ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                     : VK_IMAGE_ASPECT_STENCIL_BIT;
    if (from && index % 2 == 0) {
        *use = (struct pt_attachment_use){
            role, aspect, from->loadOp, from->storeOp, from->imageLayout, from->imageLayout};
        *view = from->imageView;
    } else if (from && from->imageView && from->resolveMode != VK_RESOLVE_MODE_NONE) {
        *use = (struct pt_attachment_use){"resolve",
                                          aspect,
                                          VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                          VK_ATTACHMENT_STORE_OP_STORE,
                                          from->resolveImageLayout,
                                          from->resolveImageLayout};
        *view = from->resolveImageView;
    }
    return at < colors + 2;
}

bool pt_pass_next_attachment(const struct pt_vk_device *device, const struct pt_pass_begin *begin,
                             uint32_t *index, struct pt_attachment_use *use,
                             const struct pt_vk_image_view **view)
{
    do {
        VkImageView handle = VK_NULL_HANDLE;
        if (begin->rendering ? !of_rendering(begin->rendering, *index, use, &handle)
                             : !of_render_pass(device, begin->render_pass, *index, use, &handle))
            return false;
        ++*index;
        *view =
            handle && use->aspect ? pt_table_get(&device->objects->views, PT_KEY(handle)) : NULL;
    } while (!*view);
    return true;
}

static void search_pass(const struct search *search, const struct pt_vk_device *device,
                        const struct pt_log_entry *entry)
{
    const struct pt_pass_begin begin = pt_entry_pass(entry);
    const struct pt_vk_image_view *view;
    struct pt_attachment_use use;
    for (uint32_t i = 0; pt_pass_next_attachment(device, &begin, &i, &use, &view);) {
        struct pt_transition change = {view->image, view->range, use.initial, use.final};
        change.range.aspectMask = use.aspect;
        if (change.from != change.to)
            FOUND(search, PT_EFFECT_TRANSITION, .transition = change);
        FOUND(search, PT_EFFECT_WRITES_IMAGE, .transition = change);
    }
}

static bool is_outside(uint32_t family)
{
    return family == VK_QUEUE_FAMILY_EXTERNAL || family == VK_QUEUE_FAMILY_FOREIGN_EXT;
}

/* The special indices, of which the lowest is for foreign queues, are no families. */
static void search_owner(const struct search *search, struct pt_handover by)
{
    if (by.source == by.target)
        return;
    if (is_outside(by.target))
        FOUND(search, .kind = PT_EFFECT_RELEASE);
    else if (PT_MAX(by.source, by.target) < VK_QUEUE_FAMILY_FOREIGN_EXT)
        FOUND(search, PT_EFFECT_HANDOVER, .handover = by);
}

/* Each command or struct that has barriers has these members. */
#define SEARCH_BARRIERS(search, from)                                                              \
    do {                                                                                           \
        for (uint32_t at = 0; at < (from)->imageMemoryBarrierCount; at++) {                        \
            __typeof__(*(from)->pImageMemoryBarriers) *barrier =                                   \
                &(from)->pImageMemoryBarriers[at];                                                 \
            const struct pt_transition change = {barrier->image, barrier->subresourceRange,        \
                                                 barrier->oldLayout, barrier->newLayout};          \
            if (barrier->oldLayout != barrier->newLayout)                                          \
                FOUND(search, PT_EFFECT_TRANSITION, .transition = change);                         \
            search_owner(search,                                                                   \
                         (struct pt_handover){barrier->srcQueueFamilyIndex,                        \
                                              barrier->dstQueueFamilyIndex, .change = change});    \
        }                                                                                          \
        for (uint32_t at = 0; at < (from)->bufferMemoryBarrierCount; at++) {                       \
            __typeof__(*(from)->pBufferMemoryBarriers) *barrier =                                  \
                &(from)->pBufferMemoryBarriers[at];                                                \
            search_owner(search, (struct pt_handover){                                             \
                                     barrier->srcQueueFamilyIndex, barrier->dstQueueFamilyIndex,   \
                                     barrier->buffer, barrier->offset, .size = barrier->size});    \
        }                                                                                          \
    } while (0)

static void search_dependency(const struct search *search, const VkDependencyInfo *info)
{
    SEARCH_BARRIERS(search, info);
#ifdef VK_KHR_device_address_commands
    const VkMemoryRangeBarriersInfoKHR *ranges =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_MEMORY_RANGE_BARRIERS_INFO_KHR);
    for (uint32_t i = 0; ranges && i < ranges->memoryRangeBarrierCount; i++) {
        const VkMemoryRangeBarrierKHR *range = &ranges->pMemoryRangeBarriers[i];
        if (range->srcQueueFamilyIndex != range->dstQueueFamilyIndex &&
            is_outside(range->dstQueueFamilyIndex))
            FOUND(search, .kind = PT_EFFECT_RELEASE);
    }
#endif
}

static void found_event(const struct search *search, VkEvent event, enum pt_event_use use)
{
    FOUND(search, PT_EFFECT_EVENT, .event = event, .event_use = use);
}

static enum pt_event_use wait_for(VkPipelineStageFlags2 sources)
{
    return sources & VK_PIPELINE_STAGE_HOST_BIT ? PT_EVENT_WAIT_FOR_HOST : PT_EVENT_WAIT;
}

static void search_wait(const struct search *search, const struct pt_CmdWaitEvents *wait)
{
    for (uint32_t i = 0; i < wait->eventCount; i++)
        found_event(search, wait->pEvents[i], wait_for(wait->srcStageMask));
    SEARCH_BARRIERS(search, wait);
}

static void search_wait2(const struct search *search, const struct pt_CmdWaitEvents2 *wait)
{
    for (uint32_t i = 0; i < wait->eventCount; i++) {
        const VkDependencyInfo *info = &wait->pDependencyInfos[i];
        /* An event that the host sets has no other source, so any one barrier tells. */
        found_event(
            search, wait->pEvents[i],
            wait_for(info->memoryBarrierCount         ? info->pMemoryBarriers->srcStageMask
                     : info->bufferMemoryBarrierCount ? info->pBufferMemoryBarriers->srcStageMask
                     : info->imageMemoryBarrierCount  ? info->pImageMemoryBarriers->srcStageMask
                                                      : 0));
        search_dependency(search, info);
    }
}

static void search_barrier(const struct search *search, const struct pt_log_entry *entry)
{
    switch (entry->command) {
    case PT_CmdPipelineBarrier:
        SEARCH_BARRIERS(search, PT_ARGUMENTS(CmdPipelineBarrier, entry));
        break;
    case PT_CmdPipelineBarrier2:
        search_dependency(search, PT_ARGUMENTS(CmdPipelineBarrier2, entry)->pDependencyInfo);
        break;
    case PT_CmdWaitEvents:
        search_wait(search, PT_ARGUMENTS(CmdWaitEvents, entry));
        break;
    case PT_CmdWaitEvents2:
        search_wait2(search, PT_ARGUMENTS(CmdWaitEvents2, entry));
        break;
    case PT_CmdSetEvent:
        found_event(search, PT_ARGUMENTS(CmdSetEvent, entry)->event, PT_EVENT_SET);
        break;
    case PT_CmdSetEvent2:
        found_event(search, PT_ARGUMENTS(CmdSetEvent2, entry)->event, PT_EVENT_SET);
        break;
    case PT_CmdResetEvent:
        found_event(search, PT_ARGUMENTS(CmdResetEvent, entry)->event, PT_EVENT_RESET);
        break;
    case PT_CmdResetEvent2:
        found_event(search, PT_ARGUMENTS(CmdResetEvent2, entry)->event, PT_EVENT_RESET);
        break;
    default:
        break;
    }
}

static void search_step(void *context, const struct pt_log_walk *walk, const struct pt_step *step)
{
    const struct search *search = context;
    if (step->role == PT_ROLE_PASS_BEGIN)
        search_pass(search, walk->device, step->entry);
    else if (step->role == PT_ROLE_BARRIER)
        search_barrier(search, step->entry);
    else if (step->role == PT_ROLE_QUERY)
        FOUND(search, PT_EFFECT_QUERIES,
              .queries = pt_entry_queries(step->entry, PT_MAX(walk->views, 1)));
    if (step->role != PT_ROLE_QUERY && step->role != PT_ROLE_TRANSFER)
        return;
    const struct pt_command_action action = pt_entry_action(step->entry);
    if (action.target)
        FOUND(search, PT_EFFECT_WRITES_IMAGE, .transition.image = action.target);
    if (action.target_buffer)
        FOUND(search, PT_EFFECT_WRITES_BUFFER, .buffer = action.target_buffer);
}

void pt_step_effects(const struct pt_log_walk *walk, const struct pt_step *step,
                     pt_effect_visitor *visit, void *context)
{
    search_step(&(struct search){visit, context}, walk, step);
}

void pt_log_walk_effects(struct pt_log_walk *walk, const struct pt_command_log *log,
                         pt_effect_visitor *visit, void *context)
{
    pt_log_walk_outline(walk, log, search_step, &(struct search){visit, context});
}
