/* Stages that are split over command buffers, run more than once, or draw several views. */
#include "tests/app/cases/cases.h"

enum {
    BOTH_VIEWS = 0x3
};

static struct stage_classic classic;
static VkPipeline dynamic_multiview_pipeline;

static void record_part(const struct app *app, VkCommandBuffer cmd, VkRenderingFlags flags)
{
    stage_pass(app, cmd, NULL, &(struct stage_pass){.draws = 1, .flags = flags});
}

/* One batch of three buffers: passes "Within a buffer" 6, in two parts, and "Across buffers" 9, in
 * three. */
static void suspend(struct app *app)
{
    VkCommandBuffer first = queues_begin(app);
    stage_begin(app, first, "Within a buffer");
    record_part(app, first, VK_RENDERING_SUSPENDING_BIT);
    record_part(app, first, VK_RENDERING_RESUMING_BIT);
    stage_end(app, first);
    stage_begin(app, first, "Across buffers");
    record_part(app, first, VK_RENDERING_SUSPENDING_BIT);

    VkCommandBuffer middle = queues_begin(app);
    record_part(app, middle, VK_RENDERING_RESUMING_BIT | VK_RENDERING_SUSPENDING_BIT);

    VkCommandBuffer last = queues_begin(app);
    record_part(app, last, VK_RENDERING_RESUMING_BIT);
    stage_end(app, last);

    submit_batch(app, &(struct submit){
                          .buffers = {queues_end(first), queues_end(middle), queues_end(last)},
                          .ends_frame = true,
                      });
}

static void setup_classic(struct app *app)
{
    classic = stage_classic_create(app, &app->canvas, &(struct pipelines_pass_config){0});
}

static VkCommandBuffer record_classic_contents(struct app *app, uint32_t draws)
{
    const VkCommandBufferInheritanceInfo inheritance = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
        .renderPass = classic.pass,
        .framebuffer = classic.framebuffer,
    };
    VkCommandBuffer cmd =
        queues_begin_secondary(app, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, &inheritance);
    stage_draw(app, cmd, &(struct stage_pass){.draws = draws, .pipeline = classic.pipeline});
    return queues_end(cmd);
}

/* One submit: the classic pass "Two secondaries" 9 (3 and 6); then, from one secondary, the pass
 * "Secondary" > "Pass in secondary" 12 and "Secondary" > "Dispatch in secondary" 128. */
static void secondaries(struct app *app)
{
    VkCommandBuffer contents[2];
    contents[0] = record_classic_contents(app, 1);
    contents[1] = record_classic_contents(app, 2);

    VkCommandBuffer whole =
        queues_begin_secondary(app, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT, NULL);
    stage_pass(app, whole, "Pass in secondary", &(struct stage_pass){.draws = 4, .load = true});
    stage_dispatch(app, whole, "Dispatch in secondary", &(struct stage_dispatch){.groups = 2});
    queues_end(whole);

    const VkRenderPassBeginInfo begin = stage_classic_begin_info(&classic);
    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, "Two secondaries");
    vkCmdBeginRenderPass(cmd, &begin, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
    vkCmdExecuteCommands(cmd, KIT_COUNT(contents), contents);
    vkCmdEndRenderPass(cmd);
    stage_end(app, cmd);

    stage_begin(app, cmd, "Secondary");
    vkCmdExecuteCommands(cmd, 1, &whole);
    stage_end(app, cmd);
    submit_last(app, cmd);
}

static VkCommandBuffer record_reusable_draw(struct app *app)
{
    const VkCommandBufferInheritanceRenderingInfo rendering = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO,
        .colorAttachmentCount = 1,
        .pColorAttachmentFormats = &app->canvas.format,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
    };
    const VkCommandBufferInheritanceInfo inheritance = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
        .pNext = &rendering,
    };
    VkCommandBuffer cmd =
        queues_begin_secondary(app, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, &inheritance);
    stage_draw(app, cmd, &(struct stage_pass){.draws = 1});
    return queues_end(cmd);
}

/* One submit: the dynamic pass "Twice in a pass" 6 (3 each time); two dispatches "Twice outside",
 * 64 each; the pass "Ordinary" 9. */
static void secondary_twice(struct app *app)
{
    VkCommandBuffer draw = record_reusable_draw(app);
    VkCommandBuffer dispatch =
        queues_begin_secondary(app, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT, NULL);
    stage_dispatch(app, dispatch, "Twice outside", &(struct stage_dispatch){.groups = 1});
    queues_end(dispatch);

    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, "Twice in a pass");
    stage_begin_rendering(
        app, cmd,
        &(struct stage_pass){.flags = VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT});
    vkCmdExecuteCommands(cmd, 2, (const VkCommandBuffer[]){draw, draw});
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);

    vkCmdExecuteCommands(cmd, 1, &dispatch);
    vkCmdExecuteCommands(cmd, 1, &dispatch);
    stage_pass(app, cmd, "Ordinary", &(struct stage_pass){.draws = 3, .load = true});
    submit_last(app, cmd);
}

/* Submit 1: the dispatch "Repeated" 64, twice. Submit 2: "Repeated" again; pass "Ordinary" 3. */
static void buffer_twice(struct app *app)
{
    VkCommandBuffer repeated =
        queues_begin_on(app, &app->main, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
    stage_dispatch(app, repeated, "Repeated", &(struct stage_dispatch){.groups = 1});
    queues_end(repeated);
    submit_batch(app, &(struct submit){.buffers = {repeated, repeated}});

    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, "Ordinary", &(struct stage_pass){.draws = 1});
    submit_batch(app, &(struct submit){.buffers = {repeated, queues_end(cmd)}, .ends_frame = true});
}

static void setup_multiview(struct app *app)
{
    app->canvas = app_canvas_create(app, 2);
    classic = stage_classic_create(app, &app->canvas,
                                   &(struct pipelines_pass_config){.view_mask = BOTH_VIEWS});
    dynamic_multiview_pipeline =
        pipelines_create_graphics(app, &(struct pipelines_config){.view_mask = BOTH_VIEWS});
}

/* One submit: passes "Classic multiview" 3 and "Dynamic multiview" 6, with 131072 and 262144
 * samples. A driver may count the vertices once for each of the two views. */
static void multiview(struct app *app)
{
    const struct stage_pass dynamic = {
        .draws = 2,
        .view_mask = BOTH_VIEWS,
        .pipeline = dynamic_multiview_pipeline,
    };
    VkCommandBuffer cmd = queues_begin(app);
    stage_classic_pass(app, cmd, "Classic multiview", &classic, 1);
    stage_pass(app, cmd, "Dynamic multiview", &dynamic);
    submit_last(app, cmd);
}

const struct app_case structure_cases[] = {
    {.name = "suspend", .frame = suspend},
    {.name = "secondaries", .setup = setup_classic, .frame = secondaries},
    {.name = "secondary-twice", .frame = secondary_twice},
    {.name = "buffer-twice", .frame = buffer_twice},
    {.name = "multiview", .setup = setup_multiview, .frame = multiview},
    {0},
};
