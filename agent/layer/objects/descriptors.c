#include "agent/layer/objects/descriptors.h"

#include "agent/layer/core/copies.h"
#include "agent/layer/objects/images.h"

/* Only for a set that has held such an image. Threads may update parts of one set at once. */
struct set {
    pthread_mutex_t mutex;
    pt_descriptors held;
};

static void forget(pt_descriptors *held, uint32_t binding, uint32_t first, uint32_t count)
{
    size_t kept = 0;
    PT_EACH (old, held)
        if (old->binding != binding || old->element - first >= count)
            held->items[kept++] = *old;
    held->count = kept;
}

static void write_entry(const struct pt_vk_device *device, pt_descriptors *held,
                        const VkDescriptorUpdateTemplateEntry *entry, const char *data)
{
    if (!pt_descriptor_has_image(entry->descriptorType))
        return;
    forget(held, entry->dstBinding, entry->dstArrayElement, entry->descriptorCount);
    for (uint32_t i = 0; i < entry->descriptorCount; i++) {
        VkDescriptorImageInfo info;
        memcpy(&info, data + entry->offset + i * entry->stride, sizeof info);
        const struct pt_vk_image_view *view =
            pt_table_get(&device->objects->views, PT_KEY(info.imageView));
        const struct pt_image *image = view ? pt_image_of(device, view->image) : NULL;
        if (image && image->usage & (PT_IMAGE_DRAWN | VK_IMAGE_USAGE_STORAGE_BIT))
            (void)PT_TRACKED(PT_APPEND(
                held,
                (struct pt_descriptor){entry->dstBinding, entry->dstArrayElement + i, view->image,
                                       entry->descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                       i > 0, info.imageView}));
    }
}

void pt_descriptors_write(const struct pt_vk_device *device, pt_descriptors *held,
                          const VkWriteDescriptorSet *write)
{
    const VkDescriptorUpdateTemplateEntry entry = {write->dstBinding, write->dstArrayElement,
                                                   write->descriptorCount, write->descriptorType,
                                                   .stride = sizeof *write->pImageInfo};
    write_entry(device, held, &entry, (const char *)write->pImageInfo);
}

void pt_descriptors_update(const struct pt_vk_device *device, pt_descriptors *held,
                           const struct pt_update_template *how, const void *data)
{
    for (uint32_t i = 0; how && i < how->count; i++)
        write_entry(device, held, &how->entries[i], data);
}

void pt_descriptors_of_set(const struct pt_vk_device *device, VkDescriptorSet handle,
                           pt_descriptors *out)
{
    struct set *set = pt_table_get(&device->objects->sets, PT_KEY(handle));
    if (!set)
        return;
    PT_LOCKED(&set->mutex);
    PT_EACH (descriptor, &set->held)
        (void)PT_TRACKED(PT_APPEND(out, *descriptor));
}

void pt_descriptor_set_free(void *set)
{
    if (set)
        free(((struct set *)set)->held.items);
    free(set);
}

/* An update of a set, which may have no record yet. */
struct update {
    struct pt_handle_table *sets;
    VkDescriptorSet handle;
    struct set *set;
    pt_descriptors fresh;
};

static pt_descriptors *begin_update(struct update *update, const struct pt_vk_device *device,
                                    VkDescriptorSet handle)
{
    struct pt_handle_table *sets = &device->objects->sets;
    *update = (struct update){sets, handle, .set = pt_table_get(sets, PT_KEY(handle))};
    if (!update->set)
        return &update->fresh;
    pthread_mutex_lock(&update->set->mutex);
    return &update->set->held;
}

static struct set *find_or_add(struct pt_handle_table *sets, VkDescriptorSet handle)
{
    static pthread_mutex_t adding = PTHREAD_MUTEX_INITIALIZER;
    PT_LOCKED(&adding);
    struct set *set = pt_table_get(sets, PT_KEY(handle));
    if (set)
        return set;
    set = calloc(1, sizeof *set);
    return pt_object_put(sets, PT_KEY(handle), set) ? set : NULL;
}

static void end_update(struct update *update)
{
    struct set *set = update->set;
    if (update->fresh.count && (set = find_or_add(update->sets, update->handle))) {
        pthread_mutex_lock(&set->mutex);
        PT_EACH (descriptor, &update->fresh)
            (void)PT_TRACKED(PT_APPEND(&set->held, *descriptor));
    }
    if (set)
        pthread_mutex_unlock(&set->mutex);
    PT_VEC_FREE(&update->fresh);
}

static void note_copy(const struct pt_vk_device *device, const VkCopyDescriptorSet *copy)
{
    pt_descriptors source = {0};
    struct update update;
    pt_descriptors_of_set(device, copy->srcSet, &source);
    pt_descriptors *held = begin_update(&update, device, copy->dstSet);
    forget(held, copy->dstBinding, copy->dstArrayElement, copy->descriptorCount);
    PT_EACH (from, &source) {
        const uint32_t offset = from->element - copy->srcArrayElement;
        /* A later binding may be within reach, depending on sizes that are not known here. */
        if (from->binding == copy->srcBinding
                ? offset < copy->descriptorCount
                : from->binding > copy->srcBinding && copy->descriptorCount > 1)
            (void)PT_TRACKED(PT_APPEND(
                held, (struct pt_descriptor){
                          copy->dstBinding,
                          copy->dstArrayElement + PT_MIN(offset, copy->descriptorCount - 1),
                          from->image, from->is_storage, copy->descriptorCount > 1, from->view}));
    }
    end_update(&update);
    PT_VEC_FREE(&source);
}

static VKAPI_ATTR void VKAPI_CALL UpdateDescriptorSets(VkDevice handle, uint32_t write_count,
                                                       const VkWriteDescriptorSet *writes,
                                                       uint32_t copy_count,
                                                       const VkCopyDescriptorSet *copies)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    for (uint32_t i = 0; i < write_count; i++) {
        struct update update;
        if (!pt_descriptor_has_image(writes[i].descriptorType))
            continue;
        pt_descriptors_write(device, begin_update(&update, device, writes[i].dstSet), &writes[i]);
        end_update(&update);
    }
    for (uint32_t i = 0; i < copy_count; i++)
        note_copy(device, &copies[i]);
    device->vk->UpdateDescriptorSets(handle, write_count, writes, copy_count, copies);
}

static VKAPI_ATTR void VKAPI_CALL UpdateDescriptorSetWithTemplate(VkDevice handle,
                                                                  VkDescriptorSet set,
                                                                  VkDescriptorUpdateTemplate how,
                                                                  const void *data)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    struct update update;
    pt_descriptors_update(device, begin_update(&update, device, set),
                          pt_template_of(&device->keeper, how), data);
    end_update(&update);
    device->vk->UpdateDescriptorSetWithTemplate(handle, set, how, data);
}

/* Pools free their sets unseen, so a record goes when its handle is given out again. */
static VKAPI_ATTR VkResult VKAPI_CALL AllocateDescriptorSets(
    VkDevice handle, const VkDescriptorSetAllocateInfo *info, VkDescriptorSet *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->AllocateDescriptorSets(handle, info, out);
    for (uint32_t i = 0; result == VK_SUCCESS && i < info->descriptorSetCount; i++)
        if (pt_table_get(&device->objects->sets, PT_KEY(out[i])))
            pt_descriptor_set_free(pt_table_take(&device->objects->sets, PT_KEY(out[i])));
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDescriptorUpdateTemplate(
    VkDevice handle, const VkDescriptorUpdateTemplateCreateInfo *info,
    const VkAllocationCallbacks *allocator, VkDescriptorUpdateTemplate *out)
{
    struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result =
        device->vk->CreateDescriptorUpdateTemplate(handle, info, allocator, out);
    const size_t size = info->descriptorUpdateEntryCount * sizeof *info->pDescriptorUpdateEntries;
    struct pt_update_template *known = result == VK_SUCCESS ? malloc(sizeof *known + size) : NULL;
    if (result != VK_SUCCESS || !PT_TRACKED(known))
        return result;
    *known = (struct pt_update_template){info->pipelineBindPoint, info->descriptorUpdateEntryCount};
    memcpy(known->entries, info->pDescriptorUpdateEntries, size);
    pt_kept_add(&device->keeper, PT_KEPT_TEMPLATE, PT_KEY(*out), known, free);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyDescriptorUpdateTemplate(
    VkDevice handle, VkDescriptorUpdateTemplate how, const VkAllocationCallbacks *allocator)
{
    pt_kept_destroy(&pt_device_of(handle)->keeper, PT_KEPT_TEMPLATE, PT_KEY(how), allocator);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreatePipelineLayout(VkDevice handle,
                                                           const VkPipelineLayoutCreateInfo *info,
                                                           const VkAllocationCallbacks *allocator,
                                                           VkPipelineLayout *out)
{
    struct pt_vk_device *device = pt_device_of(handle);
    const VkResult result = device->vk->CreatePipelineLayout(handle, info, allocator, out);
    if (result == VK_SUCCESS)
        pt_kept_add(&device->keeper, PT_KEPT_LAYOUT, PT_KEY(*out), NULL, free);
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyPipelineLayout(VkDevice handle, VkPipelineLayout layout,
                                                        const VkAllocationCallbacks *allocator)
{
    pt_kept_destroy(&pt_device_of(handle)->keeper, PT_KEPT_LAYOUT, PT_KEY(layout), allocator);
}

const struct pt_hook pt_descriptor_hooks[] = {
    PT_HOOK(UpdateDescriptorSets),
    PT_HOOK(UpdateDescriptorSetWithTemplate),
    PT_HOOK(AllocateDescriptorSets),
    PT_HOOK(CreateDescriptorUpdateTemplate),
    PT_HOOK(DestroyDescriptorUpdateTemplate),
    PT_HOOK(CreatePipelineLayout),
    PT_HOOK(DestroyPipelineLayout),
    {0},
};
