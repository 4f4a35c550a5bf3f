#include "agent/layer/measure/overdraw.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/output.h"
#include "base/text.h"

static const VkFormat count_format = PT_COUNT_FORMAT;

static void survey(const struct pt_vk_device *device, const struct pt_pass_begin *begin,
                   struct pt_counting_place *place)
{
    const struct pt_vk_image_view *view;
    struct pt_attachment_use use;
    *place = (struct pt_counting_place){
        .rendering = {VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                      .viewMask = begin->rendering ? begin->rendering->viewMask : 0,
                      .colorAttachmentCount = 1, .pColorAttachmentFormats = &count_format},
        .samples = VK_SAMPLE_COUNT_1_BIT};
    for (uint32_t i = 0; pt_pass_next_attachment(device, begin, &i, &use, &view);) {
        const struct pt_image *image = pt_image_of(device, view->image);
        if (!image || !use.role || strcmp(use.role, "input") == 0)
            continue;
        place->samples = PT_MAX(place->samples, image->samples);
        if (use.aspect == VK_IMAGE_ASPECT_DEPTH_BIT)
            place->rendering.depthAttachmentFormat = view->format;
        else if (use.aspect == VK_IMAGE_ASPECT_STENCIL_BIT)
            place->rendering.stencilAttachmentFormat = view->format;
    }
}

static bool make_counts(struct pt_overdraw *overdraw, const struct pt_vk_device *device,
                        const struct pt_pass_begin *begin, VkCommandBuffer commands)
{
    const VkRect2D area = pt_pass_area(begin);
    const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkImageAspectFlags colour = VK_IMAGE_ASPECT_COLOR_BIT;
    survey(device, begin, &overdraw->place);
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = count_format,
                                    .extent = {(uint32_t)area.offset.x + area.extent.width,
                                               (uint32_t)area.offset.y + area.extent.height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = pt_pass_layers(device, begin),
                                    .samples = overdraw->place.samples,
                                    .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    if (!area.extent.width || !area.extent.height)
        return pt_fail("the pass covers no pixel");
    if (!pt_own_image_create(device, &info, &overdraw->counts))
        return false;
    overdraw->known = (struct pt_image){
        overdraw->counts.handle,       info.imageType,     info.format, info.extent, info.samples,
        {colour, 1, info.arrayLayers}, .usage = info.usage};
    overdraw->result = (struct pt_written_image){
        &overdraw->known, "overdraw", count_format, drawn, colour, 0, 0, info.arrayLayers, area};
    pt_internal_barrier(device, commands);
    pt_internal_transition(device, commands, overdraw->counts.handle,
                           (VkImageSubresourceRange){colour, 0, 1, 0, info.arrayLayers},
                           VK_IMAGE_LAYOUT_UNDEFINED, drawn);
    return true;
}

bool pt_overdraw_begin(struct pt_overdraw *overdraw, struct pt_own_passes *own,
                       const struct pt_vk_device *device, const struct pt_step *step,
                       VkCommandBuffer commands)
{
    const struct pt_pass_begin begin = pt_entry_pass(step->entry);
    if (step->begins_stage && !make_counts(overdraw, device, &begin, commands))
        return false;
    const struct pt_count_target target = {overdraw->counts.view, overdraw->place.samples};
    if (!pt_pass_begin_counting(own, device, step->entry, &target, commands))
        return false;
    overdraw->place.pass = begin.render_pass ? *PT_LAST(&own->passes) : VK_NULL_HANDLE;
    return true;
}

static bool find_or_make(struct pt_overdraw *overdraw, const struct pt_vk_device *device,
                         struct pt_counting_twin *wanted)
{
    PT_EACH (twin, &overdraw->pipelines) {
        if (twin->original == wanted->original && twin->subpass == wanted->subpass) {
            *wanted = *twin;
            return true;
        }
    }
    overdraw->place.subpass = wanted->subpass;
    pt_output_heartbeat();
    if (!PT_ALLOCATED(PT_RESERVE(&overdraw->pipelines, 1)) ||
        !pt_counting_pipeline(device, wanted->original, &overdraw->place, &wanted->handle))
        return false;
    overdraw->pipelines.items[overdraw->pipelines.count++] = *wanted;
    return true;
}

bool pt_overdraw_draw(struct pt_overdraw *overdraw, const struct pt_log_walk *walk,
                      VkPipeline chosen, const struct pt_log_entry *entry, VkCommandBuffer commands)
{
    const struct pt_vk_device *device = walk->device;
    struct pt_counting_twin twin = {pt_pipeline_of(device, chosen), .subpass = walk->subpass};
    if (!twin.original || pt_entry_role(entry) == PT_ROLE_GENERATED)
        return pt_fail("the pass uses shader objects or generated commands, in which passtime "
                       "cannot count overdraw");
    if (!find_or_make(overdraw, device, &twin))
        return false;
    /* Each time, so that its blending replaces what the app has set since. */
    device->vk->CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, twin.handle);
    pt_entry_play(entry, device->vk, commands);
    return true;
}

bool pt_overdraw_changes(const struct pt_vk_device *device, const struct pt_step *step,
                         VkCommandBuffer commands)
{
    if (step->entry->command != PT_CmdClearAttachments)
        /* These may name the attachments that are gone. */
        return step->role == PT_ROLE_BARRIER ||
               pt_starts_with(pt_command_infos[step->entry->command].name, "SetRendering");
    const struct pt_CmdClearAttachments *clear = PT_ARGUMENTS(CmdClearAttachments, step->entry);
    for (uint32_t i = 0; i < clear->attachmentCount; i++)
        if (clear->pAttachments[i].aspectMask != VK_IMAGE_ASPECT_COLOR_BIT)
            device->vk->CmdClearAttachments(commands, 1, &clear->pAttachments[i], clear->rectCount,
                                            clear->pRects);
    return true;
}

bool pt_overdraw_inherit(const struct pt_overdraw *overdraw, struct pt_arena *arena,
                         VkCommandBufferBeginInfo *begin)
{
    VkCommandBufferInheritanceInfo *inherited =
        pt_arena_copy(arena, begin->pInheritanceInfo, sizeof *inherited);
    if (!PT_ALLOCATED(inherited))
        return false;
    VkCommandBufferInheritanceRenderingInfo *rendering = pt_chain_edit(
        arena, &inherited->pNext, VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        sizeof *rendering);
    if (rendering) {
        rendering->colorAttachmentCount = 1;
        rendering->pColorAttachmentFormats = &count_format;
    }
    inherited->renderPass = overdraw->place.pass;
    inherited->framebuffer = VK_NULL_HANDLE;
    begin->pInheritanceInfo = inherited;
    return PT_ALLOCATED(!arena->is_broken);
}

void pt_overdraw_free(struct pt_overdraw *overdraw, const struct pt_vk_device *device)
{
    PT_EACH (twin, &overdraw->pipelines)
        device->vk->DestroyPipeline(device->handle, twin->handle, NULL);
    PT_VEC_FREE(&overdraw->pipelines);
    pt_own_image_destroy(device, &overdraw->counts);
}
