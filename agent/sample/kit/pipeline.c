#include "agent/sample/kit/pipeline.h"

struct kit_layout kit_layout_create(struct kit_gpu *gpu, const struct kit_layout_config *config)
{
    struct kit_layout layout = {.config = *config};
    VkDescriptorSetLayoutBinding bindings[KIT_MAX_BINDINGS];
    for (uint32_t i = 0; i < config->binding_count; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = config->bindings[i],
            .descriptorCount = 1,
            .stageFlags = config->bindings[i] == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT
                              ? VK_SHADER_STAGE_FRAGMENT_BIT
                              : config->stages,
        };
    const VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = config->flags,
        .bindingCount = config->binding_count,
        .pBindings = bindings,
    };
    KIT_CHECK(vkCreateDescriptorSetLayout(gpu->device, &set, NULL, &layout.set));
    KIT_OWN(gpu, DESCRIPTOR_SET_LAYOUT, layout.set);

    const VkPushConstantRange push = {.stageFlags = config->stages, .size = config->push_bytes};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &layout.set,
        .pushConstantRangeCount = config->push_bytes > 0 ? 1 : 0,
        .pPushConstantRanges = &push,
    };
    KIT_CHECK(vkCreatePipelineLayout(gpu->device, &info, NULL, &layout.handle));
    KIT_OWN(gpu, PIPELINE_LAYOUT, layout.handle);
    return layout;
}

static VkDescriptorPool create_pool(struct kit_gpu *gpu, const struct kit_layout_config *config)
{
    VkDescriptorPoolSize sizes[KIT_MAX_BINDINGS];
    for (uint32_t i = 0; i < config->binding_count; i++)
        sizes[i] = (VkDescriptorPoolSize){config->bindings[i], 1};
    const VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 1,
        .poolSizeCount = config->binding_count,
        .pPoolSizes = sizes,
    };
    VkDescriptorPool pool;
    KIT_CHECK(vkCreateDescriptorPool(gpu->device, &info, NULL, &pool));
    KIT_OWN(gpu, DESCRIPTOR_POOL, pool);
    return pool;
}

VkDescriptorSet kit_set_create(struct kit_gpu *gpu, const struct kit_layout *layout,
                               const union kit_descriptor *descriptors)
{
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = create_pool(gpu, &layout->config),
        .descriptorSetCount = 1,
        .pSetLayouts = &layout->set,
    };
    VkDescriptorSet set;
    KIT_CHECK(vkAllocateDescriptorSets(gpu->device, &info, &set));
    for (uint32_t i = 0; i < layout->config.binding_count; i++) {
        VkDescriptorType type = layout->config.bindings[i];
        bool is_buffer =
            type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER || type == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        const VkWriteDescriptorSetAccelerationStructureKHR structure = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
            .accelerationStructureCount = 1,
            .pAccelerationStructures = &descriptors[i].structure,
        };
        const VkWriteDescriptorSet write = {
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .pNext = type == VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR ? &structure : NULL,
            .dstSet = set,
            .dstBinding = i,
            .descriptorCount = 1,
            .descriptorType = type,
            .pImageInfo = is_buffer ? NULL : &descriptors[i].image,
            .pBufferInfo = is_buffer ? &descriptors[i].buffer : NULL,
        };
        vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    }
    return set;
}

VkPipelineShaderStageCreateInfo kit_stage_create(struct kit_gpu *gpu, struct kit_spirv shader,
                                                 VkShaderStageFlagBits kind)
{
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = shader.size_bytes,
        .pCode = shader.words,
    };
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = kind,
        .pName = "main",
    };
    KIT_CHECK(vkCreateShaderModule(gpu->device, &info, NULL, &stage.module));
    KIT_OWN(gpu, SHADER_MODULE, stage.module);
    return stage;
}

static VkPipelineColorBlendAttachmentState blend_state(enum kit_blend blend)
{
    bool adds = blend == KIT_BLEND_ADD;
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend != KIT_BLEND_NONE,
        .srcColorBlendFactor = adds ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = adds ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
}

static const VkPipelineVertexInputStateCreateInfo no_vertex_buffers = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
};
static const VkPipelineInputAssemblyStateCreateInfo triangle_list = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
};
static const VkPipelineViewportStateCreateInfo one_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1,
};
static const VkPipelineDynamicStateCreateInfo dynamic_viewport = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = 2,
    .pDynamicStates = (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR},
};

VkPipeline kit_graphics_create(struct kit_gpu *gpu, const struct kit_graphics_config *config)
{
    VkPipelineShaderStageCreateInfo stages[3];
    uint32_t stage_count = 0;
    if (config->mesh.words) {
        stages[stage_count++] = kit_stage_create(gpu, config->task, VK_SHADER_STAGE_TASK_BIT_EXT);
        stages[stage_count++] = kit_stage_create(gpu, config->mesh, VK_SHADER_STAGE_MESH_BIT_EXT);
    } else {
        stages[stage_count++] = kit_stage_create(gpu, config->vertex, VK_SHADER_STAGE_VERTEX_BIT);
    }
    stages[stage_count++] = kit_stage_create(gpu, config->fragment, VK_SHADER_STAGE_FRAGMENT_BIT);
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = config->cull,
        .lineWidth = 1,
    };
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = config->depth_test != VK_COMPARE_OP_NEVER,
        .depthWriteEnable = config->depth_test != VK_COMPARE_OP_NEVER,
        .depthCompareOp = config->depth_test,
    };
    const VkPipelineColorBlendAttachmentState attachment = blend_state(config->blend);
    const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = config->depth_only ? 0 : 1,
        .pAttachments = &attachment,
    };
    const VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = config->rendering,
        .stageCount = stage_count,
        .pStages = stages,
        .pVertexInputState = &no_vertex_buffers,
        .pInputAssemblyState = &triangle_list,
        .pViewportState = &one_viewport,
        .pRasterizationState = &raster,
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = config->samples ? config->samples : VK_SAMPLE_COUNT_1_BIT},
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic_viewport,
        .layout = config->layout->handle,
        .renderPass = config->pass,
        .subpass = config->subpass,
    };
    VkPipeline pipeline;
    KIT_CHECK(vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    KIT_OWN(gpu, PIPELINE, pipeline);
    return pipeline;
}

VkPipeline kit_compute_create(struct kit_gpu *gpu, const struct kit_layout *layout,
                              struct kit_spirv shader, VkPipelineCreateFlags flags)
{
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = flags,
        .stage = kit_stage_create(gpu, shader, VK_SHADER_STAGE_COMPUTE_BIT),
        .layout = layout->handle,
    };
    VkPipeline pipeline;
    KIT_CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    KIT_OWN(gpu, PIPELINE, pipeline);
    return pipeline;
}

void kit_bind(VkCommandBuffer cmd, const struct kit_layout *layout, VkPipeline pipeline,
              VkDescriptorSet set, const void *constants)
{
    const struct kit_layout_config *config = &layout->config;
    VkPipelineBindPoint point = config->stages == VK_SHADER_STAGE_COMPUTE_BIT
                                    ? VK_PIPELINE_BIND_POINT_COMPUTE
                                    : VK_PIPELINE_BIND_POINT_GRAPHICS;
    vkCmdBindPipeline(cmd, point, pipeline);
    if (set)
        vkCmdBindDescriptorSets(cmd, point, layout->handle, 0, 1, &set, 0, NULL);
    if (constants)
        vkCmdPushConstants(cmd, layout->handle, config->stages, 0, config->push_bytes, constants);
}
