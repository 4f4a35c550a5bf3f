/* Frames whose costs and wasted work are known. */
#include "tests/app/cases/cases.h"
#include "tests/app/fixed.h"

enum {
    COSTLY_VERTEX_ROUNDS = 6400,
    COSTLY_VERTICES = 3000,
    TINY_SIDE = 2,
    DRAWS = 200,
    WATER = 41,
    HIDDEN = 120,
};

static VkPipeline static_scissor, textured;
static struct kit_image texture;
static VkDescriptorSet texture_set;

static void setup_bound(struct app *app)
{
    static_scissor = fixed_create(app);
}

static void setup_linked(struct app *app)
{
    static_scissor = fixed_create_linked(app);
}

/* "Pixels" 3 has a costly fragment shader and a static scissor. "Geometry" 3000 has a costly vertex
 * shader and draws, from a secondary, into a corner. */
static void bound(struct app *app)
{
    const VkCommandBufferInheritanceRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &app->canvas.format,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    const VkCommandBufferInheritanceInfo inheritance = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO, .pNext = &rendering};
    VkCommandBuffer corner =
        queues_begin_secondary(app, VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, &inheritance);
    stage_draw(app, corner,
               &(struct stage_pass){.side = TINY_SIDE, .vertex_rounds = COSTLY_VERTEX_ROUNDS});
    vkCmdDraw(corner, COSTLY_VERTICES, 1, 0, 0);
    queues_end(corner);

    const struct pipelines_paint paint = {.gain = 1,
                                          .fragment_rounds = STAGE_COSTLY_FRAGMENT_ROUNDS};
    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, "Pixels");
    stage_begin_rendering(app, cmd, &(struct stage_pass){0});
    kit_bind(cmd, &app->graphics_layout, static_scissor, VK_NULL_HANDLE, &paint);
    vkCmdDraw(cmd, 3, 1, 0, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    stage_begin(app, cmd, "Geometry");
    stage_begin_rendering(
        app, cmd,
        &(struct stage_pass){.load = true,
                             .flags = VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT});
    vkCmdExecuteCommands(cmd, 1, &corner);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    submit_last(app, cmd);
}

/* "Scene" 600 has 200 draws. The 41st, "water", is costly. The 120th, "hidden", would cost four
 * times as much, but lies behind the water. The rest are tiny. */
static void costly_draw(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, "Scene");
    stage_begin_rendering(app, cmd, &(struct stage_pass){.depth = true});
    for (uint32_t i = 1; i <= DRAWS; i++) {
        struct stage_pass draw = {.draws = 1, .depth = true, .z = i == WATER ? 0.25F : 0.75F};
        const char *label = i == WATER ? "water" : i == HIDDEN ? "hidden" : NULL;
        draw.side = label ? 0 : TINY_SIDE;
        draw.fragment_rounds = label ? STAGE_COSTLY_FRAGMENT_ROUNDS * (i == WATER ? 2 : 8) : 0;
        stage_begin(app, cmd, label);
        stage_draw(app, cmd, &draw);
        if (label)
            stage_end(app, cmd);
    }
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    submit_last(app, cmd);
}

static void setup_wasteful(struct app *app)
{
    texture = app_canvas_create(app, 0);
    const union kit_descriptor image = {
        .image = {kit_sampler_create(&app->gpu, VK_COMPARE_OP_NEVER), texture.view,
                  VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL}};
    texture_set = kit_set_create(&app->gpu, &app->graphics_layout, &image);
    textured = pipelines_create_graphics(app, &(struct pipelines_config){.textured = true});
}

static void draw_texture(const struct app *app, VkCommandBuffer cmd, const char *label)
{
    struct app offscreen = *app;
    offscreen.canvas = texture;
    stage_pass(&offscreen, cmd, label, &(struct stage_pass){.draws = 1});
}

static void clear_canvas(const struct app *app, VkCommandBuffer cmd)
{
    const VkImageLayout layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    stage_transition(cmd, &app->canvas, VK_IMAGE_LAYOUT_UNDEFINED, layout);
    stage_begin(app, cmd, "Clear");
    vkCmdClearColorImage(cmd, app->canvas.handle, layout, &(VkClearColorValue){0}, 1,
                         &app->canvas.range);
    stage_end(app, cmd);
    stage_transition(cmd, &app->canvas, layout, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
}

/* A pass of two draws, with a clear of so many pixels a side before the first or the second. */
static void clear_inside(const struct app *app, VkCommandBuffer cmd, const char *label,
                         uint32_t side, uint32_t before_draw)
{
    const struct stage_pass pass = {.draws = 1, .load = true};
    stage_begin(app, cmd, label);
    stage_begin_rendering(app, cmd, &pass);
    for (uint32_t i = 0; i < 2; i++) {
        if (i == before_draw)
            vkCmdClearAttachments(cmd, 1,
                                  &(VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}, 1,
                                  &(VkClearRect){.rect.extent = {side, side}, .layerCount = 1});
        stage_draw(app, cmd, &pass);
    }
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
}

/* Passes of 3 vertices a draw, and dispatches of 64 that keep some of them apart:
 *   "Overwritten" and "Sampled" draw a texture, and "Depth" stores depth that nothing reads;
 *   "Clear" is a transfer, which "Loads" loads as it samples the texture, and "Follows" follows;
 *   "Early clear", "Late clear" and "Small clear" use vkCmdClearAttachments. */
static void wasteful(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Depth", &(struct stage_pass){.draws = 1, .depth = true});
    draw_texture(app, cmd, "Overwritten");
    draw_texture(app, cmd, "Sampled");
    stage_transition(cmd, &texture, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                     VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    clear_canvas(app, cmd);
    stage_pass(
        app, cmd, "Loads",
        &(struct stage_pass){.draws = 1, .load = true, .pipeline = textured, .set = texture_set});
    stage_pass(app, cmd, "Follows", &(struct stage_pass){.draws = 1, .load = true});
    stage_dispatch(app, cmd, "Between 1", &(struct stage_dispatch){.groups = 1});
    clear_inside(app, cmd, "Early clear", APP_SIDE, 0);
    stage_dispatch(app, cmd, "Between 2", &(struct stage_dispatch){.groups = 1});
    clear_inside(app, cmd, "Late clear", APP_SIDE, 1);
    stage_dispatch(app, cmd, "Between 3", &(struct stage_dispatch){.groups = 1});
    clear_inside(app, cmd, "Small clear", TINY_SIDE, 0);
    submit_last(app, cmd);
}

static void setup_named(struct app *app)
{
    setup_bound(app);
    texture = app_canvas_create(app, 0);
    fixed_give_name(app, VK_OBJECT_TYPE_IMAGE, (uint64_t)texture.handle, "albedo");
}

/* Nothing has a label. A pass draws the image "albedo", another has the pipeline "fixed scissor", a
 * copy goes from the canvas to that image, and a dispatch has no name at all. */
static void named(struct app *app)
{
    const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkImageLayout from = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageLayout to = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageSubresourceLayers all = {VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1};
    VkCommandBuffer cmd = queues_begin(app);
    draw_texture(app, cmd, NULL);
    stage_begin_rendering(app, cmd, &(struct stage_pass){0});
    kit_bind(cmd, &app->graphics_layout, static_scissor, VK_NULL_HANDLE,
             &(struct pipelines_paint){.gain = 1});
    vkCmdDraw(cmd, 3, 1, 0, 0);
    vkCmdEndRendering(cmd);
    stage_transition(cmd, &app->canvas, drawn, from);
    stage_transition(cmd, &texture, drawn, to);
    vkCmdCopyImage(cmd, app->canvas.handle, from, texture.handle, to, 1,
                   &(VkImageCopy){all, .dstSubresource = all, .extent = {APP_SIDE, APP_SIDE, 1}});
    stage_transition(cmd, &app->canvas, from, drawn);
    stage_dispatch(app, cmd, NULL, &(struct stage_dispatch){.groups = 1});
    submit_last(app, cmd);
}

const struct app_case cause_cases[] = {
    {.name = "bound", .setup = setup_bound, .frame = bound},
    {.name = "linked", .setup = setup_linked, .frame = bound, .needs = APP_NEEDS_LIBRARIES},
    {.name = "costly-draw", .frame = costly_draw},
    {.name = "named", .setup = setup_named, .frame = named},
    {.name = "wasteful", .setup = setup_wasteful, .frame = wasteful},
    {0},
};
