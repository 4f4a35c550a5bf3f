#include "agent/layer/objects/pipeline_info.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/copies.h"
#include "agent/layer/objects/render_passes.h"

#define PIPELINE_BINARY_INFO ((VkStructureType)1000483002)

/* The first applies only with a render pass. */
static const VkStructureType omitted[] = {
    VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
    VK_STRUCTURE_TYPE_PIPELINE_CREATION_FEEDBACK_CREATE_INFO, PIPELINE_BINARY_INFO, 0};

VkGraphicsPipelineLibraryFlagsEXT pt_graphics_info_parts(const VkGraphicsPipelineCreateInfo *info)
{
    const VkGraphicsPipelineLibraryCreateInfoEXT *parts =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
    const VkPipelineLibraryCreateInfoKHR *linked =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    if (parts)
        return parts->flags;
    const uint64_t flags = pt_chain_flags(info->pNext, PT_PIPELINE_FLAGS_2, info->flags);
    return flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR || (linked && linked->libraryCount)
               ? 0
               : PT_PART_INPUT | PT_PART_GEOMETRY | PT_PART_FRAGMENTS | PT_PART_OUTPUT;
}

bool pt_parts_have_stage(VkGraphicsPipelineLibraryFlagsEXT parts, VkShaderStageFlagBits stage)
{
    return parts & (stage == VK_SHADER_STAGE_FRAGMENT_BIT ? PT_PART_FRAGMENTS : PT_PART_GEOMETRY);
}

bool pt_state_is_dynamic(const VkGraphicsPipelineCreateInfo *info, VkDynamicState state)
{
    for (uint32_t i = 0; info->pDynamicState && i < info->pDynamicState->dynamicStateCount; i++)
        if (info->pDynamicState->pDynamicStates[i] == state)
            return true;
    return false;
}

/* Keeps the stages that count, and gives their kinds. */
static VkShaderStageFlags choose_stages(struct pt_arena *arena, VkGraphicsPipelineCreateInfo *info,
                                        VkGraphicsPipelineLibraryFlagsEXT parts)
{
    const uint32_t count = parts & (PT_PART_GEOMETRY | PT_PART_FRAGMENTS) ? info->stageCount : 0;
    VkPipelineShaderStageCreateInfo *stages =
        pt_arena_copy(arena, info->pStages, count * sizeof *stages);
    VkShaderStageFlags kinds = 0;
    info->pStages = stages;
    info->stageCount = 0;
    for (uint32_t i = 0; stages && i < count; i++) {
        if (pt_parts_have_stage(parts, stages[i].stage)) {
            kinds |= stages[i].stage;
            stages[info->stageCount++] = stages[i];
        }
    }
    return kinds;
}

static struct pt_subpass attachments_of(const struct pt_vk_device *device,
                                        const VkGraphicsPipelineCreateInfo *info,
                                        VkGraphicsPipelineLibraryFlagsEXT parts)
{
    const struct pt_render_pass *pass = pt_render_pass_of(device, info->renderPass);
    const VkPipelineRenderingCreateInfo *rendering =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    if (pass)
        return pass->subpasses[info->subpass];
    if (!(parts & PT_PART_OUTPUT))
        return (struct pt_subpass){.has_depth = true};
    return (struct pt_subpass){.has_color = rendering && rendering->colorAttachmentCount,
                               .has_depth = rendering && (rendering->depthAttachmentFormat ||
                                                          rendering->stencilAttachmentFormat)};
}

static void drop_ignored_states(const struct pt_vk_device *device,
                                VkGraphicsPipelineCreateInfo *info,
                                VkGraphicsPipelineLibraryFlagsEXT parts, VkShaderStageFlags stages)
{
    if (!(parts & ~(VkFlags)PT_PART_INPUT))
        info->renderPass = VK_NULL_HANDLE;
    if (!(parts & PT_PART_GEOMETRY))
        info->pRasterizationState = NULL;
    const struct pt_subpass uses = attachments_of(device, info, parts);
    const bool has_vertices = parts & PT_PART_INPUT && !(stages & VK_SHADER_STAGE_MESH_BIT_EXT);
    const bool rasterises = !info->pRasterizationState ||
                            !info->pRasterizationState->rasterizerDiscardEnable ||
                            pt_state_is_dynamic(info, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE);
    if (!has_vertices || pt_state_is_dynamic(info, VK_DYNAMIC_STATE_VERTEX_INPUT_EXT))
        info->pVertexInputState = NULL;
    if (!has_vertices)
        info->pInputAssemblyState = NULL;
    if (!(stages & VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT))
        info->pTessellationState = NULL;
    if (!rasterises || !(parts & PT_PART_GEOMETRY))
        info->pViewportState = NULL;
    if (!rasterises || !(parts & (PT_PART_FRAGMENTS | PT_PART_OUTPUT)))
        info->pMultisampleState = NULL;
    if (!rasterises || !(parts & PT_PART_FRAGMENTS) || !uses.has_depth)
        info->pDepthStencilState = NULL;
    if (!rasterises || !(parts & PT_PART_OUTPUT) || !uses.has_color)
        info->pColorBlendState = NULL;
}

static void drop_dynamic_arrays(struct pt_arena *arena, VkGraphicsPipelineCreateInfo *info)
{
    VkPipelineViewportStateCreateInfo *viewports =
        pt_arena_copy(arena, info->pViewportState, sizeof *viewports);
    VkPipelineMultisampleStateCreateInfo *samples =
        pt_arena_copy(arena, info->pMultisampleState, sizeof *samples);
    VkPipelineColorBlendStateCreateInfo *blend =
        pt_arena_copy(arena, info->pColorBlendState, sizeof *blend);
    if (viewports && pt_state_is_dynamic(info, VK_DYNAMIC_STATE_VIEWPORT))
        viewports->pViewports = NULL;
    if (viewports && pt_state_is_dynamic(info, VK_DYNAMIC_STATE_SCISSOR))
        viewports->pScissors = NULL;
    if (samples && pt_state_is_dynamic(info, VK_DYNAMIC_STATE_SAMPLE_MASK_EXT))
        samples->pSampleMask = NULL;
    if (blend && pt_state_is_dynamic(info, VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT) &&
        pt_state_is_dynamic(info, VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT) &&
        pt_state_is_dynamic(info, VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT))
        blend->pAttachments = NULL;
    info->pViewportState = viewports;
    info->pMultisampleState = samples;
    info->pColorBlendState = blend;
}

/* A pipeline that is made again must compile, and has no parent. */
static void drop_flags(VkPipelineCreateFlags *flags, const void *own_chain)
{
    const VkPipelineCreateFlags unwanted = VK_PIPELINE_CREATE_DERIVATIVE_BIT |
                                           VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT;
    struct pt_flags2 *wide = (struct pt_flags2 *)pt_chain_find(own_chain, PT_PIPELINE_FLAGS_2);
    *flags &= ~unwanted;
    if (wide)
        wide->flags &= ~(uint64_t)unwanted;
}

void pt_graphics_info_own(const struct pt_vk_device *device, struct pt_arena *arena,
                          VkGraphicsPipelineCreateInfo *info)
{
    const VkGraphicsPipelineLibraryFlagsEXT parts = pt_graphics_info_parts(info);
    drop_ignored_states(device, info, parts, choose_stages(arena, info, parts));
    drop_dynamic_arrays(arena, info);
    arena->omitted = info->renderPass ? omitted : omitted + 1;
    arena->ignores_color_formats = !(parts & PT_PART_OUTPUT);
    pt_own_VkGraphicsPipelineCreateInfo(arena, info);
    VkPipelineRenderingCreateInfo *rendering = (VkPipelineRenderingCreateInfo *)pt_chain_find(
        info->pNext, VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO);
    if (rendering && !rendering->pColorAttachmentFormats)
        rendering->colorAttachmentCount = 0;
    drop_flags(&info->flags, info->pNext);
    info->basePipelineHandle = VK_NULL_HANDLE;
}

void pt_compute_info_own(struct pt_arena *arena, VkComputePipelineCreateInfo *info)
{
    arena->omitted = omitted;
    pt_own_VkComputePipelineCreateInfo(arena, info);
    drop_flags(&info->flags, info->pNext);
    info->basePipelineHandle = VK_NULL_HANDLE;
}
