/* Exclusive resources that change their queue family. */
#include "tests/app/cases/cases.h"

static struct kit_image image;
static struct kit_buffer buffer;

static void setup(struct app *app)
{
    if (app->compute.family == app->main.family)
        kit_exit(KIT_SKIPPED, "this case needs two queue families that can compute");
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = 256,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    buffer = kit_buffer_create(&app->gpu, &info, 0);
    image =
        kit_image_create(&app->gpu, &(struct kit_image_config){VK_FORMAT_R8G8B8A8_UNORM,
                                                               {16, 16},
                                                               VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                                                   VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                                               .mips = 2});
}

static void pass_on(VkCommandBuffer cmd, uint32_t source, uint32_t target, VkImageLayout from,
                    VkImageLayout to)
{
    const VkAccessFlags writes = VK_ACCESS_TRANSFER_WRITE_BIT;
    const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkBufferMemoryBarrier of_buffer = {VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                             NULL,
                                             writes,
                                             writes,
                                             source,
                                             target,
                                             buffer.handle,
                                             0,
                                             VK_WHOLE_SIZE};
    const VkImageMemoryBarrier of_image = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           NULL,
                                           writes,
                                           writes,
                                           from,
                                           to,
                                           source,
                                           target,
                                           image.handle,
                                           image.range};
    vkCmdPipelineBarrier(cmd, all, all, 0, 0, NULL, 1, &of_buffer, 1, &of_image);
}

static void fill(const struct app *app, VkCommandBuffer cmd, VkImageLayout layout)
{
    stage_begin(app, cmd, "Fill");
    vkCmdFillBuffer(cmd, buffer.handle, 0, VK_WHOLE_SIZE, (uint32_t)app->frame);
    vkCmdClearColorImage(cmd, image.handle, layout, &(VkClearColorValue){{1}}, 1, &image.range);
    stage_end(app, cmd);
}

/* Transfers "Fill", then pass "Draw" 3. An image and a buffer go round in three frames, so that
 * each leaves them elsewhere than it found them. The first releases them from the main queue, the
 * second acquires them on the other, and the third brings them back. */
static void ownership(struct app *app)
{
    const VkImageLayout here = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                        there = VK_IMAGE_LAYOUT_GENERAL;
    const uint32_t own = app->main.family, other = app->compute.family;
    const struct submit_semaphore done = {app->binary, 0};
    const uint64_t turn = app->frame % 3;
    if (turn != 1) {
        VkCommandBuffer cmd = queues_begin_on(app, &app->compute, 0);
        if (turn == 2)
            pass_on(cmd, own, other, here, there);
        stage_barrier(cmd);
        fill(app, cmd, there);
        if (turn == 0)
            pass_on(cmd, other, own, there, here);
        submit_batch(
            app,
            &(struct submit){.queue = &app->compute, .buffers = {queues_end(cmd)}, .signal = done});
    }
    VkCommandBuffer cmd = queues_begin(app);
    if (app->frame == 1)
        pass_on(cmd, own, own, VK_IMAGE_LAYOUT_UNDEFINED, here);
    if (turn == 0)
        pass_on(cmd, other, own, there, here);
    if (turn == 1) {
        stage_barrier(cmd);
        fill(app, cmd, here);
        pass_on(cmd, own, other, here, there);
    }
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    submit_batch(app, &(struct submit){.buffers = {queues_end(cmd)},
                                       .wait = turn == 1 ? (struct submit_semaphore){0} : done,
                                       .ends_frame = true});
}

const struct app_case ownership_cases[] = {
    {.name = "ownership", .setup = setup, .frame = ownership, .needs = APP_NEEDS_QUEUES},
    {0},
};
