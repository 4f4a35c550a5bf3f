/* Transfers, dispatches and draws that name memory by its device address. */
#include "tests/app/cases/cases.h"
#include "tests/app/tally.h"

#if defined(VK_KHR_device_address_commands) && defined(VK_KHR_copy_memory_indirect)
#define FLAGS                                                                                      \
    (VK_ADDRESS_COMMAND_FULLY_BOUND_BIT_KHR | VK_ADDRESS_COMMAND_STORAGE_BUFFER_USAGE_BIT_KHR)

enum {
    PATCH_SIDE = 16,
    PATCH_BYTES = PATCH_SIDE * PATCH_SIDE * 4
};

static const VkImageSubresourceLayers layer = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
static struct tally tally;
static struct block staged, groups, texels, upload;
static VkPipeline pipeline;

static void require(struct app *app)
{
    static VkPhysicalDeviceDeviceAddressCommandsFeaturesKHR commands = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DEVICE_ADDRESS_COMMANDS_FEATURES_KHR};
    static VkPhysicalDeviceCopyMemoryIndirectFeaturesKHR copies = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COPY_MEMORY_INDIRECT_FEATURES_KHR};
    extension_require(app, VK_KHR_DEVICE_ADDRESS_COMMANDS_EXTENSION_NAME);
    extension_require(app, VK_KHR_COPY_MEMORY_INDIRECT_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, commands, deviceAddressCommands);
    EXTENSION_REQUIRE_FEATURE(app, copies, indirectMemoryToImageCopy);
}

static void setup(struct app *app)
{
    const VkBufferUsageFlags usage =
        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
        VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    tally = tally_create(app);
    pipeline = kit_compute_create(&app->gpu, &app->compute_layout, tally_shader, 0);
    staged = block_create(app, usage, NULL, sizeof(VkDispatchIndirectCommand));
    groups = block_create(app, usage, NULL, staged.size);
    texels = block_create_on_device(app, usage, PATCH_BYTES);
    const VkCopyMemoryToImageIndirectCommandKHR region = {
        .srcAddress = texels.address,
        .imageSubresource = layer,
        .imageOffset.x = PATCH_SIDE,
        .imageExtent = {PATCH_SIDE, PATCH_SIDE, 1}};
    upload = block_create(app, usage, &region, sizeof region);
}

static VkDeviceAddressRangeKHR range_of(const struct block *block)
{
    return (VkDeviceAddressRangeKHR){block->address, block->size};
}

static void end_stage(const struct app *app, VkCommandBuffer cmd)
{
    stage_end(app, cmd);
    stage_barrier(cmd);
}

static void record_dispatch(const struct app *app, VkCommandBuffer cmd)
{
    const VkDispatchIndirectCommand two = {2, 1, 1};
    const VkDeviceMemoryCopyKHR region = {VK_STRUCTURE_TYPE_DEVICE_MEMORY_COPY_KHR,
                                          NULL,
                                          range_of(&staged),
                                          FLAGS,
                                          range_of(&groups),
                                          FLAGS};
    const VkCopyDeviceMemoryInfoKHR copy = {VK_STRUCTURE_TYPE_COPY_DEVICE_MEMORY_INFO_KHR, NULL, 1,
                                            &region};
    const VkDispatchIndirect2InfoKHR dispatch = {VK_STRUCTURE_TYPE_DISPATCH_INDIRECT_2_INFO_KHR,
                                                 NULL, region.dstRange, FLAGS};
    stage_begin(app, cmd, "Update");
    EXTENSION_CALL(app, CmdUpdateMemoryKHR, cmd, &region.srcRange, FLAGS, sizeof two, &two);
    end_stage(app, cmd);
    stage_begin(app, cmd, "Copy");
    EXTENSION_CALL(app, CmdCopyMemoryKHR, cmd, &copy);
    end_stage(app, cmd);
    stage_begin(app, cmd, "Add");
    kit_bind(cmd, &app->compute_layout, pipeline, tally.set, NULL);
    EXTENSION_CALL(app, CmdDispatchIndirect2KHR, cmd, &dispatch);
    end_stage(app, cmd);
}

static void record_uploads(const struct app *app, VkCommandBuffer cmd)
{
    const VkImageLayout drawn = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkDeviceMemoryImageCopyKHR region = {.sType =
                                                   VK_STRUCTURE_TYPE_DEVICE_MEMORY_IMAGE_COPY_KHR,
                                               .addressRange = range_of(&texels),
                                               .addressFlags = FLAGS,
                                               .imageSubresource = layer,
                                               .imageLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                               .imageExtent = {PATCH_SIDE, PATCH_SIDE, 1}};
    const VkCopyDeviceMemoryImageInfoKHR direct = {
        VK_STRUCTURE_TYPE_COPY_DEVICE_MEMORY_IMAGE_INFO_KHR, NULL, app->canvas.handle, 1, &region};
    const VkCopyMemoryToImageIndirectInfoKHR indirect = {
        .sType = VK_STRUCTURE_TYPE_COPY_MEMORY_TO_IMAGE_INDIRECT_INFO_KHR,
        .srcCopyFlags = VK_ADDRESS_COPY_DEVICE_LOCAL_BIT_KHR,
        .copyCount = 1,
        .copyAddressRange = {upload.address, upload.size, upload.size},
        .dstImage = app->canvas.handle,
        .dstImageLayout = region.imageLayout,
        .pImageSubresources = &layer};
    stage_transition(cmd, &app->canvas, drawn, region.imageLayout);
    stage_begin(app, cmd, "Fill");
    EXTENSION_CALL(app, CmdFillMemoryKHR, cmd, &region.addressRange, FLAGS, UINT32_MAX);
    end_stage(app, cmd);
    stage_begin(app, cmd, "Upload");
    EXTENSION_CALL(app, CmdCopyMemoryToImageKHR, cmd, &direct);
    end_stage(app, cmd);
    stage_begin(app, cmd, "Upload indirect");
    EXTENSION_CALL(app, CmdCopyMemoryToImageIndirectKHR, cmd, &indirect);
    stage_end(app, cmd);
    stage_transition(cmd, &app->canvas, region.imageLayout, drawn);
}

/* Transfers "Update" and "Copy" of 12 bytes; dispatch "Add" 2; pass "Draw" 6; transfers "Fill" of
 * 1024 bytes, and "Upload" and "Upload indirect" of 16×16 to the canvas. */
static void addresses(struct app *app)
{
    const struct stage_pass pass = {.gain = 1};
    const VkDrawIndirect2InfoKHR draw = {VK_STRUCTURE_TYPE_DRAW_INDIRECT_2_INFO_KHR,
                                         NULL,
                                         {tally.block.address, tally.block.size, tally.block.size},
                                         FLAGS,
                                         1};
    VkCommandBuffer cmd = tally_begin_frame(app, &tally, 6);
    stage_barrier(cmd);
    record_dispatch(app, cmd);
    stage_begin(app, cmd, "Draw");
    stage_begin_rendering(app, cmd, &pass);
    stage_draw(app, cmd, &pass);
    EXTENSION_CALL(app, CmdDrawIndirect2KHR, cmd, &draw);
    vkCmdEndRendering(cmd);
    stage_end(app, cmd);
    record_uploads(app, cmd);
    stage_barrier_to_host(cmd);
    submit_last(app, cmd);
}
#endif

const struct app_case address_cases[] = {
#if defined(VK_KHR_device_address_commands) && defined(VK_KHR_copy_memory_indirect)
    {.name = "addresses",
     .require = require,
     .setup = setup,
     .frame = addresses,
     .needs = APP_NEEDS_ADDRESSES},
#else
    {.name = "addresses", .headers_lack = "VK_KHR_device_address_commands"},
#endif
    {0},
};
