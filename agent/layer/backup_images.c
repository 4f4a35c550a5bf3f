/* An image is copied whole to a twin, before the first batch of the segment that may write it.
 * Even one that the batch discards: a shader may have read it first, which no step shows. */
#include "agent/layer/backup.h"
#include "agent/layer/copyable.h"
#include "agent/layer/objects.h"

struct search {
    struct pt_backup *backup;
    struct pt_queue *queue;
    VkCommandBuffer commands;
};

static void change_layout(const struct pt_device *device, VkCommandBuffer commands, VkImage image,
                          VkImageSubresourceRange range, VkImageLayout from, VkImageLayout to)
{
    VkImageMemoryBarrier barrier = pt_own_image_barrier(image, range, from, to);
    device->vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1,
                                  &barrier);
}

/* The twin stays in the general layout. The image is in `layout` before and after. */
static void copy_part(const struct pt_kept_image *kept, const struct pt_image *image,
                      VkImageSubresourceRange range, VkImageLayout layout, bool back,
                      VkCommandBuffer commands)
{
    const struct pt_device *device = kept->queue->device;
    const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
    const VkImageLayout working =
        back ? VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const uint32_t level = range.baseMipLevel;
    const VkImageSubresourceLayers part = {range.aspectMask, level, range.baseArrayLayer, 1};
    const VkImageCopy region = {.srcSubresource = part,
                                .dstSubresource = part,
                                .extent = {PT_MAX(image->extent.width >> level, 1),
                                           PT_MAX(image->extent.height >> level, 1),
                                           PT_MAX(image->extent.depth >> level, 1)}};
    change_layout(device, commands, kept->image, range, layout, working);
    device->vk.CmdCopyImage(commands, back ? kept->twin : kept->image, back ? general : working,
                            back ? kept->image : kept->twin, back ? working : general, 1, &region);
    change_layout(device, commands, kept->image, range, working, layout);
}

static bool has_contents(VkImageLayout layout)
{
    return layout != VK_IMAGE_LAYOUT_UNDEFINED && layout != VK_IMAGE_LAYOUT_PREINITIALIZED;
}

/* As pt_changes_record_undo leaves it. */
static VkImageLayout layout_at_start(const struct pt_subresource *part, uint32_t serial)
{
    return part->segment == serial && has_contents(part->before) ? part->before : part->now;
}

/* `serial` is 0 to copy to the twin, and the segment's to copy back. */
static void copy_image(const struct pt_kept_image *kept, const struct pt_image *image,
                       uint32_t serial, VkCommandBuffer commands)
{
    const VkImageAspectFlags stencil = VK_IMAGE_ASPECT_STENCIL_BIT;
    for (uint32_t i = 0; i < image->levels * image->layers; i++) {
        bool *held = &kept->held[(size_t)2 * i];
        VkImageLayout layouts[2];
        for (int aspect = 0; aspect < 2; aspect++) {
            const struct pt_subresource *part = &image->parts[(size_t)2 * i + (size_t)aspect];
            layouts[aspect] = serial ? layout_at_start(part, serial) : part->now;
            held[aspect] = (held[aspect] || !serial) && has_contents(layouts[aspect]);
        }
        /* Without separate layouts, depth and stencil must change in one barrier. */
        bool together = held[0] && held[1] && layouts[0] == layouts[1];
        VkImageAspectFlags masks[] = {together ? image->aspects : image->aspects & ~stencil,
                                      together ? 0 : image->aspects & stencil};
        for (int aspect = 0; aspect < 2; aspect++) {
            VkImageSubresourceRange range = {masks[aspect], i / image->layers, 1, i % image->layers,
                                             1};
            if (masks[aspect] && held[aspect])
                copy_part(kept, image, range, layouts[aspect], serial, commands);
        }
    }
}

static bool make_twin(struct pt_kept_image *kept, const struct pt_image *image)
{
    const struct pt_device *device = kept->queue->device;
    VkMemoryRequirements needs;
    VkImage twin;
    kept->held = calloc((size_t)2 * image->levels * image->layers, sizeof *kept->held);
    if (!kept->held ||
        device->vk.CreateImage(device->handle, &image->twin, NULL, &twin) != VK_SUCCESS)
        return false;
    device->vk.GetImageMemoryRequirements(device->handle, twin, &needs);
    if (pt_own_allocate(device, &needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &kept->memory) ==
            VK_SUCCESS &&
        device->vk.BindImageMemory(device->handle, twin, kept->memory, 0) == VK_SUCCESS)
        kept->twin = twin;
    else
        device->vk.DestroyImage(device->handle, twin, NULL);
    return kept->twin;
}

static void keep(const struct search *search, VkImage handle)
{
    const struct pt_device *device = search->queue->device;
    const struct pt_image *image = pt_map_get(&device->images, PT_KEY(handle));
    if (!image || !image->twin.usage || !image->memory ||
        pt_map_get(&search->backup->images, PT_KEY(handle)))
        return;
    struct pt_kept_image *kept =
        pt_object_add(&search->backup->images, PT_KEY(handle), sizeof *kept);
    if (!kept)
        return;
    *kept = (struct pt_kept_image){handle, .number = image->number, .queue = search->queue};
    if (!make_twin(kept, image)) {
        pt_layer_notice(PT_NOTICE_INFO, "There was no memory to keep an image between loops.");
        return;
    }
    change_layout(device, search->commands, kept->twin,
                  (VkImageSubresourceRange){image->aspects, 0, image->levels, 0, image->layers},
                  VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    copy_image(kept, image, 0, search->commands);
}

static bool is_read_only(VkImageLayout layout)
{
    return layout == VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL ||
           layout == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
}

/* `number` names an attachment. For 0, it finds those that the GPU can write with no step of ours
 * showing it, since they rest in a layout for shaders or transfers. */
static void keep_matching(const struct search *search, uint32_t number)
{
    PT_EACH (slot, &search->queue->device->images) {
        const struct pt_image *image = slot->value;
        if (image && (number ? image->number == number
                             : image->parts->now == VK_IMAGE_LAYOUT_GENERAL ||
                                   image->parts->now == VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL))
            keep(search, image->handle);
    }
}

static void search_recording(const struct search *search, const struct pt_recording *recording)
{
    PT_EACH (step, &recording->steps) {
        const struct pt_transition *change = &step->transition;
        if (step->type == PT_STEP_EXECUTE)
            search_recording(search, step->secondary);
        else if (step->type == PT_STEP_LAYOUT &&
                 !(is_read_only(change->from) && is_read_only(change->to)))
            keep(search, change->image);
        else if (step->type == PT_STEP_STAGE_BEGIN)
            PT_EACH (attachment, &step->stage.attachments)
                if (attachment->image)
                    keep_matching(search, attachment->image);
    }
}

void pt_keep_images(struct pt_backup *backup, const struct pt_batch *batch,
                    VkCommandBuffer commands)
{
    const struct search search = {backup, batch->queue, commands};
    PT_EACH (recording, &batch->recordings)
        search_recording(&search, *recording);
    /* A queue for transfers alone cannot copy every kind of image. */
    if (pt_family_can(batch->queue->family, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT))
        keep_matching(&search, 0);
}

void pt_put_back_image(const struct pt_kept_image *kept, uint32_t serial, VkCommandBuffer commands)
{
    const struct pt_image *image = pt_map_get(&kept->queue->device->images, PT_KEY(kept->image));
    /* One that the segment turned out not to use may have gone. */
    if (image && image->number == kept->number && image->memory)
        copy_image(kept, image, serial, commands);
}

void pt_kept_image_free(void *kept)
{
    struct pt_kept_image *image = kept;
    const struct pt_device *device = image->queue->device;
    device->vk.DestroyImage(device->handle, image->twin, NULL);
    device->vk.FreeMemory(device->handle, image->memory, NULL);
    free(image->held);
    free(image);
}
