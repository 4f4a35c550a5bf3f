#include "agent/layer/measure/pass_changes.h"

#include "agent/layer/core/chain.h"

static const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;

static VkAttachmentStoreOp storing(VkAttachmentStoreOp op)
{
    return op == VK_ATTACHMENT_STORE_OP_DONT_CARE ? VK_ATTACHMENT_STORE_OP_STORE : op;
}

/* A copy of an array, with `extra` more items that are zero. NULL when out of memory. */
static void *longer(struct pt_arena *arena, const void *items, size_t count, size_t extra,
                    size_t size)
{
    uint8_t *copy = pt_arena_take(arena, (count + extra) * size + 1);
    if (copy && count)
        memcpy(copy, items, count * size);
    if (copy)
        memset(copy + count * size, 0, extra * size);
    return copy;
}

#define LONGER(arena, items, count, extra) longer(arena, items, count, extra, sizeof *(items))

/* ---- Dynamic rendering ---- */

static const VkRenderingAttachmentInfo *
store_all(struct pt_arena *arena, const VkRenderingAttachmentInfo *given, uint32_t count)
{
    VkRenderingAttachmentInfo *copies = pt_arena_copy(arena, given, count * sizeof *given);
    for (uint32_t i = 0; copies && i < count; i++)
        copies[i].storeOp = storing(copies[i].storeOp);
    return copies;
}

static bool begin_rendering(struct pt_own_passes *own, const struct pt_vk_device *device,
                            VkRenderingInfo info, const struct pt_count_target *target,
                            VkCommandBuffer commands)
{
    const VkRenderingAttachmentInfo counts = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = target ? target->view : VK_NULL_HANDLE,
                                              .imageLayout = drawn,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    if (target) {
        info.pNext = NULL;
        info.colorAttachmentCount = 1;
        info.pColorAttachments = &counts;
    } else {
        info.pColorAttachments =
            store_all(&own->arena, info.pColorAttachments, info.colorAttachmentCount);
        info.pDepthAttachment = store_all(&own->arena, info.pDepthAttachment, 1);
    }
    if (!own->arena.is_broken)
        device->vk->CmdBeginRendering(commands, &info);
    return PT_ALLOCATED(!own->arena.is_broken);
}

/* ---- Render passes. Both versions of a create info have the members that these macros name. ----
 */

#define STORE_ALL(arena, info, Description)                                                        \
    do {                                                                                           \
        __typeof__(Description) *all =                                                             \
            LONGER(arena, (info)->pAttachments, (info)->attachmentCount, 0);                       \
        for (uint32_t at = 0; all && at < (info)->attachmentCount; at++)                           \
            all[at].storeOp = storing(all[at].storeOp);                                            \
        (info)->pAttachments = all;                                                                \
    } while (0)

/* The app's colour attachments stay in the list, unused, so that their layouts change as before. */
#define ADD_ATTACHMENT(arena, info, target, blank)                                                 \
    do {                                                                                           \
        __typeof__(blank) *all = LONGER(arena, (info)->pAttachments, (info)->attachmentCount, 1);  \
        if (!all)                                                                                  \
            break;                                                                                 \
        __typeof__(blank) *added = &all[(info)->attachmentCount++];                                \
        *added = blank;                                                                            \
        added->format = PT_COUNT_FORMAT;                                                           \
        added->samples = (target)->samples;                                                        \
        added->loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;                                               \
        added->initialLayout = added->finalLayout = drawn;                                         \
        (info)->pAttachments = all;                                                                \
    } while (0)

#define REDIRECT_SUBPASSES(arena, info, Subpass, reference)                                        \
    do {                                                                                           \
        __typeof__(Subpass) *all = LONGER(arena, (info)->pSubpasses, (info)->subpassCount, 0);     \
        for (uint32_t at = 0; all && at < (info)->subpassCount; at++) {                            \
            all[at].inputAttachmentCount = 0;                                                      \
            all[at].colorAttachmentCount = 1;                                                      \
            all[at].pColorAttachments = pt_arena_copy(arena, &(reference), sizeof(reference));     \
            all[at].pResolveAttachments = NULL;                                                    \
        }                                                                                          \
        (info)->pSubpasses = all;                                                                  \
    } while (0)

/* Each subpass adds to the counts of the one before. */
#define CHAIN_SUBPASSES(arena, info, blank)                                                        \
    do {                                                                                           \
        __typeof__(blank) *all =                                                                   \
            LONGER(arena, (info)->pDependencies, (info)->dependencyCount, (info)->subpassCount);   \
        for (uint32_t at = 1; all && at < (info)->subpassCount; at++) {                            \
            __typeof__(blank) *added = &all[(info)->dependencyCount++];                            \
            *added = blank;                                                                        \
            added->srcSubpass = at - 1;                                                            \
            added->dstSubpass = at;                                                                \
            added->srcStageMask = added->dstStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;        \
            added->srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;                                     \
            added->dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;         \
        }                                                                                          \
        (info)->pDependencies = all;                                                               \
    } while (0)

static void count_in_first(struct pt_arena *arena, VkRenderPassCreateInfo *info,
                           const struct pt_count_target *target)
{
    const VkAttachmentReference reference = {info->attachmentCount, drawn};
    VkRenderPassMultiviewCreateInfo *views = pt_arena_copy(
        arena, pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO),
        sizeof *views);
    if (views) {
        views->pNext = NULL;
        views->dependencyCount = 0;
    }
    info->pNext = views;
    ADD_ATTACHMENT(arena, info, target, (VkAttachmentDescription){0});
    REDIRECT_SUBPASSES(arena, info, VkSubpassDescription, reference);
    CHAIN_SUBPASSES(arena, info, (VkSubpassDependency){0});
}

static void count_in_second(struct pt_arena *arena, VkRenderPassCreateInfo2 *info,
                            const struct pt_count_target *target)
{
    const VkAttachmentReference2 reference = {VK_STRUCTURE_TYPE_ATTACHMENT_REFERENCE_2, NULL,
                                              info->attachmentCount, drawn, 0};
    VkAttachmentDescription2 attachment = {.sType = VK_STRUCTURE_TYPE_ATTACHMENT_DESCRIPTION_2};
    VkSubpassDependency2 dependency = {.sType = VK_STRUCTURE_TYPE_SUBPASS_DEPENDENCY_2};
    info->pNext = NULL;
    ADD_ATTACHMENT(arena, info, target, attachment);
    REDIRECT_SUBPASSES(arena, info, VkSubpassDescription2, reference);
    CHAIN_SUBPASSES(arena, info, dependency);
}

/* It counts if there is a target, and else stores. */
static bool make_pass(struct pt_own_passes *own, const struct pt_vk_device *device,
                      const struct pt_render_pass *pass, const struct pt_count_target *target,
                      VkRenderPass *out)
{
    VkRenderPassCreateInfo first = pass->info.first;
    VkRenderPassCreateInfo2 second = pass->info.second;
    const bool is_first = first.sType == VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO;
    if (is_first && target)
        count_in_first(&own->arena, &first, target);
    else if (target)
        count_in_second(&own->arena, &second, target);
    else if (is_first)
        STORE_ALL(&own->arena, &first, VkAttachmentDescription);
    else
        STORE_ALL(&own->arena, &second, VkAttachmentDescription2);
    if (!PT_ALLOCATED(!own->arena.is_broken && PT_RESERVE(&own->passes, 1)) ||
        !pt_check_result(is_first
                             ? device->vk->CreateRenderPass(device->handle, &first, NULL, out)
                             : device->vk->CreateRenderPass2(device->handle, &second, NULL, out),
                         "vkCreateRenderPass"))
        return false;
    own->passes.items[own->passes.count++] = *out;
    return true;
}

static bool add_to_framebuffer(struct pt_own_passes *own, const struct pt_vk_device *device,
                               uint32_t count, const struct pt_count_target *target,
                               VkRenderPassBeginInfo *begin)
{
    const struct pt_framebuffer *known =
        pt_table_get(&device->objects->framebuffers, PT_KEY(begin->framebuffer));
    const VkRenderPassAttachmentBeginInfo *imageless =
        pt_chain_find(begin->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    if (!known)
        return pt_fail("passtime does not know the pass's framebuffer");
    const uint32_t cleared = PT_MIN(begin->clearValueCount, count);
    VkImageView *views = longer(&own->arena, imageless ? imageless->pAttachments : known->views,
                                count, 1, sizeof(VkImageView));
    begin->pClearValues = LONGER(&own->arena, begin->pClearValues, cleared, count + 1 - cleared);
    begin->clearValueCount = count + 1;
    begin->pNext = NULL;
    if (!PT_ALLOCATED(views && begin->pClearValues && PT_RESERVE(&own->framebuffers, 1)))
        return false;
    views[count] = target->view;
    const VkRect2D area = begin->renderArea;
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = begin->renderPass,
                                          .attachmentCount = count + 1,
                                          .pAttachments = views,
                                          .width = (uint32_t)area.offset.x + area.extent.width,
                                          .height = (uint32_t)area.offset.y + area.extent.height,
                                          .layers = known->layers};
    if (!PT_SUCCEEDS(
            device->vk->CreateFramebuffer(device->handle, &info, NULL, &begin->framebuffer)))
        return false;
    own->framebuffers.items[own->framebuffers.count++] = begin->framebuffer;
    return true;
}

static bool drops_any(const struct pt_render_pass *pass)
{
    for (uint32_t i = 0; i < pass->use_count; i += 2)
        if (pass->uses[i].store == VK_ATTACHMENT_STORE_OP_DONT_CARE)
            return true;
    return false;
}

static bool begin(struct pt_own_passes *own, const struct pt_vk_device *device,
                  const struct pt_log_entry *entry, const struct pt_count_target *target,
                  VkCommandBuffer commands)
{
    const struct pt_pass_begin given = pt_entry_pass(entry);
    if (given.rendering)
        return begin_rendering(own, device, *given.rendering, target, commands);
    VkRenderPassBeginInfo info = *given.render_pass;
    const struct pt_render_pass *pass = pt_render_pass_of(device, info.renderPass);
    const bool can_change = pass && !*pass->arena.refusal;
    if (target && !can_change)
        return pt_fail("passtime cannot change a render pass that has %s",
                       pass ? pass->arena.refusal : "not been seen");
    if (can_change && (target || drops_any(pass)) &&
        (!make_pass(own, device, pass, target, &info.renderPass) ||
         (target && !add_to_framebuffer(own, device, pass->use_count / 2, target, &info))))
        return false;
    if (entry->command == PT_CmdBeginRenderPass)
        device->vk->CmdBeginRenderPass(commands, &info,
                                       PT_ARGUMENTS(CmdBeginRenderPass, entry)->contents);
    else
        device->vk->CmdBeginRenderPass2(
            commands, &info, PT_ARGUMENTS(CmdBeginRenderPass2, entry)->pSubpassBeginInfo);
    return true;
}

bool pt_pass_begin_storing(struct pt_own_passes *own, const struct pt_vk_device *device,
                           const struct pt_log_entry *entry, VkCommandBuffer commands)
{
    return begin(own, device, entry, NULL, commands);
}

bool pt_pass_begin_counting(struct pt_own_passes *own, const struct pt_vk_device *device,
                            const struct pt_log_entry *entry, const struct pt_count_target *target,
                            VkCommandBuffer commands)
{
    return begin(own, device, entry, target, commands);
}

void pt_own_passes_free(struct pt_own_passes *own, const struct pt_vk_device *device)
{
    PT_EACH (framebuffer, &own->framebuffers)
        device->vk->DestroyFramebuffer(device->handle, *framebuffer, NULL);
    PT_EACH (pass, &own->passes)
        device->vk->DestroyRenderPass(device->handle, *pass, NULL);
    PT_VEC_FREE(&own->framebuffers);
    PT_VEC_FREE(&own->passes);
    pt_arena_free(&own->arena);
}
