#include "agent/layer/measure/counting_pipeline.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/internal.h"
#include "agent/layer/measure/counting_shader.h"

enum {
    MOST_STAGES = 8
};

/* The parts of a pipeline and of its libraries, as one pipeline. */
struct whole {
    const struct pt_vk_device *device;
    VkGraphicsPipelineCreateInfo info;
    VkPipelineShaderStageCreateInfo stages[MOST_STAGES];
    PT_VEC(VkDynamicState) dynamic;
    bool has_fragments, is_dynamic_rendering;
};

static bool is_of_blending(VkDynamicState state)
{
    return state == VK_DYNAMIC_STATE_COLOR_BLEND_ENABLE_EXT ||
           state == VK_DYNAMIC_STATE_COLOR_BLEND_EQUATION_EXT ||
           state == VK_DYNAMIC_STATE_COLOR_BLEND_ADVANCED_EXT ||
           state == VK_DYNAMIC_STATE_COLOR_WRITE_MASK_EXT ||
           state == VK_DYNAMIC_STATE_COLOR_WRITE_ENABLE_EXT ||
           state == VK_DYNAMIC_STATE_LOGIC_OP_ENABLE_EXT;
}

static bool add_dynamic(struct whole *whole, VkDynamicState state)
{
    PT_EACH (known, &whole->dynamic)
        if (*known == state)
            return true;
    return is_of_blending(state) || PT_ALLOCATED(PT_APPEND(&whole->dynamic, state));
}

static bool add_stage(struct whole *whole, VkPipelineShaderStageCreateInfo stage, const void *code,
                      size_t size)
{
    if (whole->info.stageCount == MOST_STAGES)
        return pt_fail("a pipeline has too many shaders");
    stage.module = pt_internal_shader(whole->device, code, size);
    whole->stages[whole->info.stageCount++] = stage;
    return stage.module;
}

static bool reads_attachments(const struct pt_module *module)
{
    enum {
        HEADER_WORDS = 5,
        OP_CAPABILITY = 2 << 16 | 17, /* with its length; these come first */
        INPUT_ATTACHMENT = 40,
    };
    const size_t words = module->size / sizeof *module->code;
    for (size_t i = HEADER_WORDS; i + 1 < words && module->code[i] == OP_CAPABILITY; i += 2)
        if (module->code[i + 1] == INPUT_ATTACHMENT)
            return true;
    return false;
}

/* A fragment shader that cannot count is left out. */
static bool add_shader(struct whole *whole, const VkPipelineShaderStageCreateInfo *stage,
                       const struct pt_module *module)
{
    if (stage->stage != VK_SHADER_STAGE_FRAGMENT_BIT)
        return add_stage(whole, *stage, module->code, module->size);
    /* The attachments that it would read are replaced by the one that counts. */
    if (whole->is_dynamic_rendering && reads_attachments(module))
        return pt_fail("the pass reads its own attachments, so passtime cannot count its overdraw");
    pt_u32s code = {0};
    whole->has_fragments =
        pt_counting_shader(module->code, module->size / sizeof(uint32_t), stage->pName, &code);
    const bool ok = !whole->has_fragments ||
                    add_stage(whole, *stage, code.items, code.count * sizeof *code.items);
    PT_VEC_FREE(&code);
    return ok;
}

static bool add_plain_shader(struct whole *whole)
{
    static const uint32_t words[] = {
#include "shaders/one.frag.inc"
    };
    const VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage = VK_SHADER_STAGE_FRAGMENT_BIT,
        .pName = "main"};
    return add_stage(whole, stage, words, sizeof words);
}

/* The layer's copy of an info has no pointer to a state that the info does not describe. */
static bool gather(struct whole *whole, const struct pt_known_pipeline *part)
{
    const VkGraphicsPipelineCreateInfo *from = &part->graphics;
    VkGraphicsPipelineCreateInfo *to = &whole->info;
    if (*part->arena.refusal)
        return pt_fail("passtime cannot make a pipeline again that has %s", part->arena.refusal);
    bool ok = true;
    PT_EACH (library, &part->libraries)
        ok = ok && gather(whole, *library);
#define TAKE(member) to->member = from->member ? from->member : to->member
    TAKE(pVertexInputState);
    TAKE(pInputAssemblyState);
    TAKE(pTessellationState);
    TAKE(pViewportState);
    TAKE(pRasterizationState);
    TAKE(pMultisampleState);
    TAKE(pDepthStencilState);
    TAKE(layout);
#undef TAKE
    for (uint32_t i = 0; from->pDynamicState && i < from->pDynamicState->dynamicStateCount; i++)
        ok = ok && add_dynamic(whole, from->pDynamicState->pDynamicStates[i]);
    for (size_t i = 0; i < part->modules.count; i++)
        ok = ok && add_shader(whole, &part->stages[i], part->modules.items[i]);
    return ok;
}

static bool create(const struct whole *whole, const VkGraphicsPipelineCreateInfo *original,
                   const struct pt_counting_place *place, VkPipeline *out)
{
    static const VkPipelineColorBlendAttachmentState adding = {
        .blendEnable = VK_TRUE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT};
    static const VkPipelineColorBlendStateCreateInfo blend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &adding};
    static const VkPipelineDepthStencilStateCreateInfo no_tests = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = (uint32_t)whole->dynamic.count,
        .pDynamicStates = whole->dynamic.items};
    VkGraphicsPipelineCreateInfo info = whole->info;
    VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO};
    samples = info.pMultisampleState ? *info.pMultisampleState : samples;
    samples.rasterizationSamples = place->samples;

    const uint64_t of_linking = VK_PIPELINE_CREATE_LINK_TIME_OPTIMIZATION_BIT_EXT |
                                VK_PIPELINE_CREATE_RETAIN_LINK_TIME_OPTIMIZATION_INFO_BIT_EXT;
    const uint64_t flags =
        pt_chain_flags(original->pNext, PT_PIPELINE_FLAGS_2, original->flags) & ~of_linking;
    const struct pt_flags2 wide = {PT_PIPELINE_FLAGS_2, place->pass ? NULL : &place->rendering,
                                   flags};
    info.pNext = pt_chain_find(original->pNext, PT_PIPELINE_FLAGS_2) ? &wide : wide.pNext;
    info.flags = (VkPipelineCreateFlags)flags;
    info.pStages = whole->stages;
    info.pMultisampleState = &samples;
    info.pDepthStencilState = info.pDepthStencilState ? info.pDepthStencilState : &no_tests;
    info.pColorBlendState = &blend;
    info.pDynamicState = &dynamic;
    info.renderPass = place->pass;
    info.subpass = place->subpass;
    return PT_SUCCEEDS(whole->device->vk->CreateGraphicsPipelines(
        whole->device->handle, VK_NULL_HANDLE, 1, &info, NULL, out));
}

bool pt_counting_pipeline(const struct pt_vk_device *device,
                          const struct pt_known_pipeline *pipeline,
                          const struct pt_counting_place *place, VkPipeline *out)
{
    struct whole whole = {device, .info.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                          .is_dynamic_rendering = !place->pass};
    const bool ok = gather(&whole, pipeline) &&
                    (whole.has_fragments || pipeline->scissors == PT_SCISSORS_NONE ||
                     add_plain_shader(&whole)) &&
                    create(&whole, &pipeline->graphics, place, out);
    for (uint32_t i = 0; i < whole.info.stageCount; i++)
        device->vk->DestroyShaderModule(device->handle, whole.stages[i].module, NULL);
    PT_VEC_FREE(&whole.dynamic);
    return ok;
}
