#include "agent/layer/measure/bindings.h"

#include "agent/layer/objects/shader_objects.h"

/* NULL when out of memory. */
static pt_descriptors *slot_of(struct pt_bindings *bindings, VkPipelineBindPoint point,
                               uint32_t slot)
{
    bindings->changed = true;
    PT_EACH (set, &bindings->sets)
        if (set->point == point && set->slot == slot)
            return &set->held;
    return PT_TRACKED(PT_APPEND(&bindings->sets, (struct pt_bound_set){point, .slot = slot}))
               ? &PT_LAST(&bindings->sets)->held
               : NULL;
}

static void bind_sets(struct pt_bindings *bindings, const struct pt_vk_device *device,
                      VkPipelineBindPoint point, uint32_t first, uint32_t count,
                      const VkDescriptorSet *sets)
{
    for (uint32_t i = 0; i < count; i++) {
        pt_descriptors *held = slot_of(bindings, point, first + i);
        if (held) {
            held->count = 0;
            pt_descriptors_of_set(device, sets[i], held);
        }
    }
}

static void push(struct pt_bindings *bindings, const struct pt_vk_device *device,
                 VkPipelineBindPoint point, uint32_t slot, uint32_t count,
                 const VkWriteDescriptorSet *writes)
{
    pt_descriptors *held = slot_of(bindings, point, slot);
    for (uint32_t i = 0; held && i < count; i++)
        pt_descriptors_write(device, held, &writes[i]);
}

static void push_template(struct pt_bindings *bindings, const struct pt_vk_device *device,
                          VkDescriptorUpdateTemplate handle, uint32_t slot, const void *data)
{
    const struct pt_update_template *how = pt_template_of(&device->keeper, handle);
    pt_descriptors *held = how ? slot_of(bindings, how->point, slot) : NULL;
    if (held)
        pt_descriptors_update(device, held, how, data);
}

#ifdef VK_KHR_maintenance6
/* These commands name shader stages in place of a bind point. */
static void follow_by_stages(struct pt_bindings *bindings, const struct pt_vk_device *device,
                             const struct pt_log_entry *entry)
{
    const VkShaderStageFlags graphics =
        VK_SHADER_STAGE_ALL_GRAPHICS | VK_SHADER_STAGE_TASK_BIT_EXT | VK_SHADER_STAGE_MESH_BIT_EXT;
    const VkShaderStageFlags compute = VK_SHADER_STAGE_COMPUTE_BIT;
    const VkShaderStageFlags stages[] = {graphics, compute, ~(graphics | compute)};
    static const VkPipelineBindPoint points[] = {VK_PIPELINE_BIND_POINT_GRAPHICS,
                                                 VK_PIPELINE_BIND_POINT_COMPUTE,
                                                 VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR};
    for (size_t i = 0; i < PT_COUNT(points); i++) {
        if (entry->command == PT_CmdBindDescriptorSets2KHR) {
            const VkBindDescriptorSetsInfoKHR *c =
                PT_ARGUMENTS(CmdBindDescriptorSets2KHR, entry)->pBindDescriptorSetsInfo;
            if (c->stageFlags & stages[i])
                bind_sets(bindings, device, points[i], c->firstSet, c->descriptorSetCount,
                          c->pDescriptorSets);
        } else {
            const VkPushDescriptorSetInfoKHR *c =
                PT_ARGUMENTS(CmdPushDescriptorSet2KHR, entry)->pPushDescriptorSetInfo;
            if (c->stageFlags & stages[i])
                push(bindings, device, points[i], c->set, c->descriptorWriteCount,
                     c->pDescriptorWrites);
        }
    }
}
#endif

VkPipelineBindPoint pt_entry_binds_shaders(const struct pt_log_entry *entry)
{
    if (entry->command == PT_CmdBindPipeline)
        return PT_ARGUMENTS(CmdBindPipeline, entry)->pipelineBindPoint;
#ifdef VK_EXT_shader_object
    if (entry->command == PT_CmdBindShadersEXT)
        return *PT_ARGUMENTS(CmdBindShadersEXT, entry)->pStages == VK_SHADER_STAGE_COMPUTE_BIT
                   ? VK_PIPELINE_BIND_POINT_COMPUTE
                   : VK_PIPELINE_BIND_POINT_GRAPHICS;
#endif
    return VK_PIPELINE_BIND_POINT_MAX_ENUM;
}

void pt_bindings_follow(struct pt_bindings *bindings, const struct pt_vk_device *device,
                        const struct pt_log_entry *entry)
{
    switch (entry->command) {
    case PT_CmdBindPipeline: {
        const struct pt_CmdBindPipeline *c = (const void *)entry;
        bindings->changed = true;
        if (c->pipelineBindPoint < PT_COUNT(bindings->pipelines))
            bindings->pipelines[c->pipelineBindPoint] = pt_pipeline_of(device, c->pipeline);
        else if (c->pipelineBindPoint == VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)
            bindings->rays = pt_pipeline_of(device, c->pipeline);
        break;
    }
#ifdef VK_EXT_shader_object
    case PT_CmdBindShadersEXT: {
        const struct pt_CmdBindShadersEXT *c = (const void *)entry;
        const VkShaderStageFlags compute = VK_SHADER_STAGE_COMPUTE_BIT;
        bindings->changed = true;
        for (size_t i = 0; i < PT_COUNT(bindings->pipelines); i++)
            bindings->pipelines[i] =
                pt_shader_objects_bind(device, bindings->pipelines[i],
                                       i == VK_PIPELINE_BIND_POINT_COMPUTE ? compute : ~compute,
                                       c->stageCount, c->pStages, c->pShaders);
        break;
    }
#endif
    case PT_CmdBindDescriptorSets: {
        const struct pt_CmdBindDescriptorSets *c = (const void *)entry;
        bind_sets(bindings, device, c->pipelineBindPoint, c->firstSet, c->descriptorSetCount,
                  c->pDescriptorSets);
        break;
    }
    case PT_CmdPushDescriptorSetKHR: {
        const struct pt_CmdPushDescriptorSetKHR *c = (const void *)entry;
        push(bindings, device, c->pipelineBindPoint, c->set, c->descriptorWriteCount,
             c->pDescriptorWrites);
        break;
    }
    case PT_CmdPushDescriptorSetWithTemplateKHR: {
        const struct pt_CmdPushDescriptorSetWithTemplateKHR *c = (const void *)entry;
        push_template(bindings, device, c->descriptorUpdateTemplate, c->set, c->pData);
        break;
    }
#ifdef VK_KHR_maintenance6
    case PT_CmdBindDescriptorSets2KHR:
    case PT_CmdPushDescriptorSet2KHR:
        follow_by_stages(bindings, device, entry);
        break;
    case PT_CmdPushDescriptorSetWithTemplate2KHR: {
        const VkPushDescriptorSetWithTemplateInfoKHR *c =
            PT_ARGUMENTS(CmdPushDescriptorSetWithTemplate2KHR, entry)
                ->pPushDescriptorSetWithTemplateInfo;
        push_template(bindings, device, c->descriptorUpdateTemplate, c->set, c->pData);
        break;
    }
#endif
#ifdef VK_EXT_descriptor_heap
    case PT_CmdBindResourceHeapEXT:
#endif
    case PT_CmdBindDescriptorBuffersEXT:
        bindings->unfollowed = true;
        break;
    default:
        break;
    }
}

void pt_bindings_free(struct pt_bindings *bindings)
{
    PT_EACH (set, &bindings->sets)
        PT_VEC_FREE(&set->held);
    PT_VEC_FREE(&bindings->sets);
    *bindings = (struct pt_bindings){0};
}
