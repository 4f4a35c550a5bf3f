#include "agent/layer/measure/own_shader.h"

#define S(name) .sType = VK_STRUCTURE_TYPE_##name

static bool make_set(const struct pt_vk_device *device, const struct pt_own_shader_info *info,
                     struct pt_own_shader *out)
{
    static const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1},
                                                 {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1}};
    const union pt_commands *vk = device->vk;
    const uint32_t count = info->sampled ? 2 : 1;
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, sizes[0].type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
        {1, sizes[1].type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL}};
    const VkDescriptorSetLayoutCreateInfo layout = {S(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                    .bindingCount = count, .pBindings = bindings};
    const VkDescriptorPoolCreateInfo pool = {S(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1,
                                             .poolSizeCount = count, .pPoolSizes = sizes};
    if (!PT_SUCCEEDS(
            vk->CreateDescriptorSetLayout(device->handle, &layout, NULL, &out->set_layout)) ||
        !PT_SUCCEEDS(vk->CreateDescriptorPool(device->handle, &pool, NULL, &out->pool)))
        return false;
    const VkDescriptorSetAllocateInfo one = {S(DESCRIPTOR_SET_ALLOCATE_INFO),
                                             .descriptorPool = out->pool, .descriptorSetCount = 1,
                                             .pSetLayouts = &out->set_layout};
    if (!PT_SUCCEEDS(vk->AllocateDescriptorSets(device->handle, &one, &out->set)))
        return false;
    const VkWriteDescriptorSet writes[] = {{S(WRITE_DESCRIPTOR_SET), NULL, out->set, 0, 0, 1,
                                            sizes[0].type, .pBufferInfo = info->storage},
                                           {S(WRITE_DESCRIPTOR_SET), NULL, out->set, 1, 0, 1,
                                            sizes[1].type, .pImageInfo = info->sampled}};
    vk->UpdateDescriptorSets(device->handle, count, writes, 0, NULL);
    return true;
}

bool pt_own_shader_create(const struct pt_vk_device *device, const struct pt_own_shader_info *info,
                          struct pt_own_shader *out)
{
    const VkPushConstantRange pushed = {VK_SHADER_STAGE_COMPUTE_BIT, 0, info->push_bytes};
    const VkPipelineLayoutCreateInfo layout = {
        S(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1, .pSetLayouts = &out->set_layout,
        .pushConstantRangeCount = 1, .pPushConstantRanges = &pushed};
    *out = (struct pt_own_shader){.push_bytes = info->push_bytes};
    VkShaderModule module = pt_internal_shader(device, info->code, info->size);
    const bool ok = module && make_set(device, info, out) &&
                    PT_SUCCEEDS(device->vk->CreatePipelineLayout(device->handle, &layout, NULL,
                                                                 &out->layout)) &&
                    pt_internal_compute_pipeline(device, module, out->layout, &out->pipeline);
    device->vk->DestroyShaderModule(device->handle, module, NULL);
    return ok;
}

void pt_own_shader_dispatch(const struct pt_vk_device *device, const struct pt_own_shader *shader,
                            const void *constants, VkExtent2D groups, VkCommandBuffer commands)
{
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE;
    device->vk->CmdBindPipeline(commands, point, shader->pipeline);
    device->vk->CmdBindDescriptorSets(commands, point, shader->layout, 0, 1, &shader->set, 0, NULL);
    device->vk->CmdPushConstants(commands, shader->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                 shader->push_bytes, constants);
    device->vk->CmdDispatch(commands, groups.width, groups.height, 1);
}

void pt_own_shader_destroy(const struct pt_vk_device *device, struct pt_own_shader *shader)
{
    device->vk->DestroyPipeline(device->handle, shader->pipeline, NULL);
    device->vk->DestroyPipelineLayout(device->handle, shader->layout, NULL);
    device->vk->DestroyDescriptorPool(device->handle, shader->pool, NULL);
    device->vk->DestroyDescriptorSetLayout(device->handle, shader->set_layout, NULL);
    *shader = (struct pt_own_shader){0};
}
