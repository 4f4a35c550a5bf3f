/* How stages get their names. */
#include "tests/app/cases/cases.h"

/* One submit, with no label even on the final copy: two identical passes of 3 vertices, a 128x128
 * pass of 6, and a dispatch of 64. */
static void unlabelled(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_pass(app, cmd, NULL, &(struct stage_pass){.draws = 1});
    stage_pass(app, cmd, NULL, &(struct stage_pass){.draws = 1});
    stage_pass(app, cmd, NULL, &(struct stage_pass){.draws = 2, .load = true, .side = 128});
    stage_dispatch(app, cmd, NULL, &(struct stage_dispatch){.groups = 1});
    submit_last(app, cmd);
}

static void draw_in_label(const struct app *app, VkCommandBuffer cmd, const char *label,
                          uint32_t draws)
{
    stage_begin(app, cmd, label);
    stage_draw(app, cmd, &(struct stage_pass){.draws = draws});
    stage_end(app, cmd);
}

static VkCommandBuffer record_labelled_passes(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_begin(app, cmd, "Outer");
    stage_pass(app, cmd, "Inner", &(struct stage_pass){.draws = 1});
    stage_end(app, cmd);

    stage_begin_rendering(app, cmd, &(struct stage_pass){0});
    draw_in_label(app, cmd, "Inside", 2);
    vkCmdEndRendering(cmd);

    stage_begin_rendering(app, cmd, &(struct stage_pass){0});
    draw_in_label(app, cmd, "Left", 1);
    draw_in_label(app, cmd, "Right", 2);
    vkCmdEndRendering(cmd);

    /* A terminal, a CSV reader and a spreadsheet would each act on some part of this. */
    stage_pass(app, cmd, "=影の描画, \"odd\" \033[31mred", &(struct stage_pass){.draws = 4});
    return cmd;
}

static void submit_in_queue_label(struct app *app, VkCommandBuffer cmd, const char *name)
{
    PFN_vkQueueBeginDebugUtilsLabelEXT begin =
        (PFN_vkQueueBeginDebugUtilsLabelEXT)vkGetInstanceProcAddr(app->gpu.instance,
                                                                  "vkQueueBeginDebugUtilsLabelEXT");
    PFN_vkQueueEndDebugUtilsLabelEXT end = (PFN_vkQueueEndDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        app->gpu.instance, "vkQueueEndDebugUtilsLabelEXT");
    const VkDebugUtilsLabelEXT label = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
        .pLabelName = name,
    };
    begin(app->main.handle, &label);
    submit_plain(app, cmd);
    end(app->main.handle);
}

/* Submit 1: passes "Outer" > "Inner" 3; one of 6 with "Inside" round all its draws; one of 9 that
 *           holds "Left" (3) and "Right" (6); and one of 12 with the odd label.
 * Submit 2: in the queue label "Queue", dispatch "Queued" 64.
 * Submit 3: opens "Spanning"; a dispatch of 128.
 * Submit 4: a dispatch of 192; closes "Spanning". */
static void labels(struct app *app)
{
    submit_plain(app, record_labelled_passes(app));

    VkCommandBuffer cmd = queues_begin(app);
    stage_dispatch(app, cmd, "Queued", &(struct stage_dispatch){.groups = 1});
    submit_in_queue_label(app, cmd, "Queue");

    cmd = queues_begin(app);
    stage_begin(app, cmd, "Spanning");
    stage_dispatch(app, cmd, NULL, &(struct stage_dispatch){.groups = 2});
    submit_plain(app, cmd);

    cmd = queues_begin(app);
    stage_dispatch(app, cmd, NULL, &(struct stage_dispatch){.groups = 3});
    stage_end(app, cmd);
    submit_last(app, cmd);
}

const struct app_case label_cases[] = {
    {.name = "unlabelled", .frame = unlabelled, .unlabelled = true},
    {.name = "labels", .frame = labels},
    {0},
};
