/* A frame of rectangles, in which each stage's picture and each draw's counts are known. */
#include "tests/app/cases/cases.h"

static const uint32_t quad_vert[] = {
#include "tests/app/shaders/quad.vert.inc"
};
static const uint32_t quad_frag[] = {
#include "tests/app/shaders/quad.frag.inc"
};
static const uint32_t ramp_comp[] = {
#include "tests/app/shaders/ramp.comp.inc"
};

/* The push constants of quad.glsl. */
struct quad {
    float corners[4], colour[4];
    float depth, cut;
};

/* Each covers 128x128 pixels. 4096 pixels have all three, 8192 two, and 20480 one. */
static const struct quad quads[] = {
    {{32, 32, 160, 160}, {1, 0, 0, 1}, 0.75F, 0},
    {{96, 32, 224, 160}, {0, 1, 0, 1}, 0.5F, 0},
    {{64, 96, 192, 224}, {0, 0, 1, 1}, 0.25F, 0},
};

enum {
    QUAD_VERTICES = 6,
    RAMP_SIDE = 32,
    BOTH_VIEWS = 0x3,
};

/* The attachments of a dynamic pass, and the pipeline for them. */
struct scene {
    struct kit_image colour, depth;
    uint32_t view_mask;
    VkPipeline pipeline;
};

static struct scene plain, views, samples;
static struct kit_layout layout, ramp_layout;
static struct stage_classic classic;
static VkPipeline second_subpass, ramp_pipeline;
static struct kit_image bright, ramp;
static VkDescriptorSet ramp_set;

static const VkExtent2D size = {APP_SIDE, APP_SIDE};
static const VkClearValue black = {.color.float32 = {0, 0, 0, 1}};

static struct kit_graphics_config quad_config(void)
{
    return (struct kit_graphics_config){&layout, KIT_SPIRV(quad_vert),
                                        .fragment = KIT_SPIRV(quad_frag)};
}

static struct scene make_scene(struct app *app, VkSampleCountFlagBits count, uint32_t view_mask)
{
    struct kit_image_config image = {VK_FORMAT_R8G8B8A8_UNORM, size,
                                     VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                     .layers = view_mask ? 2 : 0, .samples = count};
    struct scene scene = {kit_image_create(&app->gpu, &image), .view_mask = view_mask};
    image.format = kit_depth_stencil_format(&app->gpu);
    image.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    scene.depth = kit_image_create(&app->gpu, &image);
    struct kit_graphics_config config = quad_config();
    config.rendering = &(VkPipelineRenderingCreateInfo){
        VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, .viewMask = view_mask,
        .colorAttachmentCount = 1, .pColorAttachmentFormats = &scene.colour.format,
        .depthAttachmentFormat = image.format};
    config.depth_test = VK_COMPARE_OP_LESS;
    config.samples = count;
    scene.pipeline = kit_graphics_create(&app->gpu, &config);
    return scene;
}

static void setup_classic(struct app *app)
{
    bright = kit_image_create(
        &app->gpu, &(struct kit_image_config){VK_FORMAT_R16G16B16A16_SFLOAT, size,
                                              .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT});
    struct kit_graphics_config config = quad_config();
    config.pass = classic.pass = pipelines_create_pass(
        app, &(struct pipelines_pass_config){
                 .two_subpasses = true, .format = bright.format, .drops_contents = true});
    classic.framebuffer = kit_framebuffer_create(&app->gpu, classic.pass, size, &bright.view, 1);
    classic.pipeline = kit_graphics_create(&app->gpu, &config);
    config.subpass = 1;
    second_subpass = kit_graphics_create(&app->gpu, &config);
}

static void setup_ramp(struct app *app)
{
    ramp = kit_image_create(&app->gpu, &(struct kit_image_config){VK_FORMAT_R32_SFLOAT,
                                                                  {2 * RAMP_SIDE, 2 * RAMP_SIDE},
                                                                  VK_IMAGE_USAGE_STORAGE_BIT,
                                                                  .mips = 2});
    const VkImageViewCreateInfo second_level = {
        VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = ramp.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = ramp.format,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 1, 1, 0, 1}};
    union kit_descriptor target = {.image.imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    KIT_CHECK(vkCreateImageView(app->gpu.device, &second_level, NULL, &target.image.imageView));
    KIT_OWN(&app->gpu, IMAGE_VIEW, target.image.imageView);
    ramp_layout = kit_layout_create(
        &app->gpu, &(struct kit_layout_config){VK_SHADER_STAGE_COMPUTE_BIT, .binding_count = 1,
                                               .bindings = {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}});
    ramp_set = kit_set_create(&app->gpu, &ramp_layout, &target);
    ramp_pipeline = kit_compute_create(&app->gpu, &ramp_layout, KIT_SPIRV(ramp_comp), 0);
}

static void setup(struct app *app)
{
    layout = kit_layout_create(
        &app->gpu,
        &(struct kit_layout_config){VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
                                    .push_bytes = sizeof(struct quad)});
    plain = make_scene(app, VK_SAMPLE_COUNT_1_BIT, 0);
    views = make_scene(app, VK_SAMPLE_COUNT_1_BIT, BOTH_VIEWS);
    samples = make_scene(app, VK_SAMPLE_COUNT_4_BIT, 0);
    setup_classic(app);
    setup_ramp(app);
}

static void bind_quad(VkCommandBuffer cmd, VkPipeline pipeline, const struct quad *quad)
{
    kit_bind(cmd, &layout, pipeline, VK_NULL_HANDLE, quad);
    kit_set_viewport(cmd, size);
}

static void draw_quad(VkCommandBuffer cmd, VkPipeline pipeline, const struct quad *quad)
{
    bind_quad(cmd, pipeline, quad);
    vkCmdDraw(cmd, QUAD_VERTICES, 1, 0, 0);
}

static void begin_scene(const struct app *app, VkCommandBuffer cmd, const char *label,
                        const struct scene *scene, VkAttachmentLoadOp load,
                        VkAttachmentStoreOp of_depth)
{
    VkRenderingAttachmentInfo colour = {VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = scene->colour.view,
                                        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                        .loadOp = load, .clearValue = black};
    VkRenderingAttachmentInfo depth = colour;
    depth.imageView = scene->depth.view;
    depth.imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    depth.storeOp = of_depth;
    depth.clearValue = (VkClearValue){.depthStencil.depth = 1};
    stage_begin(app, cmd, label);
    stage_barrier(cmd);
    if (load == VK_ATTACHMENT_LOAD_OP_CLEAR) {
        stage_transition(cmd, &scene->colour, VK_IMAGE_LAYOUT_UNDEFINED, colour.imageLayout);
        stage_transition(cmd, &scene->depth, VK_IMAGE_LAYOUT_UNDEFINED, depth.imageLayout);
    }
    vkCmdBeginRendering(
        cmd,
        &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = size,
                           .layerCount = 1, .viewMask = scene->view_mask, .colorAttachmentCount = 1,
                           .pColorAttachments = &colour, .pDepthAttachment = &depth});
}

static void end_scene(const struct app *app, VkCommandBuffer cmd)
{
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
}

static void record_plain(struct app *app, VkCommandBuffer cmd)
{
    const VkDrawIndirectCommand twice = {QUAD_VERTICES, 2, 0, 0};
    stage_begin(app, cmd, "Arguments");
    stage_barrier(cmd);
    vkCmdUpdateBuffer(cmd, app->storage[0].buffer, 0, sizeof twice, &twice);
    stage_end(app, cmd);

    begin_scene(app, cmd, "Quads", &plain, VK_ATTACHMENT_LOAD_OP_CLEAR,
                VK_ATTACHMENT_STORE_OP_STORE);
    draw_quad(cmd, plain.pipeline, &quads[0]);
    draw_quad(cmd, plain.pipeline, &quads[1]);
    bind_quad(cmd, plain.pipeline, &quads[2]);
    vkCmdDrawIndirect(cmd, app->storage[0].buffer, 0, 1, sizeof twice);
    end_scene(app, cmd);

    begin_scene(app, cmd, "Cutout", &plain, VK_ATTACHMENT_LOAD_OP_LOAD,
                VK_ATTACHMENT_STORE_OP_DONT_CARE);
    draw_quad(cmd, plain.pipeline, &(struct quad){{0, 0, 64, 16}, {1, 1, 0, 1}, 0.125F, 16});
    draw_quad(cmd, plain.pipeline, &(struct quad){{0, 0, 256, 256}, {0, 1, 1, 1}, 0.625F, 0});
    end_scene(app, cmd);
}

static void record_secondaries(struct app *app, VkCommandBuffer cmd)
{
    const VkSubpassContents contents = VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS;
    VkRenderPassBeginInfo begin = stage_classic_begin_info(&classic);
    begin.pClearValues = &black;
    stage_begin(app, cmd, "Secondaries");
    vkCmdBeginRenderPass(cmd, &begin, contents);
    for (uint32_t i = 0; i < KIT_COUNT(quads); i++) {
        const VkCommandBufferInheritanceInfo inheritance = {
            VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, .renderPass = classic.pass,
            .subpass = i / 2, .framebuffer = classic.framebuffer};
        VkCommandBuffer inner = queues_begin_secondary(app, 0, &inheritance);
        struct quad quad = quads[i];
        quad.colour[i] = (float)(2 << i);
        draw_quad(inner, i < 2 ? classic.pipeline : second_subpass, &quad);
        queues_end(inner);
        if (i == 2)
            vkCmdNextSubpass(cmd, contents);
        vkCmdExecuteCommands(cmd, 1, &inner);
    }
    vkCmdEndRenderPass(cmd);
    stage_end(app, cmd);
}

/* "Arguments" fills a buffer.
 * "Quads" 24 draws the three, in red, green and blue; the last is indirect, with two instances, of
 * which the second fails the depth test.
 * "Cutout" 12 goes on with a strip whose left quarter is discarded, and a backdrop behind the
 * green. "Secondaries" 18 has the three in two subpasses, at 2, 4 and 8 times white. "Views" 6 has
 * the first in two views. "Samples" 6 has a white one with four samples, whose right edge halves
 * the pixels at x = 64. "Ramp" 1024 writes the second level of a storage image. "Canvas" clears the
 * canvas. */
static void pictures(struct app *app)
{
    const VkAttachmentLoadOp clear = VK_ATTACHMENT_LOAD_OP_CLEAR;
    VkCommandBuffer cmd = queues_begin(app);
    record_plain(app, cmd);
    record_secondaries(app, cmd);
    begin_scene(app, cmd, "Views", &views, clear, VK_ATTACHMENT_STORE_OP_DONT_CARE);
    draw_quad(cmd, views.pipeline, &quads[0]);
    end_scene(app, cmd);
    begin_scene(app, cmd, "Samples", &samples, clear, VK_ATTACHMENT_STORE_OP_DONT_CARE);
    draw_quad(cmd, samples.pipeline, &(struct quad){{0, 0, 64.5F, 64}, {1, 1, 1, 1}, 0.5F, 0});
    end_scene(app, cmd);

    stage_begin(app, cmd, "Ramp");
    stage_transition(cmd, &ramp, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    kit_bind(cmd, &ramp_layout, ramp_pipeline, ramp_set, NULL);
    vkCmdDispatch(cmd, RAMP_SIDE / 8, RAMP_SIDE / 8, 1);
    stage_end(app, cmd);
    stage_pass(app, cmd, "Canvas", &(struct stage_pass){0});
    submit_last(app, cmd);
}

const struct app_case picture_cases[] = {
    {.name = "pictures", .setup = setup, .frame = pictures},
    {0},
};
