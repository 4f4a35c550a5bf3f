#include "agent/layer/log/by_hand.h"

#include "agent/layer/core/copies.h"
#include "agent/layer/objects/descriptors.h"

static size_t descriptor_size(VkDescriptorType type)
{
    return pt_descriptor_has_image_info(type)    ? sizeof(VkDescriptorImageInfo)
           : pt_descriptor_has_buffer_info(type) ? sizeof(VkDescriptorBufferInfo)
                                                 : sizeof(VkBufferView); /* as any handle */
}

/* Entry by entry, since the bytes between them need not be readable. */
static void *copy_template_data(struct pt_arena *arena, VkDescriptorUpdateTemplate handle,
                                const char *data)
{
    const struct pt_update_template *known =
        arena->keeper ? pt_template_of(arena->keeper, handle) : NULL;
    if (!known)
        return pt_arena_refuse(arena, data, "an unknown descriptor update template");
    char *copy = NULL;
    for (size_t size = 1, pass = 0; pass < 2; pass++) {
        for (const VkDescriptorUpdateTemplateEntry *entry = known->entries;
             entry < known->entries + known->count; entry++) {
            const bool is_inline = entry->descriptorType == VK_DESCRIPTOR_TYPE_INLINE_UNIFORM_BLOCK;
            const size_t each = is_inline ? 1 : descriptor_size(entry->descriptorType);
            for (uint32_t i = 0; i < entry->descriptorCount; i++) {
                const size_t at = entry->offset + i * (is_inline ? 1 : entry->stride);
                size = PT_MAX(size, at + each);
                if (copy)
                    memcpy(copy + at, data + at, each);
            }
        }
        copy = pass == 0 ? pt_arena_take(arena, size) : copy;
    }
    return copy;
}

/* For each build, an array with an element for each of its geometries. */
static void *copy_by_geometry(struct pt_arena *arena, const void *arrays, size_t element_size,
                              const VkAccelerationStructureBuildGeometryInfoKHR *builds,
                              uint32_t count)
{
    const void **copy = pt_arena_copy(arena, arrays, count * sizeof *copy);
    for (uint32_t i = 0; copy && builds && i < count; i++)
        copy[i] = pt_arena_copy(arena, copy[i], builds[i].geometryCount * element_size);
    return (void *)copy;
}

void pt_copy_by_hand(struct pt_arena *arena, struct pt_log_entry *entry)
{
    if (entry->command == PT_CmdPushDescriptorSetWithTemplateKHR) {
        struct pt_CmdPushDescriptorSetWithTemplateKHR *push = (void *)entry;
        push->pData = copy_template_data(arena, push->descriptorUpdateTemplate, push->pData);
#ifdef VK_KHR_maintenance6
    } else if (entry->command == PT_CmdPushDescriptorSetWithTemplate2KHR) {
        VkPushDescriptorSetWithTemplateInfoKHR *push =
            (void *)PT_ARGUMENTS(CmdPushDescriptorSetWithTemplate2KHR, entry)
                ->pPushDescriptorSetWithTemplateInfo;
        if (push)
            push->pData = copy_template_data(arena, push->descriptorUpdateTemplate, push->pData);
#endif
    } else if (entry->command == PT_CmdBuildAccelerationStructuresKHR) {
        struct pt_CmdBuildAccelerationStructuresKHR *build = (void *)entry;
        build->ppBuildRangeInfos =
            copy_by_geometry(arena, build->ppBuildRangeInfos, sizeof **build->ppBuildRangeInfos,
                             build->pInfos, build->infoCount);
    } else if (entry->command == PT_CmdBuildAccelerationStructuresIndirectKHR) {
        struct pt_CmdBuildAccelerationStructuresIndirectKHR *build = (void *)entry;
        build->ppMaxPrimitiveCounts = copy_by_geometry(
            arena, build->ppMaxPrimitiveCounts, sizeof(uint32_t), build->pInfos, build->infoCount);
    }
}
