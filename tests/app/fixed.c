#include "tests/app/fixed.h"

static const uint32_t vertex_code[] = {
#include "tests/app/shaders/triangle.vert.inc"
};
static const uint32_t fragment_code[] = {
#include "tests/app/shaders/gradient.frag.inc"
};

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name##_CREATE_INFO

static const VkShaderModuleCreateInfo codes[] = {
    {TYPE(SHADER_MODULE), .codeSize = sizeof vertex_code, .pCode = vertex_code},
    {TYPE(SHADER_MODULE), .codeSize = sizeof fragment_code, .pCode = fragment_code},
};

static VkPipelineShaderStageCreateInfo stage_of(uint32_t index)
{
    return (VkPipelineShaderStageCreateInfo){TYPE(PIPELINE_SHADER_STAGE), .pName = "main",
                                             .stage = index ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                            : VK_SHADER_STAGE_VERTEX_BIT};
}

static VkPipeline create(struct app *app, const VkGraphicsPipelineCreateInfo *info)
{
    VkPipeline pipeline;
    KIT_CHECK(vkCreateGraphicsPipelines(app->gpu.device, VK_NULL_HANDLE, 1, info, NULL, &pipeline));
    KIT_OWN(&app->gpu, PIPELINE, pipeline);
    return pipeline;
}

/* `parts` is NULL for a whole pipeline. */
static VkPipeline create_part(struct app *app, const VkGraphicsPipelineLibraryCreateInfoEXT *parts,
                              const VkPipelineShaderStageCreateInfo *stages, uint32_t count)
{
    return create(
        app,
        &(VkGraphicsPipelineCreateInfo){
            TYPE(GRAPHICS_PIPELINE),
            .pNext =
                &(VkPipelineRenderingCreateInfo){TYPE(PIPELINE_RENDERING), .pNext = parts,
                                                 .colorAttachmentCount = 1,
                                                 .pColorAttachmentFormats = &app->canvas.format},
            .flags = parts ? VK_PIPELINE_CREATE_LIBRARY_BIT_KHR : 0,
            .stageCount = count,
            .pStages = stages,
            .pVertexInputState =
                &(VkPipelineVertexInputStateCreateInfo){TYPE(PIPELINE_VERTEX_INPUT_STATE)},
            .pInputAssemblyState =
                &(VkPipelineInputAssemblyStateCreateInfo){TYPE(PIPELINE_INPUT_ASSEMBLY_STATE),
                                                          .topology =
                                                              VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
            .pViewportState =
                &(VkPipelineViewportStateCreateInfo){
                    TYPE(PIPELINE_VIEWPORT_STATE), .viewportCount = 1,
                    .pViewports = &(VkViewport){0, 0, APP_SIDE, APP_SIDE, 0, 1}, .scissorCount = 1,
                    .pScissors = &(VkRect2D){.extent = {APP_SIDE, APP_SIDE}}},
            .pRasterizationState =
                &(VkPipelineRasterizationStateCreateInfo){TYPE(PIPELINE_RASTERIZATION_STATE),
                                                          .lineWidth = 1},
            .pMultisampleState =
                &(VkPipelineMultisampleStateCreateInfo){TYPE(PIPELINE_MULTISAMPLE_STATE),
                                                        .rasterizationSamples =
                                                            VK_SAMPLE_COUNT_1_BIT},
            .pDepthStencilState =
                &(VkPipelineDepthStencilStateCreateInfo){TYPE(PIPELINE_DEPTH_STENCIL_STATE)},
            .pColorBlendState =
                &(VkPipelineColorBlendStateCreateInfo){
                    TYPE(PIPELINE_COLOR_BLEND_STATE), .attachmentCount = 1,
                    .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xf}},
            .layout = app->graphics_layout.handle,
        });
}

void fixed_give_name(const struct app *app, VkObjectType type, uint64_t handle, const char *name)
{
    PFN_vkSetDebugUtilsObjectNameEXT set = (PFN_vkSetDebugUtilsObjectNameEXT)vkGetInstanceProcAddr(
        app->gpu.instance, "vkSetDebugUtilsObjectNameEXT");
    KIT_CHECK(set(app->gpu.device, &(VkDebugUtilsObjectNameInfoEXT){
                                       VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL,
                                       type, handle, name}));
}

VkPipeline fixed_create(struct app *app)
{
    VkPipelineShaderStageCreateInfo stages[] = {stage_of(0), stage_of(1)};
    for (uint32_t i = 0; i < KIT_COUNT(stages); i++) {
        KIT_CHECK(vkCreateShaderModule(app->gpu.device, &codes[i], NULL, &stages[i].module));
        KIT_OWN(&app->gpu, SHADER_MODULE, stages[i].module);
    }
    VkPipeline pipeline = create_part(app, NULL, stages, KIT_COUNT(stages));
    fixed_give_name(app, VK_OBJECT_TYPE_SHADER_MODULE, (uint64_t)stages[1].module, "gradient");
    fixed_give_name(app, VK_OBJECT_TYPE_PIPELINE, (uint64_t)pipeline, "fixed scissor");
    return pipeline;
}

VkPipeline fixed_create_linked(struct app *app)
{
    static const VkGraphicsPipelineLibraryFlagsEXT halves[] = {
        VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT |
            VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT,
        VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT |
            VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_OUTPUT_INTERFACE_BIT_EXT,
    };
    VkPipeline libraries[KIT_COUNT(halves)];
    for (uint32_t i = 0; i < KIT_COUNT(halves); i++) {
        const VkGraphicsPipelineLibraryCreateInfoEXT parts = {
            VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, NULL, halves[i]};
        VkPipelineShaderStageCreateInfo stage = stage_of(i);
        stage.pNext = &codes[i];
        libraries[i] = create_part(app, &parts, &stage, 1);
    }
    const VkPipelineLibraryCreateInfoKHR link = {VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR,
                                                 NULL, KIT_COUNT(libraries), libraries};
    return create(app, &(VkGraphicsPipelineCreateInfo){TYPE(GRAPHICS_PIPELINE), .pNext = &link,
                                                       .layout = app->graphics_layout.handle});
}
