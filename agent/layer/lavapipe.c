#include "agent/layer/lavapipe.h"

#include "agent/layer/own.h"

void pt_lavapipe_write_stamp(const struct pt_device *device, VkCommandBuffer commands,
                             struct pt_query query)
{
    /* At any later stage, it would flush the pass first. */
    device->vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, query.pool,
                                 query.first);
    /* It skips a barrier that ends a buffer, or that follows another. */
    pt_own_barrier(device, commands);
    pt_own_barrier(device, commands);
}

void pt_lavapipe_complete_stamps(const struct pt_segment *segment, double *times)
{
    double *submit = times;
    PT_EACH (measured, &segment->works) {
        if (measured->work.kind == PT_WORK_SUBMIT) {
            submit = times;
            submit[1] = submit[0];
        } else {
            times[0] = submit[1];
            submit[1] = times[1];
        }
        times += 2;
    }
}

static void create_empty_pipeline(struct pt_device *device, VkShaderModule shader,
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
    PT_SUCCEEDS(device->vk.CreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                                   &device->empty_pipeline));
}

static void make_empty_pipeline(struct pt_device *device)
{
    static const uint32_t words[] = {
#include "shaders/empty.vert.inc"
    };
    VkPipelineLayoutCreateInfo no_layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    VkRenderPassCreateInfo no_pass = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .subpassCount = 1,
                                      .pSubpasses = &(VkSubpassDescription){0}};
    VkShaderModule shader = pt_own_shader(device, words, sizeof words);
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkRenderPass pass = VK_NULL_HANDLE;
    if (shader &&
        PT_SUCCEEDS(device->vk.CreatePipelineLayout(device->handle, &no_layout, NULL, &layout)) &&
        PT_SUCCEEDS(device->vk.CreateRenderPass(device->handle, &no_pass, NULL, &pass)))
        create_empty_pipeline(device, shader, layout, pass);
    device->vk.DestroyRenderPass(device->handle, pass, NULL);
    device->vk.DestroyPipelineLayout(device->handle, layout, NULL);
    device->vk.DestroyShaderModule(device->handle, shader, NULL);
}

void pt_lavapipe_allow_queries(const struct pt_recording *recording)
{
    struct pt_device *device = recording->device;
    if (!device->is_lavapipe || !pt_family_can(recording->family, VK_QUEUE_GRAPHICS_BIT))
        return;
    if (!device->empty_pipeline)
        make_empty_pipeline(device);
    if (device->empty_pipeline)
        device->vk.CmdBindPipeline(recording->handle, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                   device->empty_pipeline);
}
