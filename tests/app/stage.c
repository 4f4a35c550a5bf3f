#include "tests/app/stage.h"

static const VkClearValue background = {.color.float32 = {0.125F, 0.125F, 0.125F, 1}};

static const VkMemoryBarrier2 full_barrier = {
    .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
    .srcStageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
    .dstStageMask = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
};

const VkDependencyInfo stage_full_dependency = {
    .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
    .memoryBarrierCount = 1,
    .pMemoryBarriers = &full_barrier,
};

void stage_barrier(VkCommandBuffer cmd)
{
    vkCmdPipelineBarrier2(cmd, &stage_full_dependency);
}

void stage_barrier_to_host(VkCommandBuffer cmd)
{
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(cmd, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &barrier, 0, NULL, 0, NULL);
}

void stage_transition(VkCommandBuffer cmd, const struct kit_image *image, VkImageLayout from,
                      VkImageLayout to)
{
    const VkImageMemoryBarrier2 barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER_2,
        .srcStageMask = full_barrier.srcStageMask,
        .srcAccessMask = full_barrier.srcAccessMask,
        .dstStageMask = full_barrier.dstStageMask,
        .dstAccessMask = full_barrier.dstAccessMask,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = image->range,
    };
    const VkDependencyInfo dependency = {
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO,
        .imageMemoryBarrierCount = 1,
        .pImageMemoryBarriers = &barrier,
    };
    vkCmdPipelineBarrier2(cmd, &dependency);
}

void stage_begin(const struct app *app, VkCommandBuffer cmd, const char *label)
{
    if (label)
        kit_label_begin(&app->gpu, cmd, label);
}

void stage_end(const struct app *app, VkCommandBuffer cmd)
{
    kit_label_end(&app->gpu, cmd);
}

static VkExtent2D area_of(const struct stage_pass *pass)
{
    uint32_t side = pass->side > 0 ? pass->side : APP_SIDE;
    return (VkExtent2D){side, side};
}

static void guard_attachments(const struct app *app, VkCommandBuffer cmd,
                              const struct stage_pass *pass)
{
    if (pass->load) {
        stage_barrier(cmd);
        return;
    }
    stage_transition(cmd, &app->canvas, VK_IMAGE_LAYOUT_UNDEFINED,
                     VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    if (pass->depth)
        stage_transition(cmd, &app->depth, VK_IMAGE_LAYOUT_UNDEFINED,
                         VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
}

void stage_begin_rendering(const struct app *app, VkCommandBuffer cmd,
                           const struct stage_pass *pass)
{
    if (!pass->unguarded && !(pass->flags & VK_RENDERING_RESUMING_BIT))
        guard_attachments(app, cmd, pass);
    const VkRenderingAttachmentInfo colour = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = app->canvas.view,
        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
        .loadOp = pass->load ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
        .clearValue = background,
    };
    VkRenderingAttachmentInfo depth = colour;
    depth.imageView = app->depth.view;
    depth.imageLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    depth.clearValue = (VkClearValue){.depthStencil.depth = 1};
    const VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .flags = pass->flags,
        .renderArea.extent = area_of(pass),
        .layerCount = 1,
        .viewMask = pass->view_mask,
        .colorAttachmentCount = 1,
        .pColorAttachments = &colour,
        .pDepthAttachment = pass->depth ? &depth : NULL,
    };
    vkCmdBeginRendering(cmd, &info);
}

void stage_draw(const struct app *app, VkCommandBuffer cmd, const struct stage_pass *pass)
{
    /* The picture tells which frame it is of, and which pass drew last. */
    const struct pipelines_paint paint = {
        .gain = pass->gain > 0 ? pass->gain : 8.0F / (float)(7 + pass->draws),
        .blue = (float)(app->frame % 256) / 255,
        .depth = pass->z,
        .vertex_rounds = pass->vertex_rounds,
        .fragment_rounds = pass->fragment_rounds,
    };
    VkPipeline common = pass->depth ? app->depth_pipeline : app->plain_pipeline;
    kit_bind(cmd, &app->graphics_layout, pass->pipeline ? pass->pipeline : common, pass->set,
             &paint);
    kit_set_viewport(cmd, area_of(pass));
    for (uint32_t i = 0; i < pass->draws; i++)
        vkCmdDraw(cmd, 3, 1, 0, 0);
}

void stage_pass(const struct app *app, VkCommandBuffer cmd, const char *label,
                const struct stage_pass *pass)
{
    stage_begin(app, cmd, label);
    stage_begin_rendering(app, cmd, pass);
    if (pass->draws > 0)
        stage_draw(app, cmd, pass);
    vkCmdEndRendering(cmd);
    if (label)
        stage_end(app, cmd);
}

void stage_prepare_dispatch(const struct app *app, VkCommandBuffer cmd,
                            const struct stage_dispatch *dispatch)
{
    if (!dispatch->unguarded)
        stage_barrier(cmd);
    kit_bind(cmd, &app->compute_layout, app->words_pipeline, app->storage[dispatch->storage].set,
             &dispatch->rounds);
}

void stage_dispatch(const struct app *app, VkCommandBuffer cmd, const char *label,
                    const struct stage_dispatch *dispatch)
{
    stage_begin(app, cmd, label);
    stage_prepare_dispatch(app, cmd, dispatch);
    vkCmdDispatch(cmd, dispatch->groups, 1, 1);
    if (label)
        stage_end(app, cmd);
}

struct stage_classic stage_classic_create(struct app *app, const struct kit_image *target,
                                          const struct pipelines_pass_config *config)
{
    VkRenderPass pass = pipelines_create_pass(app, config);
    struct stage_classic classic = {.pass = pass};
    classic.framebuffer = kit_framebuffer_create(&app->gpu, pass, target->size, &target->view, 1);
    classic.pipeline = pipelines_create_graphics(app, &(struct pipelines_config){.pass = pass});
    return classic;
}

VkRenderPassBeginInfo stage_classic_begin_info(const struct stage_classic *classic)
{
    return (VkRenderPassBeginInfo){
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = classic->pass,
        .framebuffer = classic->framebuffer,
        .renderArea.extent = {APP_SIDE, APP_SIDE},
        .clearValueCount = 1,
        .pClearValues = &background,
    };
}

void stage_classic_pass(const struct app *app, VkCommandBuffer cmd, const char *label,
                        const struct stage_classic *classic, uint32_t draws)
{
    const VkRenderPassBeginInfo begin = stage_classic_begin_info(classic);
    stage_begin(app, cmd, label);
    vkCmdBeginRenderPass(cmd, &begin, VK_SUBPASS_CONTENTS_INLINE);
    stage_draw(app, cmd, &(struct stage_pass){.draws = draws, .pipeline = classic->pipeline});
    vkCmdEndRenderPass(cmd);
    if (label)
        stage_end(app, cmd);
}
