#include "tests/app/app.h"

#include "tests/app/extension.h"
#include "tests/app/pipelines.h"
#include "tests/app/queues.h"

static void require_queries(const struct kit_gpu *gpu)
{
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(gpu->physical, &offered);
    if (!offered.pipelineStatisticsQuery || gpu->families[gpu->family].timestampValidBits == 0)
        kit_exit(KIT_SKIPPED, "this case needs timestamps and pipeline statistics");
}

static void require_libraries(struct app *app)
{
    static VkPhysicalDeviceGraphicsPipelineLibraryFeaturesEXT features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_GRAPHICS_PIPELINE_LIBRARY_FEATURES_EXT};
    extension_require(app, VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME);
    extension_require(app, VK_KHR_PIPELINE_LIBRARY_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, graphicsPipelineLibrary);
}

static void start_device(struct app *app, unsigned needs)
{
    if (needs & APP_NEEDS_LIBRARIES)
        require_libraries(app);
    VkPhysicalDeviceVulkan13Features features13 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .pNext = app->features,
        .dynamicRendering = VK_TRUE,
        .synchronization2 = VK_TRUE,
    };
    /* Cases without queries leave their features off, for a layer to turn on. */
    bool queries = needs & APP_NEEDS_QUERIES;
    VkPhysicalDeviceVulkan12Features features12 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
        .pNext = &features13,
        .imagelessFramebuffer = VK_TRUE,
        .timelineSemaphore = VK_TRUE,
        .hostQueryReset = queries,
        .bufferDeviceAddress = (needs & APP_NEEDS_ADDRESSES) != 0,
    };
    VkPhysicalDeviceVulkan11Features features11 = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
        .pNext = &features12,
        .multiview = VK_TRUE,
    };
    const VkPhysicalDeviceFeatures2 features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
        .pNext = &features11,
        .features.pipelineStatisticsQuery = queries,
    };
    if (queries)
        require_queries(&app->gpu);
    queues_start_device(app, &features, needs & APP_NEEDS_QUEUES);
}

struct kit_image app_canvas_create(struct app *app, uint32_t layers)
{
    const struct kit_image_config config = {
        .format = app->screen.format,
        .size = {APP_SIDE, APP_SIDE},
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .layers = layers,
    };
    return kit_image_create(&app->gpu, &config);
}

static struct app_storage create_storage(struct app *app)
{
    uint32_t families[3] = {app->main.family};
    uint32_t family_count = 1;
    if (app->compute.handle && app->compute.family != app->main.family)
        families[family_count++] = app->compute.family;
    if (app->transfer.handle)
        families[family_count++] = app->transfer.family;
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = sizeof(uint32_t) * APP_GROUP_SIZE * APP_MAX_GROUPS,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        .sharingMode = family_count > 1 ? VK_SHARING_MODE_CONCURRENT : VK_SHARING_MODE_EXCLUSIVE,
        .queueFamilyIndexCount = family_count,
        .pQueueFamilyIndices = families,
    };
    VkBuffer buffer =
        kit_buffer_create(&app->gpu, &info, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT).handle;
    const union kit_descriptor whole = {.buffer = {buffer, 0, VK_WHOLE_SIZE}};
    return (struct app_storage){buffer, kit_set_create(&app->gpu, &app->compute_layout, &whole)};
}

static void create_objects(struct app *app)
{
    struct kit_gpu *gpu = &app->gpu;
    const struct kit_image_config depth = {
        .format = kit_depth_format(gpu),
        .size = {APP_SIDE, APP_SIDE},
        .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
    };
    app->canvas = app_canvas_create(app, 0);
    app->depth = kit_image_create(gpu, &depth);
    app->fence = kit_fence_create(gpu);
    app->frame_fence = kit_fence_create(gpu);
    app->binary = kit_semaphore_create(gpu, VK_SEMAPHORE_TYPE_BINARY);
    app->timeline = kit_semaphore_create(gpu, VK_SEMAPHORE_TYPE_TIMELINE);
    pipelines_create_common(app);
    for (uint32_t i = 0; i < APP_STORAGE_COUNT; i++)
        app->storage[i] = create_storage(app);
}

static bool run_frame(struct app *app, const struct app_case *test)
{
    if (!test->never_presents && !kit_screen_acquire(&app->screen))
        return false;
    queues_recycle(app);
    test->frame(app);
    if (!test->never_presents)
        kit_screen_present(&app->screen);
    kit_fence_finish(&app->gpu, app->frame_fence);
    return true;
}

void app_run(const struct app_options *options)
{
    const struct app_case *test = options->test;
    const struct kit_gpu_config config = {
        .name = "passtime-testapp",
        .api_version = VK_API_VERSION_1_3,
        .size = {APP_SIDE, APP_SIDE},
        .headless = options->headless,
    };
    struct app app = {.count = options->count, .unlabelled = test->unlabelled};
    if (test->headers_lack)
        kit_exit(KIT_SKIPPED, "this case needs %s, which the Vulkan headers of this build lack",
                 test->headers_lack);
    if (test->start)
        test->start();
    kit_gpu_open(&app.gpu, &config);
    if (test->require)
        test->require(&app);
    start_device(&app, test->needs);
    kit_screen_open(&app.screen, &app.gpu, config.size);
    create_objects(&app);
    if (test->setup)
        test->setup(&app);
    for (app.frame = 1; options->frames == 0 || app.frame <= options->frames; app.frame++)
        if (!run_frame(&app, test))
            break;
    if (test->teardown)
        test->teardown(&app);
    kit_screen_close(&app.screen);
    kit_gpu_close(&app.gpu);
}
