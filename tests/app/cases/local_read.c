/* A pass of dynamic rendering that reads its own attachment. */
#include "tests/app/cases/cases.h"

#ifdef VK_KHR_dynamic_rendering_local_read
#define LOCAL_READ VK_IMAGE_LAYOUT_RENDERING_LOCAL_READ_KHR

static const uint32_t local_read_frag[] = {
#include "tests/app/shaders/modern/local_read.frag.inc"
};

static struct kit_layout layout;
static VkDescriptorSet set;
static VkPipeline pipeline;

static void require(struct app *app)
{
    static VkPhysicalDeviceDynamicRenderingLocalReadFeaturesKHR features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_LOCAL_READ_FEATURES_KHR};
    extension_require(app, VK_KHR_DYNAMIC_RENDERING_LOCAL_READ_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, dynamicRenderingLocalRead);
}

static void setup(struct app *app)
{
    const struct kit_image_config canvas = {.format = app->canvas.format,
                                            .size = app->canvas.size,
                                            .usage = app->canvas.usage |
                                                     VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT};
    struct kit_layout_config config = app->graphics_layout.config;
    config.bindings[0] = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    app->canvas = kit_image_create(&app->gpu, &canvas);
    layout = kit_layout_create(&app->gpu, &config);
    set = kit_set_create(
        &app->gpu, &layout,
        &(union kit_descriptor){.image = {VK_NULL_HANDLE, app->canvas.view, LOCAL_READ}});
    pipeline = pipelines_create_graphics(
        app, &(struct pipelines_config){.fragment = KIT_SPIRV(local_read_frag), .layout = &layout});
}

static void make_readable(VkCommandBuffer cmd)
{
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_INPUT_ATTACHMENT_READ_BIT};
    vkCmdPipelineBarrier(cmd, VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                         VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_DEPENDENCY_BY_REGION_BIT, 1,
                         &barrier, 0, NULL, 0, NULL);
}

/* Pass "Local read" 6. Its first draw covers a quarter of the canvas, and the second discards
 * whatever the first did not cover. So 32768 samples pass. */
static void local_read(struct app *app)
{
    const VkRenderingAttachmentInfo colour = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                              .imageView = app->canvas.view,
                                              .imageLayout = LOCAL_READ,
                                              .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = app->canvas.size,
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &colour};
    const VkRenderingInputAttachmentIndexInfoKHR indices = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INPUT_ATTACHMENT_INDEX_INFO_KHR,
        .colorAttachmentCount = 1,
        .pColorAttachmentInputIndices = &(uint32_t){0}};
    VkCommandBuffer cmd = queues_begin(app);
    stage_transition(cmd, &app->canvas, VK_IMAGE_LAYOUT_UNDEFINED, LOCAL_READ);
    stage_begin(app, cmd, "Local read");
    vkCmdBeginRendering(cmd, &info);
    stage_draw(app, cmd, &(struct stage_pass){.draws = 1, .side = APP_SIDE / 2});
    make_readable(cmd);
    EXTENSION_CALL(app, CmdSetRenderingInputAttachmentIndicesKHR, cmd, &indices);
    kit_bind(cmd, &layout, pipeline, set, NULL);
    kit_set_viewport(cmd, app->canvas.size);
    vkCmdDraw(cmd, 3, 1, 0, 0);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    stage_transition(cmd, &app->canvas, LOCAL_READ, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    submit_last(app, cmd);
}
#endif

const struct app_case local_read_cases[] = {
#ifdef VK_KHR_dynamic_rendering_local_read
    {.name = "local-read", .require = require, .setup = setup, .frame = local_read},
#else
    {.name = "local-read", .headers_lack = "VK_KHR_dynamic_rendering_local_read"},
#endif
    {0},
};
