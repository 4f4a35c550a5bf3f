/* Images that end a submit in another layout than they began it, so that a bare repeat of the
 * submit is invalid. */
#include "tests/app/cases/cases.h"

#define READ VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
#define SOURCE VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL
#define TARGET VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL
#define DEPTH_ATTACHMENT VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL

static struct kit_image texture, pyramid, depth_stencil, offscreen;
static struct kit_image top_mip, lower_mips_of_layer_1; /* parts of the pyramid */
static struct stage_classic offscreen_pass;
static VkPipeline textured_pipeline;
static VkDescriptorSet texture_set;

/* Always the same colour, so that the pass that samples the texture never drifts. */
static void clear(VkCommandBuffer cmd, const struct kit_image *image)
{
    const VkClearColorValue orange = {.float32 = {1, 0.5F, 0.25F, 1}};
    vkCmdClearColorImage(cmd, image->handle, TARGET, &orange, 1, &image->range);
}

/* By the older barrier command, so that a tracker of layouts has to follow both. */
static void transition_classic(VkCommandBuffer cmd, const struct kit_image *image,
                               VkImageLayout from, VkImageLayout to)
{
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkAccessFlags any = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    kit_image_barrier(cmd, image->handle, image->range, (struct kit_use){from, all, any},
                      (struct kit_use){to, all, any});
}

static void create_images(struct app *app)
{
    struct kit_image_config config = {
        .format = app->canvas.format,
        .size = {64, 64},
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    texture = kit_image_create(&app->gpu, &config);

    config.mips = 3;
    config.layers = 2;
    pyramid = kit_image_create(&app->gpu, &config);
    top_mip = pyramid;
    top_mip.range = (VkImageSubresourceRange){VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 2};
    lower_mips_of_layer_1 = pyramid;
    lower_mips_of_layer_1.range = (VkImageSubresourceRange){
        VK_IMAGE_ASPECT_COLOR_BIT, 1, VK_REMAINING_MIP_LEVELS, 1, VK_REMAINING_ARRAY_LAYERS};

    config = (struct kit_image_config){
        .format = kit_depth_stencil_format(&app->gpu),
        .size = {64, 64},
        .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    depth_stencil = kit_image_create(&app->gpu, &config);
    offscreen = app_canvas_create(app, 0);
}

static void setup(struct app *app)
{
    create_images(app);
    offscreen_pass = stage_classic_create(
        app, &offscreen,
        &(struct pipelines_pass_config){.initial_layout = SOURCE, .final_layout = READ});
    textured_pipeline =
        pipelines_create_graphics(app, &(struct pipelines_config){.textured = true});
    const union kit_descriptor sampled = {
        .image = {kit_sampler_create(&app->gpu, VK_COMPARE_OP_NEVER), texture.view, READ},
    };
    texture_set = kit_set_create(&app->gpu, &app->graphics_layout, &sampled);

    VkCommandBuffer cmd = queues_begin(app);
    transition_classic(cmd, &texture, VK_IMAGE_LAYOUT_UNDEFINED, TARGET);
    clear(cmd, &texture);
    transition_classic(cmd, &texture, TARGET, READ);
    transition_classic(cmd, &pyramid, VK_IMAGE_LAYOUT_UNDEFINED, READ);
    transition_classic(cmd, &depth_stencil, VK_IMAGE_LAYOUT_UNDEFINED, DEPTH_ATTACHMENT);
    transition_classic(cmd, &offscreen, VK_IMAGE_LAYOUT_UNDEFINED, SOURCE);
    submit_and_wait(app, cmd);
}

static void record_changes(const struct app *app, VkCommandBuffer cmd)
{
    /* No barrier tells which layout the texture starts in: only its descriptor does. */
    stage_pass(app, cmd, "Sample",
               &(struct stage_pass){.draws = 1, .pipeline = textured_pipeline, .set = texture_set});
    stage_transition(cmd, &texture, VK_IMAGE_LAYOUT_UNDEFINED, TARGET);
    stage_begin(app, cmd, "Clear texture");
    clear(cmd, &texture);
    stage_end(app, cmd);

    transition_classic(cmd, &top_mip, READ, TARGET);
    stage_begin(app, cmd, "Clear mip");
    clear(cmd, &top_mip);
    stage_end(app, cmd);
    transition_classic(cmd, &top_mip, TARGET, SOURCE);
    stage_transition(cmd, &lower_mips_of_layer_1, READ, VK_IMAGE_LAYOUT_GENERAL);

    stage_transition(cmd, &depth_stencil, DEPTH_ATTACHMENT, TARGET);
    stage_begin(app, cmd, "Clear depth");
    vkCmdClearDepthStencilImage(cmd, depth_stencil.handle, TARGET,
                                &(VkClearDepthStencilValue){1, 0}, 1, &depth_stencil.range);
    stage_end(app, cmd);

    stage_classic_pass(app, cmd, "Changes layout", &offscreen_pass, 2);
}

/* Submit 1: pass "Sample" 3; transfers "Clear texture", "Clear mip" and "Clear depth"; pass
 * "Changes layout" 6. Then a fence wait. Submit 2 takes every image back: pass "Back" 9. Before the
 * first frame, one more submit sets the layouts up. */
static void layouts(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    record_changes(app, cmd);
    submit_and_wait(app, cmd);

    cmd = queues_begin(app);
    transition_classic(cmd, &texture, TARGET, READ);
    transition_classic(cmd, &top_mip, SOURCE, READ);
    transition_classic(cmd, &lower_mips_of_layer_1, VK_IMAGE_LAYOUT_GENERAL, READ);
    transition_classic(cmd, &depth_stencil, TARGET, DEPTH_ATTACHMENT);
    transition_classic(cmd, &offscreen, READ, SOURCE);
    stage_pass(app, cmd, "Back", &(struct stage_pass){.draws = 3, .load = true, .side = 128});
    submit_last(app, cmd);
}

const struct app_case layout_cases[] = {
    {.name = "layouts", .setup = setup, .frame = layouts},
    {0},
};
