#include "agent/layer/measure/written_images.h"

#include "agent/layer/core/formats.h"

VkRect2D pt_pass_area(const struct pt_pass_begin *begin)
{
    return begin->rendering ? begin->rendering->renderArea : begin->render_pass->renderArea;
}

uint32_t pt_pass_layers(const struct pt_vk_device *device, const struct pt_pass_begin *begin)
{
    uint32_t views = 0, layers = 1;
    if (begin->rendering) {
        views = begin->rendering->viewMask;
        layers = begin->rendering->layerCount;
    } else {
        const struct pt_render_pass *pass =
            pt_render_pass_of(device, begin->render_pass->renderPass);
        const struct pt_framebuffer *framebuffer =
            pt_table_get(&device->objects->framebuffers, PT_KEY(begin->render_pass->framebuffer));
        for (uint32_t i = 0; pass && i < pass->subpass_count; i++)
            views |= pass->subpasses[i].view_mask;
        layers = framebuffer ? framebuffer->layers : 1;
    }
    return views ? 32 - (uint32_t)__builtin_clz(views) : layers;
}

/* All of the view's first level. The slices of a 3D image count as its layers. */
static struct pt_written_image whole_view(const struct pt_image *image,
                                          const struct pt_vk_image_view *view, const char *role,
                                          VkImageLayout layout)
{
    const uint32_t level = view->range.baseMipLevel, first = view->range.baseArrayLayer;
    const uint32_t layers = image->type == VK_IMAGE_TYPE_3D
                                ? PT_MAX(image->extent.depth >> level, 1) - first
                                : PT_MIN(view->range.layerCount, image->shape.layers - first);
    const VkExtent2D size = {PT_MAX(image->extent.width >> level, 1),
                             PT_MAX(image->extent.height >> level, 1)};
    return (struct pt_written_image){
        image, role,   view->format,       layout, image->shape.aspects, level,
        first, layers, .area.extent = size};
}

static bool is_of_depth_alone(VkImageLayout layout)
{
    return layout == VK_IMAGE_LAYOUT_DEPTH_ATTACHMENT_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_DEPTH_READ_ONLY_OPTIMAL;
}

/* A view's depth comes before its stencil, which may stay in a layout of its own. */
static bool add_attachment(const struct pt_vk_device *device, const struct pt_pass_begin *begin,
                           const struct pt_attachment_use *use, const struct pt_vk_image_view *view,
                           pt_written_images *out)
{
    const struct pt_image *image = pt_image_of(device, view->image);
    if (!image || !use->role || strcmp(use->role, "input") == 0)
        return true;
    if (use->aspect == VK_IMAGE_ASPECT_STENCIL_BIT) {
        PT_EACH (known, out)
            if (known->image == image && known->layout != use->final)
                known->aspects = VK_IMAGE_ASPECT_DEPTH_BIT;
        return true;
    }
    struct pt_written_image written = whole_view(image, view, use->role, use->final);
    if (is_of_depth_alone(written.layout))
        written.aspects = VK_IMAGE_ASPECT_DEPTH_BIT;
    written.layers = PT_MIN(written.layers, pt_pass_layers(device, begin));
    written.area = pt_pass_area(begin);
    return PT_APPEND(out, written);
}

static bool list_attachments(const struct pt_vk_device *device, const struct pt_pass_begin *begin,
                             bool of_colour, pt_written_images *out)
{
    const struct pt_vk_image_view *view;
    struct pt_attachment_use use;
    for (uint32_t i = 0; pt_pass_next_attachment(device, begin, &i, &use, &view);)
        if ((use.aspect == VK_IMAGE_ASPECT_COLOR_BIT) == of_colour &&
            !add_attachment(device, begin, &use, view, out))
            return false;
    return true;
}

static bool list_target(const struct pt_vk_device *device, const struct pt_log_entry *entry,
                        pt_written_images *out)
{
    const struct pt_command_action action = pt_entry_action(entry);
    const struct pt_image *image = pt_image_of(device, action.target);
    if (!image || !action.target_layout || action.written.aspectMask == VK_IMAGE_ASPECT_STENCIL_BIT)
        return true;
    const struct pt_vk_image_view view = {action.target, image->format, action.written};
    return PT_APPEND(out, whole_view(image, &view, "target", action.target_layout));
}

bool pt_written_images_list(const struct pt_vk_device *device, const struct pt_known_work *stage,
                            const struct pt_log_entry *entry, pt_written_images *out)
{
    bool ok = true;
    if (stage->work.kind == PT_WORK_TRANSFER)
        return list_target(device, entry, out);
    if (stage->work.kind == PT_WORK_RENDER) {
        const struct pt_pass_begin begin = pt_entry_pass(entry);
        ok = list_attachments(device, &begin, true, out) &&
             list_attachments(device, &begin, false, out);
    }
    PT_EACH (view, &stage->stored) {
        const struct pt_image *image = pt_image_of(device, view->image);
        ok = ok && (!image ||
                    PT_APPEND(out, whole_view(image, view, "storage", VK_IMAGE_LAYOUT_GENERAL)));
    }
    return ok;
}
