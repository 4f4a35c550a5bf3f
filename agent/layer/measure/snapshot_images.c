#include "agent/layer/measure/snapshot_images.h"

static void destroy_twins(const struct pt_vk_device *device, const struct pt_kept_image *kept)
{
    for (size_t moment = 0; moment < PT_MOMENTS; moment++) {
        device->vk->DestroyImage(device->handle, kept->twins[moment], NULL);
        device->vk->FreeMemory(device->handle, kept->memory[moment], NULL);
    }
}

static bool make_twin(struct pt_snapshot *snapshot, struct pt_kept_image *kept,
                      enum pt_moment moment)
{
    const struct pt_vk_device *device = snapshot->queue->device;
    const struct pt_image *image = kept->image;
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = image->type,
        .format = image->format,
        .extent = image->extent,
        .mipLevels = image->shape.levels,
        .arrayLayers = image->shape.layers,
        .samples = image->samples,
        .usage = PT_IMAGE_COPIES | (image->samples > 1 ? image->usage & PT_IMAGE_DRAWN : 0)};
    VkMemoryRequirements needs;
    VkDeviceMemory memory;
    VkImage twin;
    if (device->vk->CreateImage(device->handle, &info, NULL, &twin) != VK_SUCCESS)
        return false;
    kept->twins[moment] = twin;
    device->vk->GetImageMemoryRequirements(device->handle, twin, &needs);
    if (needs.size > snapshot->budget ||
        pt_internal_allocate(device, &needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &memory) !=
            VK_SUCCESS)
        return false;
    kept->memory[moment] = memory;
    snapshot->budget -= moment == PT_AFTER ? needs.size : 0;
    return device->vk->BindImageMemory(device->handle, twin, memory, 0) == VK_SUCCESS;
}

bool pt_snapshot_keep_image(struct pt_snapshot *snapshot, const struct pt_image *image,
                            const VkImageLayout *start)
{
    struct pt_kept_image kept = {
        image,
        .layouts = {start,
                    pt_image_is_stale(snapshot->queue->device, image) ? NULL : image->layouts}};
    if (image->usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT)
        return true;
    if (image->is_special || (image->usage & PT_IMAGE_COPIES) != PT_IMAGE_COPIES) {
        /* A window gets a new picture with each frame. */
        if (!image->window)
            snapshot->incomplete_because = "the frame writes an image that cannot be copied";
        return true;
    }
    if (!PT_ALLOCATED(PT_RESERVE(&snapshot->images, 1)))
        return false;
    if (make_twin(snapshot, &kept, PT_BEFORE) && make_twin(snapshot, &kept, PT_AFTER)) {
        snapshot->images.items[snapshot->images.count++] = kept;
    } else {
        destroy_twins(snapshot->queue->device, &kept);
        snapshot->incomplete_because = PT_SNAPSHOT_NO_MEMORY;
    }
    return true;
}

static bool has_layout(const struct pt_image *image, VkImageLayout layout)
{
    for (size_t i = 0; i < pt_layout_count(&image->shape); i++)
        if (image->layouts[i] == layout)
            return true;
    return false;
}

/* Whether the GPU can write it with no command that names it. */
static bool may_be_written(const struct pt_image *image, const struct pt_state_restore *changes)
{
    const bool is_general = has_layout(image, VK_IMAGE_LAYOUT_GENERAL);
    return (is_general && image->usage & VK_IMAGE_USAGE_STORAGE_BIT) ||
           (changes->has_unknown_writes && image->usage & VK_IMAGE_USAGE_TRANSFER_DST_BIT &&
            (is_general || has_layout(image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL)));
}

static bool is_changed(const struct pt_image *image, const struct pt_state_restore *changes)
{
    PT_EACH (changed, &changes->images)
        if (changed->image == image)
            return true;
    return false;
}

bool pt_snapshot_plan_images(struct pt_snapshot *snapshot, const struct pt_state_restore *changes)
{
    const struct pt_vk_device *device = snapshot->queue->device;
    bool ok = true;
    PT_EACH (changed, &changes->images)
        if (changed->is_written || may_be_written(changed->image, changes))
            ok = ok && pt_snapshot_keep_image(snapshot, changed->image, changed->start);
    struct pt_table_cursor cursor = {0};
    for (const struct pt_image *image; (image = pt_table_next(&device->objects->images, &cursor));)
        if ((image->is_special || pt_binding_memory(device, &image->binding)) &&
            may_be_written(image, changes) && !is_changed(image, changes) &&
            !pt_image_is_stale(device, image))
            ok = ok && pt_snapshot_keep_image(snapshot, image, image->layouts);
    return ok;
}

/* The twin stays in the general layout. */
static void copy_span(const struct pt_vk_device *device, const struct pt_image *image, VkImage twin,
                      const struct pt_layout_span *span, bool back, VkCommandBuffer commands)
{
    const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
    const VkImageLayout working =
        back ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const uint32_t level = span->range.baseMipLevel;
    const VkImageSubresourceLayers part = {span->range.aspectMask, level,
                                           span->range.baseArrayLayer, span->range.layerCount};
    const VkImageCopy region = {.srcSubresource = part,
                                .dstSubresource = part,
                                .extent = {PT_MAX(image->extent.width >> level, 1),
                                           PT_MAX(image->extent.height >> level, 1),
                                           PT_MAX(image->extent.depth >> level, 1)}};
    /* An alias may have left anything in its memory. */
    pt_internal_transition(device, commands, image->handle, span->range,
                           back ? VK_IMAGE_LAYOUT_UNDEFINED : span->to, working);
    device->vk->CmdCopyImage(commands, back ? twin : image->handle, back ? general : working,
                             back ? image->handle : twin, back ? working : general, 1, &region);
    pt_internal_transition(device, commands, image->handle, span->range, working, span->to);
}

bool pt_snapshot_copy_images(const struct pt_snapshot *snapshot, enum pt_moment moment, bool back,
                             VkCommandBuffer commands)
{
    const struct pt_vk_device *device = snapshot->queue->device;
    pt_layout_spans spans = {0};
    bool ok = true;
    PT_EACH (kept, &snapshot->images) {
        const struct pt_image_shape *shape = &kept->image->shape;
        const VkImageSubresourceRange all = {shape->aspects, 0, shape->levels, 0, shape->layers};
        if (!kept->layouts[moment])
            continue;
        if (!back)
            pt_internal_transition(device, commands, kept->twins[moment], all,
                                   VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
        spans.count = 0;
        ok = ok && pt_layouts_list(shape, kept->layouts[moment], kept->layouts[moment], &spans);
        PT_EACH (span, &spans)
            copy_span(device, kept->image, kept->twins[moment], span, back, commands);
    }
    PT_VEC_FREE(&spans);
    return PT_ALLOCATED(ok);
}

void pt_snapshot_free_images(struct pt_snapshot *snapshot)
{
    PT_EACH (kept, &snapshot->images)
        destroy_twins(snapshot->queue->device, kept);
    PT_VEC_FREE(&snapshot->images);
}
