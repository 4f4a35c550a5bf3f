#include "agent/layer/measure/first_sample.h"

#define S(name) .sType = VK_STRUCTURE_TYPE_##name

enum {
    GROUP_SIZE = 64
};

struct reader {
    VkSampler sampler;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkShaderModule shader;
    VkPipeline pipeline;
};

static const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1},
                                             {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}};

static bool make_set(const struct pt_vk_device *device, struct reader *r)
{
    const union pt_commands *vk = device->vk;
    const VkDescriptorSetLayoutBinding bindings[] = {
        {0, sizes[0].type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL},
        {1, sizes[1].type, 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL}};
    const VkSamplerCreateInfo sampler = {S(SAMPLER_CREATE_INFO)};
    const VkDescriptorSetLayoutCreateInfo layout = {S(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                                    .bindingCount = 2, .pBindings = bindings};
    const VkDescriptorPoolCreateInfo pool = {S(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1,
                                             .poolSizeCount = 2, .pPoolSizes = sizes};
    if (!PT_SUCCEEDS(vk->CreateSampler(device->handle, &sampler, NULL, &r->sampler)) ||
        !PT_SUCCEEDS(
            vk->CreateDescriptorSetLayout(device->handle, &layout, NULL, &r->set_layout)) ||
        !PT_SUCCEEDS(vk->CreateDescriptorPool(device->handle, &pool, NULL, &r->pool)))
        return false;
    const VkDescriptorSetAllocateInfo one = {S(DESCRIPTOR_SET_ALLOCATE_INFO),
                                             .descriptorPool = r->pool, .descriptorSetCount = 1,
                                             .pSetLayouts = &r->set_layout};
    return PT_SUCCEEDS(vk->AllocateDescriptorSets(device->handle, &one, &r->set));
}

static bool make_pipeline(const struct pt_vk_device *device, struct reader *r)
{
    static const uint32_t words[] = {
#include "shaders/first_sample.comp.inc"
    };
    const VkPushConstantRange pushed = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                        sizeof(struct pt_row_shape)};
    const VkPipelineLayoutCreateInfo layout = {
        S(PIPELINE_LAYOUT_CREATE_INFO), .setLayoutCount = 1, .pSetLayouts = &r->set_layout,
        .pushConstantRangeCount = 1, .pPushConstantRanges = &pushed};
    r->shader = pt_internal_shader(device, words, sizeof words);
    return r->shader &&
           PT_SUCCEEDS(
               device->vk->CreatePipelineLayout(device->handle, &layout, NULL, &r->layout)) &&
           pt_internal_compute_pipeline(device, r->shader, r->layout, &r->pipeline);
}

static bool run(const struct pt_vk_queue *queue, const struct reader *r, VkImageView view,
                const struct pt_row_shape *shape, VkBuffer target)
{
    const struct pt_vk_device *device = queue->device;
    const VkPipelineBindPoint point = VK_PIPELINE_BIND_POINT_COMPUTE;
    const VkDescriptorImageInfo image = {r->sampler, view, VK_IMAGE_LAYOUT_GENERAL};
    const VkDescriptorBufferInfo buffer = {target, 0, VK_WHOLE_SIZE};
    const VkWriteDescriptorSet writes[] = {
        {S(WRITE_DESCRIPTOR_SET), NULL, r->set, 0, 0, 1, sizes[0].type, .pImageInfo = &image},
        {S(WRITE_DESCRIPTOR_SET), NULL, r->set, 1, 0, 1, sizes[1].type, .pBufferInfo = &buffer}};
    device->vk->UpdateDescriptorSets(device->handle, 2, writes, 0, NULL);
    VkCommandBuffer commands = pt_internal_begin(queue);
    if (!commands)
        return false;
    pt_internal_barrier(device, commands);
    device->vk->CmdBindPipeline(commands, point, r->pipeline);
    device->vk->CmdBindDescriptorSets(commands, point, r->layout, 0, 1, &r->set, 0, NULL);
    device->vk->CmdPushConstants(commands, r->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof *shape,
                                 shape);
    device->vk->CmdDispatch(commands, (shape->width + GROUP_SIZE - 1) / GROUP_SIZE, shape->rows, 1);
    pt_internal_barrier_to_host(device, commands);
    return pt_internal_run(queue, commands);
}

bool pt_first_sample_read(const struct pt_vk_queue *queue, VkImageView view,
                          const struct pt_row_shape *shape, VkBuffer target)
{
    const struct pt_vk_device *device = queue->device;
    struct reader r = {0};
    const bool ok =
        make_set(device, &r) && make_pipeline(device, &r) && run(queue, &r, view, shape, target);
    device->vk->DestroyPipeline(device->handle, r.pipeline, NULL);
    device->vk->DestroyPipelineLayout(device->handle, r.layout, NULL);
    device->vk->DestroyShaderModule(device->handle, r.shader, NULL);
    device->vk->DestroyDescriptorPool(device->handle, r.pool, NULL);
    device->vk->DestroyDescriptorSetLayout(device->handle, r.set_layout, NULL);
    device->vk->DestroySampler(device->handle, r.sampler, NULL);
    return ok;
}
