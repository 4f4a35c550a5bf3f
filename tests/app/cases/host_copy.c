/* An image that the host fills and reads, with no command buffer. */
#include "tests/app/cases/cases.h"

#include <string.h>

#ifdef VK_EXT_host_image_copy
enum {
    TEXEL_BYTES = 4,
    GREY = 64,
    GREEN = 1, /* in RGBA and in BGRA */
};

static const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
static struct kit_image sheet;
static VkPipeline additive_pipeline;

static void require(struct app *app)
{
    static VkPhysicalDeviceHostImageCopyFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_IMAGE_COPY_FEATURES_EXT};
    extension_require(app, VK_EXT_HOST_IMAGE_COPY_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, hostImageCopy);
}

static void setup(struct app *app)
{
    const struct kit_image_config config = {.format = app->canvas.format,
                                            .size = app->canvas.size,
                                            .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                                     VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                                     VK_IMAGE_USAGE_HOST_TRANSFER_BIT_EXT};
    VkImageFormatProperties unused;
    if (vkGetPhysicalDeviceImageFormatProperties(app->gpu.physical, config.format, VK_IMAGE_TYPE_2D,
                                                 VK_IMAGE_TILING_OPTIMAL, config.usage, 0,
                                                 &unused) != VK_SUCCESS)
        kit_exit(KIT_SKIPPED,
                 "this case needs host copies of an attachment, which the driver lacks");
    sheet = kit_image_create(&app->gpu, &config);
    additive_pipeline =
        pipelines_create_graphics(app, &(struct pipelines_config){.blend = KIT_BLEND_ADD});
}

/* The pass adds a quarter to the last texel, so it must have run exactly once since the upload. */
static void check_last_texel(const struct app *app)
{
    uint8_t texel[TEXEL_BYTES];
    const VkImageToMemoryCopyEXT region = {.sType = VK_STRUCTURE_TYPE_IMAGE_TO_MEMORY_COPY_EXT,
                                           .pHostPointer = texel,
                                           .imageSubresource = layer,
                                           .imageOffset = {APP_SIDE - 1, APP_SIDE - 1, 0},
                                           .imageExtent = {1, 1, 1}};
    const VkCopyImageToMemoryInfoEXT copy = {.sType =
                                                 VK_STRUCTURE_TYPE_COPY_IMAGE_TO_MEMORY_INFO_EXT,
                                             .srcImage = sheet.handle,
                                             .srcImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .regionCount = 1,
                                             .pRegions = &region};
    KIT_CHECK(EXTENSION_CALL(app, CopyImageToMemoryEXT, app->gpu.device, &copy));
    if (texel[GREEN] < 120 || texel[GREEN] > 160) /* linear or sRGB */
        kit_exit(KIT_FAILED, "the last texel is %u, as if the pass had not run once", texel[GREEN]);
}

static void upload(const struct app *app)
{
    static uint8_t texels[APP_SIDE * APP_SIDE * TEXEL_BYTES];
    const VkHostImageLayoutTransitionInfoEXT transition = {
        .sType = VK_STRUCTURE_TYPE_HOST_IMAGE_LAYOUT_TRANSITION_INFO_EXT,
        .image = sheet.handle,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .subresourceRange = sheet.range};
    const VkMemoryToImageCopyEXT region = {.sType = VK_STRUCTURE_TYPE_MEMORY_TO_IMAGE_COPY_EXT,
                                           .pHostPointer = texels,
                                           .imageSubresource = layer,
                                           .imageExtent = {APP_SIDE, APP_SIDE, 1}};
    const VkCopyMemoryToImageInfoEXT copy = {.sType =
                                                 VK_STRUCTURE_TYPE_COPY_MEMORY_TO_IMAGE_INFO_EXT,
                                             .dstImage = sheet.handle,
                                             .dstImageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .regionCount = 1,
                                             .pRegions = &region};
    memset(texels, GREY, sizeof texels);
    KIT_CHECK(EXTENSION_CALL(app, TransitionImageLayoutEXT, app->gpu.device, 1, &transition));
    KIT_CHECK(EXTENSION_CALL(app, CopyMemoryToImageEXT, app->gpu.device, &copy));
}

/* Two copies by the host. Then pass "Brighten" 3 adds to the upload, more with each repeat, and
 * the transfer "Copy" takes that to the canvas. */
static void host_copy(struct app *app)
{
    const VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
    const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkImageCopy all = {
        .srcSubresource = layer, .dstSubresource = layer, .extent = {APP_SIDE, APP_SIDE, 1}};
    if (app->frame > 1)
        check_last_texel(app);
    upload(app);
    VkCommandBuffer cmd = queues_begin(app);
    struct app aside = *app;
    aside.canvas = sheet;
    stage_transition(cmd, &sheet, general, drawn);
    stage_pass(&aside, cmd, "Brighten",
               &(struct stage_pass){
                   .draws = 1, .load = true, .pipeline = additive_pipeline, .gain = 0.25F});
    stage_transition(cmd, &sheet, drawn, general);
    stage_transition(cmd, &app->canvas, VK_IMAGE_LAYOUT_UNDEFINED, general);
    stage_begin(app, cmd, "Copy");
    vkCmdCopyImage(cmd, sheet.handle, general, app->canvas.handle, general, 1, &all);
    stage_end(app, cmd);
    stage_transition(cmd, &app->canvas, general, drawn);
    stage_barrier_to_host(cmd);
    submit_last(app, cmd);
}
#endif

const struct app_case host_copy_cases[] = {
#ifdef VK_EXT_host_image_copy
    {.name = "host-copy", .require = require, .setup = setup, .frame = host_copy},
#else
    {.name = "host-copy", .headers_lack = "VK_EXT_host_image_copy"},
#endif
    {0},
};
