#include "tests/app/pipelines.h"

static const uint32_t triangle_vert[] = {
#include "tests/app/shaders/triangle.vert.inc"
};
static const uint32_t gradient_frag[] = {
#include "tests/app/shaders/gradient.frag.inc"
};
static const uint32_t texture_frag[] = {
#include "tests/app/shaders/texture.frag.inc"
};
static const uint32_t words_comp[] = {
#include "tests/app/shaders/words.comp.inc"
};
static const uint32_t grow_comp[] = {
#include "tests/app/shaders/grow.comp.inc"
};

const struct kit_spirv pipelines_triangle = {triangle_vert, sizeof triangle_vert};
const struct kit_spirv pipelines_gradient = {gradient_frag, sizeof gradient_frag};

void pipelines_create_common(struct app *app)
{
    const struct kit_layout_config graphics = {
        .stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
        .push_bytes = sizeof(struct pipelines_paint),
        .binding_count = 1,
        .bindings = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
    };
    const struct kit_layout_config compute = {
        .stages = VK_SHADER_STAGE_COMPUTE_BIT,
        .push_bytes = sizeof(uint32_t),
        .binding_count = 1,
        .bindings = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER},
    };
    app->graphics_layout = kit_layout_create(&app->gpu, &graphics);
    app->compute_layout = kit_layout_create(&app->gpu, &compute);
    app->plain_pipeline = pipelines_create_graphics(app, &(struct pipelines_config){0});
    app->depth_pipeline = pipelines_create_graphics(app, &(struct pipelines_config){.depth = true});
    app->words_pipeline = kit_compute_create(&app->gpu, &app->compute_layout, KIT_SPIRV(words_comp),
                                             VK_PIPELINE_CREATE_DISPATCH_BASE_BIT);
}

VkPipeline pipelines_create_graphics(struct app *app, const struct pipelines_config *config)
{
    const VkPipelineRenderingCreateInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .viewMask = config->view_mask,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &app->canvas.format,
        .depthAttachmentFormat = config->depth ? app->depth.format : VK_FORMAT_UNDEFINED,
    };
    const struct kit_graphics_config graphics = {
        .layout = config->layout ? config->layout : &app->graphics_layout,
        .vertex = pipelines_triangle,
        .fragment = config->fragment.words ? config->fragment
                    : config->textured     ? KIT_SPIRV(texture_frag)
                                           : pipelines_gradient,
        .task = config->task,
        .mesh = config->mesh,
        .pass = config->pass,
        .subpass = config->subpass,
        .rendering = config->pass ? NULL : &rendering,
        .depth_test = config->depth ? VK_COMPARE_OP_LESS : VK_COMPARE_OP_NEVER,
        .blend = config->blend,
    };
    return kit_graphics_create(&app->gpu, &graphics);
}

VkPipeline pipelines_create_grow(struct app *app)
{
    return kit_compute_create(&app->gpu, &app->compute_layout, KIT_SPIRV(grow_comp), 0);
}

static VkSubpassDependency full_dependency(uint32_t from, uint32_t to)
{
    const VkPipelineStageFlags inside = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkPipelineStageFlags outside = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    return (VkSubpassDependency){
        .srcSubpass = from,
        .dstSubpass = to,
        .srcStageMask = from == VK_SUBPASS_EXTERNAL ? outside : inside,
        .dstStageMask = to == VK_SUBPASS_EXTERNAL ? outside : inside,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
}

VkRenderPass pipelines_create_pass(struct app *app, const struct pipelines_pass_config *config)
{
    const uint32_t subpass_count = config->two_subpasses ? 2 : 1;
    const VkAttachmentReference colour = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentDescription attachment = {
        .format = config->format ? config->format : app->canvas.format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = config->drops_contents ? VK_ATTACHMENT_STORE_OP_DONT_CARE
                                          : VK_ATTACHMENT_STORE_OP_STORE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .initialLayout = config->initial_layout,
        .finalLayout = config->final_layout ? config->final_layout : colour.layout,
    };
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1, .pColorAttachments = &colour};
    const VkSubpassDescription subpasses[] = {subpass, subpass};
    const VkSubpassDependency dependencies[] = {
        full_dependency(VK_SUBPASS_EXTERNAL, 0),
        full_dependency(subpass_count - 1, VK_SUBPASS_EXTERNAL),
        full_dependency(0, 1),
    };
    const uint32_t view_masks[] = {config->view_mask, config->view_mask};
    const VkRenderPassMultiviewCreateInfo multiview = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
        .subpassCount = subpass_count,
        .pViewMasks = view_masks,
    };
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .pNext = config->view_mask ? &multiview : NULL,
        .attachmentCount = 1,
        .pAttachments = &attachment,
        .subpassCount = subpass_count,
        .pSubpasses = subpasses,
        .dependencyCount = subpass_count + 1,
        .pDependencies = dependencies,
    };
    VkRenderPass pass;
    KIT_CHECK(vkCreateRenderPass(app->gpu.device, &info, NULL, &pass));
    KIT_OWN(&app->gpu, RENDER_PASS, pass);
    return pass;
}
