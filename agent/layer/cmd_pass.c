/* Hooks for render passes and secondary buffers. */
#include "agent/layer/formats.h"
#include "agent/layer/objects.h"
#include "agent/layer/probes.h"

static char *load_name(VkAttachmentLoadOp op)
{
    static char *const names[] = {"load", "clear", "dont_care"};
    return op < PT_COUNT(names) ? names[op] : "none";
}

static char *store_name(VkAttachmentStoreOp op)
{
    static char *const names[] = {"store", "dont_care"};
    return op < PT_COUNT(names) ? names[op] : "none";
}

static bool covers(const struct pt_work *pass, const struct pt_image *image)
{
    return image->levels == 1 && !image->is_3d && pass->width == image->extent.width &&
           pass->height == image->extent.height &&
           PT_MAX(pass->depth, pass->views) == image->layers;
}

static void attach(struct pt_recording *recording, struct pt_work *stage, VkImageView handle,
                   const struct pt_pass_attachment *use)
{
    const struct pt_view *view = pt_map_get(&recording->device->views, PT_KEY(handle));
    if (!view || !use->aspect)
        return;
    if (use->initial != use->final) {
        struct pt_transition change = {view->image, view->range, use->initial, use->final};
        change.range.aspectMask = use->aspect;
        pt_recording_add(recording, (struct pt_step){PT_STEP_LAYOUT, .transition = change});
    }
    const struct pt_image *image = pt_map_get(&recording->device->images, PT_KEY(view->image));
    struct pt_attachment attachment = {.role = (char *)use->role,
                                       .format = (char *)pt_format_name(view->format),
                                       .samples = image ? image->samples : 1,
                                       .load = load_name(use->load),
                                       .store = store_name(use->store),
                                       .image = image ? image->number : 0,
                                       .level = view->range.baseMipLevel,
                                       .layer = view->range.baseArrayLayer,
                                       .whole = image && covers(stage, image)};
    if (use->role)
        (void)PT_ALLOCATED(PT_APPEND(&stage->attachments, attachment));
}

static struct pt_work new_pass(char *command, VkRect2D area, uint32_t layers, uint32_t view_mask)
{
    return (struct pt_work){.kind = PT_WORK_RENDER,
                            .command = command,
                            .width = area.extent.width,
                            .height = area.extent.height,
                            .depth = layers,
                            .views = (uint32_t)__builtin_popcount(view_mask)};
}

static void before_render_pass(struct pt_recording *recording, char *command,
                               const VkRenderPassBeginInfo *info, VkSubpassContents contents)
{
    struct pt_device *device = recording->device;
    const struct pt_render_pass *pass =
        pt_map_get(&device->render_passes, PT_KEY(info->renderPass));
    const struct pt_framebuffer *framebuffer =
        pt_map_get(&device->framebuffers, PT_KEY(info->framebuffer));
    const VkRenderPassAttachmentBeginInfo *imageless =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO);
    struct pt_work stage =
        new_pass(command, info->renderArea, framebuffer ? framebuffer->layers : 1,
                 pass ? pass->view_masks[0] : 0);
    for (uint32_t i = 0; pass && framebuffer && i < pass->attachment_count; i++) {
        const struct pt_pass_attachment *use = &pass->attachments[i];
        if (use->index < framebuffer->count)
            attach(recording, &stage, framebuffer->views[use->index], use);
        else if (imageless && use->index < imageless->attachmentCount)
            attach(recording, &stage, imageless->pAttachments[use->index], use);
    }
    pt_probe_stage_begin(recording, stage, contents == VK_SUBPASS_CONTENTS_INLINE);
    recording->pass = pass;
    recording->subpass = 0;
}

static void enter(struct pt_recording *recording, uint32_t view_mask, bool is_inline)
{
    recording->in_pass = true;
    recording->uses_noted = false;
    recording->view_mask = view_mask;
    if (is_inline)
        pt_probe_count_begin(recording);
}

static void enter_subpass(struct pt_recording *recording, VkSubpassContents contents)
{
    const struct pt_render_pass *pass = recording->pass;
    uint32_t index = recording->subpass++;
    enter(recording, pass && index < pass->subpass_count ? pass->view_masks[index] : 0,
          contents != VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
}

static void leave(struct pt_recording *recording, bool ends_stage)
{
    recording->in_pass = false;
    recording->view_mask = 0;
    if (ends_stage)
        pt_probe_stage_end(recording);
}

static VKAPI_ATTR void VKAPI_CALL CmdBeginRenderPass(VkCommandBuffer buffer,
                                                     const VkRenderPassBeginInfo *info,
                                                     VkSubpassContents contents)
{
    PT_RECORDING(buffer);
    before_render_pass(recording, "BeginRenderPass", info, contents);
    vk->CmdBeginRenderPass(buffer, info, contents);
    enter_subpass(recording, contents);
}

static VKAPI_ATTR void VKAPI_CALL CmdBeginRenderPass2(VkCommandBuffer buffer,
                                                      const VkRenderPassBeginInfo *info,
                                                      const VkSubpassBeginInfo *begin)
{
    PT_RECORDING(buffer);
    before_render_pass(recording, "BeginRenderPass2", info, begin->contents);
    vk->CmdBeginRenderPass2(buffer, info, begin);
    enter_subpass(recording, begin->contents);
}

static VKAPI_ATTR void VKAPI_CALL CmdNextSubpass(VkCommandBuffer buffer, VkSubpassContents contents)
{
    PT_RECORDING(buffer);
    pt_probe_count_end(recording);
    vk->CmdNextSubpass(buffer, contents);
    enter_subpass(recording, contents);
}

static VKAPI_ATTR void VKAPI_CALL CmdNextSubpass2(VkCommandBuffer buffer,
                                                  const VkSubpassBeginInfo *begin,
                                                  const VkSubpassEndInfo *end)
{
    PT_RECORDING(buffer);
    pt_probe_count_end(recording);
    vk->CmdNextSubpass2(buffer, begin, end);
    enter_subpass(recording, begin->contents);
}

static VKAPI_ATTR void VKAPI_CALL CmdEndRenderPass(VkCommandBuffer buffer)
{
    PT_RECORDING(buffer);
    pt_probe_count_end(recording);
    vk->CmdEndRenderPass(buffer);
    leave(recording, true);
}

static VKAPI_ATTR void VKAPI_CALL CmdEndRenderPass2(VkCommandBuffer buffer,
                                                    const VkSubpassEndInfo *end)
{
    PT_RECORDING(buffer);
    pt_probe_count_end(recording);
    vk->CmdEndRenderPass2(buffer, end);
    leave(recording, true);
}

static void attach_dynamic(struct pt_recording *recording, struct pt_work *stage, const char *role,
                           const VkRenderingAttachmentInfo *from)
{
    if (!from)
        return;
    /* The aspect matters only for a change of layout, and dynamic rendering makes none. */
    struct pt_pass_attachment use = {role, .aspect = VK_IMAGE_ASPECT_COLOR_BIT,
                                     .load = from->loadOp, .store = from->storeOp};
    attach(recording, stage, from->imageView, &use);
    use = (struct pt_pass_attachment){"resolve", .aspect = use.aspect,
                                      .load = VK_ATTACHMENT_LOAD_OP_DONT_CARE};
    if (from->resolveMode != VK_RESOLVE_MODE_NONE)
        attach(recording, stage, from->resolveImageView, &use);
}

/* Our hardware query is active where it must not be, and cannot end there. */
static bool must_record_again(const struct pt_recording *recording)
{
    if (recording->active[PT_QUERY_HARDWARE].pool)
        pt_layer_rerun(recording->number);
    return recording->active[PT_QUERY_HARDWARE].pool;
}

static VKAPI_ATTR void VKAPI_CALL CmdBeginRendering(VkCommandBuffer buffer,
                                                    const VkRenderingInfo *info)
{
    PT_RECORDING(buffer);
    bool is_inline = !(info->flags & VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT);
    bool resuming = info->flags & VK_RENDERING_RESUMING_BIT;
    recording->suspended = info->flags & VK_RENDERING_SUSPENDING_BIT;
    if (resuming || recording->suspended) {
        recording->chained = true;
        must_record_again(recording);
    }
    /* Nothing may come between the parts of a suspended pass, so they are one stage. */
    if (!resuming) {
        struct pt_work stage = new_pass("BeginRendering", info->renderArea,
                                        info->viewMask ? 1 : info->layerCount, info->viewMask);
        for (uint32_t i = 0; i < info->colorAttachmentCount; i++)
            attach_dynamic(recording, &stage, "color", &info->pColorAttachments[i]);
        attach_dynamic(recording, &stage, "depth", info->pDepthAttachment);
        attach_dynamic(recording, &stage, "stencil", info->pStencilAttachment);
        pt_probe_stage_begin(recording, stage, is_inline && !recording->suspended);
    }
    vk->CmdBeginRendering(buffer, info);
    enter(recording, info->viewMask, is_inline);
}

static VKAPI_ATTR void VKAPI_CALL CmdEndRendering(VkCommandBuffer buffer)
{
    PT_RECORDING(buffer);
    pt_probe_count_end(recording);
    vk->CmdEndRendering(buffer);
    leave(recording, !recording->suspended);
}

static VKAPI_ATTR void VKAPI_CALL CmdClearAttachments(VkCommandBuffer buffer, uint32_t count,
                                                      const VkClearAttachment *attachments,
                                                      uint32_t area_count, const VkClearRect *areas)
{
    PT_RECORDING(buffer);
    for (uint32_t i = 0; i < area_count; i++) {
        VkExtent3D size = {areas[i].rect.extent.width, areas[i].rect.extent.height,
                           areas[i].layerCount};
        pt_recording_add(recording, (struct pt_step){PT_STEP_CLEAR, .cleared = size});
    }
    vk->CmdClearAttachments(buffer, count, attachments, area_count, areas);
}

/* A secondary without queries is timed from outside, as one stage. False if it has none. */
static bool describe_bare(const struct pt_recording *secondary, struct pt_work *out)
{
    size_t stages = 0;
    PT_EACH (step, &secondary->steps)
        if (step->type == PT_STEP_STAGE_BEGIN && stages++ == 0)
            *out = step->stage;
    if (stages != 1) {
        *out = (struct pt_work){.kind = PT_WORK_OTHER, .command = "ExecuteCommands"};
        return stages > 0;
    }
    __typeof__(out->attachments) borrowed = out->attachments;
    out->attachments = (__typeof__(borrowed)){0};
    PT_EACH (attachment, &borrowed)
        (void)PT_ALLOCATED(PT_APPEND(&out->attachments, *attachment));
    return true;
}

static void execute(struct pt_recording *recording, struct pt_recording *secondary)
{
    /* What would be invalid is left out; the replay is to be done again in any case. */
    if (!secondary->bare && pt_recording_ran_in(secondary, PT_SCOPE_PRIMARY, recording->number)) {
        pt_layer_rerun(secondary->number);
        return;
    }
    if (must_record_again(recording))
        return;
    pt_recording_run_in(secondary, PT_SCOPE_PRIMARY, recording->number);
    struct pt_work stage;
    bool wrapped = secondary->bare && !recording->in_pass && !secondary->chained &&
                   describe_bare(secondary, &stage);
    if (wrapped)
        pt_probe_stage_begin(recording, stage, false);
    if (PT_ALLOCATED(PT_APPEND(&recording->secondaries, secondary)))
        pt_recording_add(recording, (struct pt_step){PT_STEP_EXECUTE, .secondary = secondary});
    recording->device->vk.CmdExecuteCommands(recording->handle, 1, &secondary->handle);
    if (secondary->chained)
        recording->suspended = secondary->suspended;
    if (wrapped)
        pt_probe_stage_end(recording);
}

static VKAPI_ATTR void VKAPI_CALL CmdExecuteCommands(VkCommandBuffer buffer, uint32_t count,
                                                     const VkCommandBuffer *secondaries)
{
    PT_LOCKED;
    struct pt_recording *recording = pt_recording_of(buffer);
    /* A subpass may mix its own commands with secondaries, under an extension. */
    bool counting =
        recording->active[PT_QUERY_STATISTICS].pool || recording->active[PT_QUERY_OCCLUSION].pool;
    pt_probe_count_end(recording);
    for (uint32_t i = 0; i < count; i++)
        execute(recording, pt_recording_of(secondaries[i]));
    if (counting)
        pt_probe_count_begin(recording);
}

const struct pt_hook pt_pass_hooks[] = {
    PT_HOOK(CmdBeginRenderPass),
    PT_HOOK(CmdBeginRenderPass2),
    PT_HOOK(CmdNextSubpass),
    PT_HOOK(CmdNextSubpass2),
    PT_HOOK(CmdEndRenderPass),
    PT_HOOK(CmdEndRenderPass2),
    PT_HOOK(CmdBeginRendering),
    PT_HOOK(CmdEndRendering),
    PT_HOOK(CmdExecuteCommands),
    PT_HOOK(CmdClearAttachments),
    {0},
};
