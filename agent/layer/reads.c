#include "agent/layer/reads.h"

#include "agent/layer/objects.h"

#include <string.h>

struct update_template {
    VkPipelineBindPoint point;
    uint32_t count;
    VkDescriptorUpdateTemplateEntry entries[];
};

static pt_u32s attachments; /* ascending */
static struct pt_usage usage = {.followed = true};

void pt_numbers_include(pt_u32s *numbers, uint32_t number)
{
    for (size_t i = numbers->count; i-- > 0;)
        if (numbers->items[i] == number)
            return;
    (void)PT_ALLOCATED(PT_APPEND(numbers, number));
}

uint32_t pt_image_number(const struct pt_device *device, VkImage handle)
{
    const struct pt_image *image = pt_map_get(&device->images, PT_KEY(handle));
    return image ? image->number : 0;
}

void pt_reads_note_image(uint32_t number, const VkImageCreateInfo *info)
{
    const VkImageUsageFlags drawn =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageUsageFlags followed =
        drawn | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
        VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT | VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT |
        VK_IMAGE_USAGE_ATTACHMENT_FEEDBACK_LOOP_BIT_EXT;
    if (!(info->usage & drawn) || !PT_ALLOCATED(PT_APPEND(&attachments, number)))
        return;
    if ((info->usage & ~followed) || info->tiling != VK_IMAGE_TILING_OPTIMAL ||
        (info->flags & VK_IMAGE_CREATE_ALIAS_BIT) ||
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO))
        pt_numbers_include(&usage.exposed, number);
}

void pt_reads_note_transition(const struct pt_device *device, const struct pt_transition *change)
{
    if (change->to == VK_IMAGE_LAYOUT_PRESENT_SRC_KHR ||
        change->to == VK_IMAGE_LAYOUT_SHARED_PRESENT_KHR)
        pt_numbers_include(&usage.exposed, pt_image_number(device, change->image));
}

void pt_reads_send_usage(const struct pt_device *device)
{
    usage.followed &= device->unknown_extensions.count == 0;
    pt_layer_send(PT_RECORD(USAGE, .usage = usage));
}

static void free_set(void *object)
{
    pt_u32s *images = object;
    if (images)
        free(images->items);
    free(images);
}

void pt_reads_free(struct pt_device *device)
{
    pt_map_free(&device->sets, free_set);
    pt_map_free(&device->templates, free);
}

/* ---- What sets hold ---- */

static void add_descriptors(const struct pt_device *device, pt_u32s *images, VkDescriptorType type,
                            const void *data, uint32_t count, size_t stride)
{
    if (type != VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER &&
        type != VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE && type != VK_DESCRIPTOR_TYPE_STORAGE_IMAGE &&
        type != VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT)
        return;
    for (uint32_t i = 0; images && attachments.count && i < count; i++) {
        VkDescriptorImageInfo info;
        memcpy(&info, (const char *)data + i * stride, sizeof info);
        const struct pt_view *view = pt_map_get(&device->views, PT_KEY(info.imageView));
        uint32_t number = view ? pt_image_number(device, view->image) : 0;
        if (bsearch(&number, attachments.items, attachments.count, sizeof number, pt_compare_u32))
            pt_numbers_include(images, number);
    }
}

static void add_write(const struct pt_device *device, pt_u32s *images,
                      const VkWriteDescriptorSet *write)
{
    add_descriptors(device, images, write->descriptorType, write->pImageInfo,
                    write->descriptorCount, sizeof *write->pImageInfo);
}

static void add_template(const struct pt_device *device, pt_u32s *images,
                         const struct update_template *known, const char *data)
{
    for (uint32_t i = 0; known && i < known->count; i++) {
        const VkDescriptorUpdateTemplateEntry *entry = &known->entries[i];
        add_descriptors(device, images, entry->descriptorType, data + entry->offset,
                        entry->descriptorCount, entry->stride);
    }
}

static pt_u32s *images_of(const struct pt_device *device, VkDescriptorSet set)
{
    return pt_map_get(&device->sets, PT_KEY(set));
}

void pt_reads_resolve(const struct pt_device *device, const struct pt_binding *binding,
                      pt_u32s *images)
{
    const pt_u32s *held = images_of(device, binding->set);
    if (binding->image)
        pt_numbers_include(images, binding->image);
    for (size_t i = 0; held && i < held->count; i++)
        pt_numbers_include(images, held->items[i]);
}

static VKAPI_ATTR VkResult VKAPI_CALL AllocateDescriptorSets(
    VkDevice handle, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkResult result = device->vk.AllocateDescriptorSets(handle, info, out);
    for (uint32_t i = 0; result == VK_SUCCESS && i < info->descriptorSetCount; i++) {
        free_set(pt_map_take(&device->sets, PT_KEY(out[i])));
        if (pt_layer_job()->describe)
            pt_object_add(&device->sets, PT_KEY(out[i]), sizeof(pt_u32s));
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL UpdateDescriptorSets(VkDevice handle, uint32_t write_count,
                                                       const VkWriteDescriptorSet *writes,
                                                       uint32_t copy_count,
                                                       const VkCopyDescriptorSet *copies)
{
    PT_LOCKED;
    const struct pt_device *device = pt_device_of(handle);
    for (uint32_t i = 0; i < write_count; i++)
        add_write(device, images_of(device, writes[i].dstSet), &writes[i]);
    for (uint32_t i = 0; i < copy_count; i++) {
        pt_u32s *images = images_of(device, copies[i].dstSet);
        if (images)
            pt_reads_resolve(device, &(struct pt_binding){.set = copies[i].srcSet}, images);
    }
    device->vk.UpdateDescriptorSets(handle, write_count, writes, copy_count, copies);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDescriptorUpdateTemplate(
    VkDevice handle, const VkDescriptorUpdateTemplateCreateInfo *info,
    const VkAllocationCallbacks *allocator, VkDescriptorUpdateTemplate *out)
{
    PT_LOCKED;
    struct pt_device *device = pt_device_of(handle);
    VkResult result = device->vk.CreateDescriptorUpdateTemplate(handle, info, allocator, out);
    if (result != VK_SUCCESS)
        return result;
    size_t bytes = info->descriptorUpdateEntryCount * sizeof *info->pDescriptorUpdateEntries;
    free(pt_map_take(&device->templates, PT_KEY(*out)));
    struct update_template *known =
        pt_object_add(&device->templates, PT_KEY(*out), sizeof *known + bytes);
    if (known) {
        *known =
            (struct update_template){info->pipelineBindPoint, info->descriptorUpdateEntryCount};
        memcpy(known->entries, info->pDescriptorUpdateEntries, bytes);
    }
    return result;
}

static VKAPI_ATTR void VKAPI_CALL UpdateDescriptorSetWithTemplate(VkDevice handle,
                                                                  VkDescriptorSet set,
                                                                  VkDescriptorUpdateTemplate how,
                                                                  const void *data)
{
    PT_LOCKED;
    const struct pt_device *device = pt_device_of(handle);
    add_template(device, images_of(device, set), pt_map_get(&device->templates, PT_KEY(how)), data);
    device->vk.UpdateDescriptorSetWithTemplate(handle, set, how, data);
}

/* ---- What a recording has bound ---- */

/* A set takes the place of all in its slot; a pushed image joins the others there. */
static void bind(struct pt_recording *recording, struct pt_binding binding)
{
    size_t kept = 0;
    if (!pt_layer_job()->describe)
        return;
    PT_EACH (old, &recording->bindings)
        if (old->point != binding.point || old->slot != binding.slot ||
            (!binding.set && old->image != binding.image))
            recording->bindings.items[kept++] = *old;
    recording->bindings.count = kept;
    recording->uses_noted = false;
    (void)PT_ALLOCATED(PT_APPEND(&recording->bindings, binding));
}

/* Takes the images. */
static void push(struct pt_recording *recording, VkPipelineBindPoint point, uint32_t slot,
                 pt_u32s *images)
{
    PT_EACH (image, images)
        bind(recording, (struct pt_binding){point, slot, .image = *image});
    PT_VEC_FREE(images);
}

void pt_reads_add_steps(struct pt_recording *recording, VkPipelineBindPoint point)
{
    PT_EACH (binding, &recording->bindings)
        if (binding->point == point)
            pt_recording_add(recording, (struct pt_step){PT_STEP_BINDING, .binding = *binding});
}

static VKAPI_ATTR void VKAPI_CALL CmdBindDescriptorSets(
    VkCommandBuffer buffer, VkPipelineBindPoint point, VkPipelineLayout layout, uint32_t first,
    uint32_t count, const VkDescriptorSet *sets, uint32_t offset_count, const uint32_t *offsets)
{
    PT_RECORDING(buffer);
    for (uint32_t i = 0; i < count; i++)
        bind(recording, (struct pt_binding){point, first + i, .set = sets[i]});
    vk->CmdBindDescriptorSets(buffer, point, layout, first, count, sets, offset_count, offsets);
}

static VKAPI_ATTR void VKAPI_CALL CmdPushDescriptorSetKHR(VkCommandBuffer buffer,
                                                          VkPipelineBindPoint point,
                                                          VkPipelineLayout layout, uint32_t slot,
                                                          uint32_t count,
                                                          const VkWriteDescriptorSet *writes)
{
    PT_RECORDING(buffer);
    pt_u32s images = {0};
    for (uint32_t i = 0; i < count; i++)
        add_write(recording->device, &images, &writes[i]);
    push(recording, point, slot, &images);
    vk->CmdPushDescriptorSetKHR(buffer, point, layout, slot, count, writes);
}

static VKAPI_ATTR void VKAPI_CALL
CmdPushDescriptorSetWithTemplateKHR(VkCommandBuffer buffer, VkDescriptorUpdateTemplate how,
                                    VkPipelineLayout layout, uint32_t slot, const void *data)
{
    PT_RECORDING(buffer);
    const struct update_template *known = pt_map_get(&recording->device->templates, PT_KEY(how));
    pt_u32s images = {0};
    add_template(recording->device, &images, known, data);
    if (known)
        push(recording, known->point, slot, &images);
    vk->CmdPushDescriptorSetWithTemplateKHR(buffer, how, layout, slot, data);
}

static VKAPI_ATTR void VKAPI_CALL CmdBindDescriptorBuffersEXT(
    VkCommandBuffer buffer, uint32_t count, const VkDescriptorBufferBindingInfoEXT *infos)
{
    PT_RECORDING(buffer);
    usage.followed = false;
    vk->CmdBindDescriptorBuffersEXT(buffer, count, infos);
}

const struct pt_hook pt_read_hooks[] = {
    PT_HOOK(AllocateDescriptorSets),
    PT_HOOK(UpdateDescriptorSets),
    PT_HOOK(CreateDescriptorUpdateTemplate),
    PT_HOOK(UpdateDescriptorSetWithTemplate),
    PT_HOOK(CmdBindDescriptorSets),
    PT_HOOK(CmdPushDescriptorSetKHR),
    PT_HOOK(CmdPushDescriptorSetWithTemplateKHR),
    PT_HOOK(CmdBindDescriptorBuffersEXT),
    {0},
};
