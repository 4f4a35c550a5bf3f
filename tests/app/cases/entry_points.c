/* Every way to start a stage. */
#include "tests/app/cases/cases.h"

enum {
    DATA = 0,
    COPIED = 1,
    ARGUMENTS = 2
}; /* the uses of app->storage */
enum {
    PATCH_SIDE = 32,
    COPY_BYTES = 4096
};

struct arguments {
    VkDrawIndirectCommand draw;
    VkDispatchIndirectCommand dispatch;
};

static struct stage_classic two_subpasses, one_subpass, imageless;
static VkPipeline second_subpass_pipeline;
static struct kit_image patch;

static VkFramebuffer create_imageless_framebuffer(struct app *app, VkRenderPass pass)
{
    const VkFramebufferAttachmentImageInfo image = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENT_IMAGE_INFO,
        .usage = app->canvas.usage,
        .width = APP_SIDE,
        .height = APP_SIDE,
        .layerCount = 1,
        .viewFormatCount = 1,
        .pViewFormats = &app->canvas.format,
    };
    const VkFramebufferAttachmentsCreateInfo images = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_ATTACHMENTS_CREATE_INFO,
        .attachmentImageInfoCount = 1,
        .pAttachmentImageInfos = &image,
    };
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .pNext = &images,
        .flags = VK_FRAMEBUFFER_CREATE_IMAGELESS_BIT,
        .renderPass = pass,
        .attachmentCount = 1,
        .width = APP_SIDE,
        .height = APP_SIDE,
        .layers = 1,
    };
    VkFramebuffer framebuffer;
    KIT_CHECK(vkCreateFramebuffer(app->gpu.device, &info, NULL, &framebuffer));
    KIT_OWN(&app->gpu, FRAMEBUFFER, framebuffer);
    return framebuffer;
}

static void setup(struct app *app)
{
    const struct kit_image_config patch_config = {
        .format = app->canvas.format,
        .size = {PATCH_SIDE, PATCH_SIDE},
        .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    patch = kit_image_create(&app->gpu, &patch_config);
    two_subpasses = stage_classic_create(app, &app->canvas,
                                         &(struct pipelines_pass_config){.two_subpasses = true});
    second_subpass_pipeline = pipelines_create_graphics(
        app, &(struct pipelines_config){.pass = two_subpasses.pass, .subpass = 1});
    one_subpass = stage_classic_create(app, &app->canvas, &(struct pipelines_pass_config){0});
    imageless = one_subpass;
    imageless.framebuffer = create_imageless_framebuffer(app, imageless.pass);
}

static void record_buffer_transfers(const struct app *app, VkCommandBuffer cmd)
{
    static const struct arguments arguments = {.draw = {18, 1, 0, 0}, .dispatch = {2, 1, 1}};
    VkBuffer data = app->storage[DATA].buffer;
    VkBuffer copied = app->storage[COPIED].buffer;
    stage_barrier(cmd);

    stage_begin(app, cmd, "Update");
    vkCmdUpdateBuffer(cmd, app->storage[ARGUMENTS].buffer, 0, sizeof arguments, &arguments);
    stage_end(app, cmd);

    stage_begin(app, cmd, "Fill");
    vkCmdFillBuffer(cmd, data, 0, VK_WHOLE_SIZE, 1);
    stage_end(app, cmd);
    stage_barrier(cmd);

    stage_begin(app, cmd, "Copy buffer");
    vkCmdCopyBuffer(cmd, data, copied, 1, &(VkBufferCopy){.size = COPY_BYTES});
    stage_end(app, cmd);

    const VkBufferCopy2 region = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_COPY_2,
        .dstOffset = COPY_BYTES,
        .size = COPY_BYTES,
    };
    const VkCopyBufferInfo2 copy = {
        .sType = VK_STRUCTURE_TYPE_COPY_BUFFER_INFO_2,
        .srcBuffer = data,
        .dstBuffer = copied,
        .regionCount = 1,
        .pRegions = &region,
    };
    stage_begin(app, cmd, "Copy buffer 2");
    vkCmdCopyBuffer2(cmd, &copy);
    stage_end(app, cmd);
}

static void record_dispatches(const struct app *app, VkCommandBuffer cmd)
{
    const struct stage_dispatch dispatch = {.groups = 1, .storage = DATA};
    stage_dispatch(app, cmd, "Dispatch", &dispatch);

    stage_begin(app, cmd, "Dispatch indirect");
    stage_prepare_dispatch(app, cmd, &dispatch);
    vkCmdDispatchIndirect(cmd, app->storage[ARGUMENTS].buffer,
                          offsetof(struct arguments, dispatch));
    stage_end(app, cmd);

    stage_begin(app, cmd, "Dispatch base");
    stage_prepare_dispatch(app, cmd, &dispatch);
    vkCmdDispatchBase(cmd, 5, 0, 0, 3, 1, 1);
    stage_end(app, cmd);
}

static void record_classic_passes(const struct app *app, VkCommandBuffer cmd)
{
    VkRenderPassBeginInfo begin = stage_classic_begin_info(&two_subpasses);
    stage_begin(app, cmd, "Two subpasses");
    vkCmdBeginRenderPass(cmd, &begin, VK_SUBPASS_CONTENTS_INLINE);
    stage_draw(app, cmd, &(struct stage_pass){.draws = 1, .pipeline = two_subpasses.pipeline});
    vkCmdNextSubpass(cmd, VK_SUBPASS_CONTENTS_INLINE);
    stage_draw(app, cmd, &(struct stage_pass){.draws = 1, .pipeline = second_subpass_pipeline});
    vkCmdEndRenderPass(cmd);
    stage_end(app, cmd);

    const VkSubpassBeginInfo subpass_begin = {.sType = VK_STRUCTURE_TYPE_SUBPASS_BEGIN_INFO};
    const VkSubpassEndInfo subpass_end = {.sType = VK_STRUCTURE_TYPE_SUBPASS_END_INFO};
    begin = stage_classic_begin_info(&one_subpass);
    stage_begin(app, cmd, "Render pass 2");
    vkCmdBeginRenderPass2(cmd, &begin, &subpass_begin);
    stage_draw(app, cmd, &(struct stage_pass){.draws = 3, .pipeline = one_subpass.pipeline});
    vkCmdEndRenderPass2(cmd, &subpass_end);
    stage_end(app, cmd);

    const VkRenderPassAttachmentBeginInfo views = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_ATTACHMENT_BEGIN_INFO,
        .attachmentCount = 1,
        .pAttachments = &app->canvas.view,
    };
    begin = stage_classic_begin_info(&imageless);
    begin.pNext = &views;
    stage_begin(app, cmd, "Imageless");
    vkCmdBeginRenderPass(cmd, &begin, VK_SUBPASS_CONTENTS_INLINE);
    stage_draw(app, cmd, &(struct stage_pass){.draws = 4, .pipeline = imageless.pipeline});
    vkCmdEndRenderPass(cmd);
    stage_end(app, cmd);
}

static void record_dynamic_passes(const struct app *app, VkCommandBuffer cmd)
{
    stage_pass(app, cmd, "Dynamic", &(struct stage_pass){.draws = 5});

    const struct stage_pass indirect = {.load = true, .gain = 1};
    stage_begin(app, cmd, "Draw indirect");
    stage_begin_rendering(app, cmd, &indirect);
    stage_draw(app, cmd, &indirect);
    vkCmdDrawIndirect(cmd, app->storage[ARGUMENTS].buffer, offsetof(struct arguments, draw), 1, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
}

static void record_image_transfers(const struct app *app, VkCommandBuffer cmd)
{
    const VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    const VkImageLayout target = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageLayout attachment = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkClearColorValue white = {.float32 = {1, 1, 1, 1}};
    stage_transition(cmd, &patch, VK_IMAGE_LAYOUT_UNDEFINED, target);
    stage_begin(app, cmd, "Clear image");
    vkCmdClearColorImage(cmd, patch.handle, target, &white, 1, &patch.range);
    stage_end(app, cmd);

    const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit enlarged = {
        .srcSubresource = layer,
        .srcOffsets[1] = {PATCH_SIDE, PATCH_SIDE, 1},
        .dstSubresource = layer,
        .dstOffsets[1] = {2 * PATCH_SIDE, 2 * PATCH_SIDE, 1},
    };
    stage_transition(cmd, &patch, target, source);
    stage_transition(cmd, &app->canvas, attachment, target);
    stage_begin(app, cmd, "Blit");
    vkCmdBlitImage(cmd, patch.handle, source, app->canvas.handle, target, 1, &enlarged,
                   VK_FILTER_NEAREST);
    stage_end(app, cmd);
    stage_transition(cmd, &app->canvas, target, attachment);
}

/* One vkQueueSubmit2.
 *   transfers   "Update", "Fill", "Copy buffer", "Copy buffer 2"
 *   dispatches  "Dispatch" 64, "Dispatch indirect" 128, "Dispatch base" 192
 *   passes      "Two subpasses" 6, "Render pass 2" 9, "Imageless" 12, "Dynamic" 15,
 *               "Draw indirect" 18 (in one draw)
 *   transfers   "Clear image", "Blit" */
static void entry_points(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    record_buffer_transfers(app, cmd);
    record_dispatches(app, cmd);
    record_classic_passes(app, cmd);
    record_dynamic_passes(app, cmd);
    record_image_transfers(app, cmd);
    submit_batch(app, &(struct submit){
                          .buffers = {queues_end(cmd)},
                          .synchronization2 = true,
                          .ends_frame = true,
                      });
}

const struct app_case entry_point_cases[] = {
    {.name = "entry-points", .setup = setup, .frame = entry_points},
    {0},
};
