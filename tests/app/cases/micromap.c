/* An opacity micromap of one triangle. */
#include "tests/app/cases/cases.h"
#include "tests/app/scene.h"

static const VkMicromapUsageEXT usage = {1, 1, VK_OPACITY_MICROMAP_FORMAT_2_STATE_EXT};
static VkMicromapBuildInfoEXT build = {.sType = VK_STRUCTURE_TYPE_MICROMAP_BUILD_INFO_EXT,
                                       .type = VK_MICROMAP_TYPE_OPACITY_MICROMAP_EXT,
                                       .usageCountsCount = 1,
                                       .pUsageCounts = &usage,
                                       .triangleArrayStride = sizeof(VkMicromapTriangleEXT)};
static VkCopyMicromapInfoEXT copy = {.sType = VK_STRUCTURE_TYPE_COPY_MICROMAP_INFO_EXT,
                                     .mode = VK_COPY_MICROMAP_MODE_CLONE_EXT};

static void require(struct app *app)
{
    static VkPhysicalDeviceOpacityMicromapFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_OPACITY_MICROMAP_FEATURES_EXT};
    extension_require(app, VK_EXT_OPACITY_MICROMAP_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, micromap);
    scene_require(app, false);
}

static VkMicromapEXT create_micromap(struct app *app, VkDeviceSize size)
{
    const VkBufferCreateInfo room = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size,
                                     .usage = VK_BUFFER_USAGE_MICROMAP_STORAGE_BIT_EXT |
                                              VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    const VkMicromapCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_MICROMAP_CREATE_INFO_EXT,
        .buffer = kit_buffer_create(&app->gpu, &room, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).handle,
        .size = size,
        .type = build.type};
    VkMicromapEXT micromap;
    KIT_CHECK(EXTENSION_CALL(app, CreateMicromapEXT, app->gpu.device, &info, NULL, &micromap));
    return micromap;
}

static void setup(struct app *app)
{
    const VkBufferUsageFlags input = VK_BUFFER_USAGE_MICROMAP_BUILD_INPUT_READ_ONLY_BIT_EXT;
    const VkMicromapTriangleEXT triangle = {0, 1, VK_OPACITY_MICROMAP_FORMAT_2_STATE_EXT};
    const uint32_t half_opaque = 5;
    VkMicromapBuildSizesInfoEXT sizes = {.sType = VK_STRUCTURE_TYPE_MICROMAP_BUILD_SIZES_INFO_EXT};
    EXTENSION_CALL(app, GetMicromapBuildSizesEXT, app->gpu.device,
                   VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &sizes);
    copy.src = build.dstMicromap = create_micromap(app, sizes.micromapSize);
    copy.dst = create_micromap(app, sizes.micromapSize);
    build.data.deviceAddress = block_create(app, input, &half_opaque, sizeof half_opaque).address;
    build.triangleArray.deviceAddress =
        block_create(app, input, &triangle, sizeof triangle).address;
    build.scratchData.deviceAddress =
        block_create_on_device(app, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, sizes.buildScratchSize)
            .address;
}

/* "Build", "Copy", and pass "Draw" 3. */
static void micromap(struct app *app)
{
    VkCommandBuffer cmd = queues_begin(app);
    stage_barrier(cmd);
    stage_begin(app, cmd, "Build");
    EXTENSION_CALL(app, CmdBuildMicromapsEXT, cmd, 1, &build);
    stage_end(app, cmd);
    stage_barrier(cmd);
    stage_begin(app, cmd, "Copy");
    EXTENSION_CALL(app, CmdCopyMicromapEXT, cmd, &copy);
    stage_end(app, cmd);
    stage_pass(app, cmd, "Draw", &(struct stage_pass){.draws = 1});
    submit_last(app, cmd);
}

static void teardown(struct app *app)
{
    EXTENSION_CALL(app, DestroyMicromapEXT, app->gpu.device, copy.src, NULL);
    EXTENSION_CALL(app, DestroyMicromapEXT, app->gpu.device, copy.dst, NULL);
}

const struct app_case micromap_cases[] = {
    {.name = "micromap",
     .require = require,
     .setup = setup,
     .frame = micromap,
     .teardown = teardown,
     .needs = APP_NEEDS_ADDRESSES},
    {0},
};
