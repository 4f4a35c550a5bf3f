#include "agent/layer/core/lavapipe.h"

#include "agent/layer/core/internal.h"

void pt_lavapipe_write_stamp(const struct pt_vk_device *device, VkCommandBuffer commands,
                             VkQueryPool pool, uint32_t query)
{
    /* At any later stage, it would flush the pass first. */
    device->vk->CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, pool, query);
    /* It skips a barrier that ends a buffer, or that follows another. */
    pt_internal_barrier(device, commands);
    pt_internal_barrier(device, commands);
}

static void create_graphics(struct pt_vk_device *device, VkShaderModule shader,
                            VkPipelineLayout layout, VkRenderPass pass)
{
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 1,
        .pStages =
            &(VkPipelineShaderStageCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_VERTEX_BIT,
                .module = shader,
                .pName = "main"},
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                .rasterizerDiscardEnable = VK_TRUE,
                .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT},
        .layout = layout,
        .renderPass = pass,
    };
    PT_SUCCEEDS(device->vk->CreateGraphicsPipelines(
        device->handle, VK_NULL_HANDLE, 1, &info, NULL,
        &device->empty_pipelines[VK_PIPELINE_BIND_POINT_GRAPHICS]));
}

static void create_compute(struct pt_vk_device *device, VkPipelineLayout layout)
{
    static const uint32_t words[] = {
#include "shaders/empty.comp.inc"
    };
    VkShaderModule shader = pt_internal_shader(device, words, sizeof words);
    if (shader)
        pt_internal_compute_pipeline(device, shader, layout,
                                     &device->empty_pipelines[VK_PIPELINE_BIND_POINT_COMPUTE]);
    device->vk->DestroyShaderModule(device->handle, shader, NULL);
}

static void make_empty_pipelines(struct pt_vk_device *device)
{
    static const uint32_t words[] = {
#include "shaders/empty.vert.inc"
    };
    VkPipelineLayoutCreateInfo no_layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    VkRenderPassCreateInfo no_pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .subpassCount = 1,
                                      .pSubpasses = &(VkSubpassDescription){0}};
    VkShaderModule shader = pt_internal_shader(device, words, sizeof words);
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkRenderPass pass = VK_NULL_HANDLE;
    if (shader &&
        PT_SUCCEEDS(device->vk->CreatePipelineLayout(device->handle, &no_layout, NULL, &layout)) &&
        PT_SUCCEEDS(device->vk->CreateRenderPass(device->handle, &no_pass, NULL, &pass))) {
        create_graphics(device, shader, layout, pass);
        create_compute(device, layout);
    }
    device->vk->DestroyRenderPass(device->handle, pass, NULL);
    device->empty_layout = layout;
    device->vk->DestroyShaderModule(device->handle, shader, NULL);
}

bool pt_lavapipe_allow_queries(const struct pt_vk_queue *queue, VkCommandBuffer commands)
{
    struct pt_vk_device *device = queue->device;
    static const VkQueueFlags needs[] = {VK_QUEUE_GRAPHICS_BIT, VK_QUEUE_COMPUTE_BIT};
    if (!device->is_lavapipe)
        return true;
    if (!device->empty_layout)
        make_empty_pipelines(device);
    for (VkPipelineBindPoint point = 0; point < PT_COUNT(needs); point++) {
        if (!device->empty_pipelines[point])
            return false;
        if (pt_family_can(queue->family, needs[point]))
            device->vk->CmdBindPipeline(commands, point, device->empty_pipelines[point]);
    }
    return true;
}
