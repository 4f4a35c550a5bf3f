/* What the layer asks of a driver that has extensions which lavapipe lacks. */
#include "agent/layer/core/chain.h"
#include "agent/layer/core/device_create.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/objects/headless.h"
#include "agent/layer/objects/images.h"
#include "tests/support/unit.h"

#define INTERNALLY_SYNCHRONIZED ((VkDeviceQueueCreateFlags)4)

/* Dispatchable objects: those with one parent start with the same pointer. */
static void *instance_object = &instance_object, *device_object = &device_object;
static void *plain_queue = &device_object, *flagged_queue = &device_object;

static struct {
    bool mesh_queries, statistics;
    uint64_t buffer_usage, view_usage, signalled;
    unsigned other_calls;
} driver;

static VkResult CreateInstance(const VkInstanceCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkInstance *out)
{
    (void)info, (void)allocator;
    *out = (VkInstance)&instance_object;
    return VK_SUCCESS;
}

static void GetPhysicalDeviceQueueFamilyProperties(VkPhysicalDevice physical, uint32_t *count,
                                                   VkQueueFamilyProperties *out)
{
    (void)physical;
    *count = 1;
    *out = (VkQueueFamilyProperties){VK_QUEUE_GRAPHICS_BIT, 2, .timestampValidBits = 64};
}

static VkResult EnumerateDeviceExtensionProperties(VkPhysicalDevice physical, const char *layer,
                                                   uint32_t *count, VkExtensionProperties *out)
{
    static const VkExtensionProperties offered[] = {{"VK_KHR_calibrated_timestamps", 1},
                                                    {VK_EXT_MESH_SHADER_EXTENSION_NAME, 1}};
    (void)physical, (void)layer;
    return pt_enumerate(offered, PT_COUNT(offered), sizeof *offered, count, out);
}

static void GetPhysicalDeviceFeatures(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *out)
{
    (void)physical;
    *out = (VkPhysicalDeviceFeatures){.pipelineStatisticsQuery = VK_TRUE};
}

static VkPhysicalDeviceMeshShaderFeaturesEXT *mesh_features(const void *chain)
{
    return (VkPhysicalDeviceMeshShaderFeaturesEXT *)pt_chain_find(
        chain, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT);
}

static void GetPhysicalDeviceFeatures2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *out)
{
    (void)physical;
    if (mesh_features(out->pNext))
        mesh_features(out->pNext)->meshShaderQueries = VK_TRUE;
}

static VkResult CreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkDevice *out)
{
    const VkPhysicalDeviceFeatures2 *all =
        pt_chain_find(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    (void)physical, (void)allocator;
    driver.statistics = all->features.pipelineStatisticsQuery;
    driver.mesh_queries = mesh_features(info->pNext)->meshShaderQueries;
    *out = (VkDevice)&device_object;
    return VK_SUCCESS;
}

static void GetDeviceQueue(VkDevice device, uint32_t family, uint32_t index, VkQueue *out)
{
    (void)device, (void)family, (void)index;
    *out = (VkQueue)&plain_queue;
}

static void GetDeviceQueue2(VkDevice device, const VkDeviceQueueInfo2 *info, VkQueue *out)
{
    (void)device;
    *out = info->flags == INTERNALLY_SYNCHRONIZED ? (VkQueue)&flagged_queue : NULL;
}

static VkResult CreateBuffer(VkDevice device, const VkBufferCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkBuffer *out)
{
    (void)device, (void)allocator;
    driver.buffer_usage = pt_chain_flags(info->pNext, PT_BUFFER_USAGE_2, info->usage);
    *out = (VkBuffer)&driver;
    return VK_SUCCESS;
}

static VkResult CreateImageView(VkDevice device, const VkImageViewCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkImageView *out)
{
    (void)device, (void)allocator;
    driver.view_usage = pt_chain_flags(info->pNext, PT_VIEW_USAGE_2, 0);
    *out = (VkImageView)&driver;
    return VK_SUCCESS;
}

static void GetImageMemoryRequirements(VkDevice device, VkImage image, VkMemoryRequirements *out)
{
    (void)device, (void)image;
    *out = (VkMemoryRequirements){1, 1, 1};
}

static void GetPhysicalDeviceMemoryProperties(VkPhysicalDevice physical,
                                              VkPhysicalDeviceMemoryProperties *out)
{
    (void)physical;
    *out = (VkPhysicalDeviceMemoryProperties){.memoryTypeCount = 1, .memoryHeapCount = 1};
}

static void GetPhysicalDeviceFormatProperties(VkPhysicalDevice physical, VkFormat format,
                                              VkFormatProperties *out)
{
    (void)physical, (void)format;
    *out = (VkFormatProperties){.optimalTilingFeatures = VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT};
}

static VkResult SignalSemaphore(VkDevice device, const VkSemaphoreSignalInfo *info)
{
    (void)device;
    driver.signalled = info->value;
    return VK_SUCCESS;
}

/* For any other command: in each ABI the caller clears the arguments away. */
static VkResult count_call(void)
{
    driver.other_calls++;
    return VK_SUCCESS;
}

static PFN_vkVoidFunction look_up(const char *name)
{
    static const struct pt_hook own[] = {PT_HOOK(GetPhysicalDeviceQueueFamilyProperties),
                                         PT_HOOK(EnumerateDeviceExtensionProperties),
                                         PT_HOOK(GetPhysicalDeviceFeatures),
                                         PT_HOOK(GetPhysicalDeviceFeatures2),
                                         PT_HOOK(GetPhysicalDeviceMemoryProperties),
                                         PT_HOOK(GetPhysicalDeviceFormatProperties),
                                         PT_HOOK(CreateDevice),
                                         PT_HOOK(GetDeviceQueue),
                                         PT_HOOK(GetDeviceQueue2),
                                         PT_HOOK(CreateBuffer),
                                         PT_HOOK(CreateImageView),
                                         PT_HOOK(GetImageMemoryRequirements),
                                         PT_HOOK(SignalSemaphore)};
    const struct pt_spelling *spelling = pt_spelling_of(name);
    for (size_t i = 0; spelling && i < PT_COUNT(own); i++)
        if (own[i].command == spelling->command)
            return own[i].function;
    return strcmp(name, "vkGetCalibratedTimestampsEXT") == 0 ? NULL
                                                             : (PFN_vkVoidFunction)count_call;
}

static PFN_vkVoidFunction of_instance(VkInstance instance, const char *name)
{
    (void)instance;
    return strcmp(name, "vkCreateInstance") == 0 ? (PFN_vkVoidFunction)CreateInstance
                                                 : look_up(name);
}

static PFN_vkVoidFunction of_device(VkDevice device, const char *name)
{
    (void)device;
    return look_up(name);
}

static VkResult set_loader_data(VkDevice device, void *object)
{
    (void)device, (void)object;
    return VK_SUCCESS;
}

static VkPhysicalDeviceMeshShaderFeaturesEXT asked_meshes = {
    .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT, .meshShader = VK_TRUE};
static VkPhysicalDeviceFeatures2 asked = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                          .pNext = &asked_meshes};
static VkInstance instance;
static VkDevice handle;
static struct pt_vk_device *device;
static const union pt_commands *app;

static VkResult create_device(void)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceLink below = {NULL, of_instance, of_device};
    VkLayerDeviceCreateInfo link = {type, &asked, VK_LAYER_LINK_INFO, .u.pLayerInfo = &below};
    VkLayerDeviceCreateInfo data = {type, &link, VK_LOADER_DATA_CALLBACK,
                                    .u.pfnSetDeviceLoaderData = set_loader_data};
    const VkDeviceQueueCreateInfo queues[] = {{.queueCount = 1},
                                              {.flags = INTERNALLY_SYNCHRONIZED, .queueCount = 1}};
    const VkDeviceCreateInfo info = {.pNext = &data,
                                     .queueCreateInfoCount = PT_COUNT(queues),
                                     .pQueueCreateInfos = queues,
                                     .enabledExtensionCount = 1,
                                     .ppEnabledExtensionNames =
                                         (const char *[]){VK_EXT_MESH_SHADER_EXTENSION_NAME}};
    return pt_device_create((VkPhysicalDevice)instance, &info, NULL, &handle);
}

static struct pt_path no_path(void)
{
    return (struct pt_path){""};
}

static int start(void **state)
{
    static const struct pt_platform platform = {.setup_path = no_path};
    static struct pt_objects objects;
    VkLayerInstanceLink below = {.pfnNextGetInstanceProcAddr = of_instance};
    VkLayerInstanceCreateInfo link = {VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, NULL,
                                      VK_LAYER_LINK_INFO, .u.pLayerInfo = &below};
    (void)state;
    pt_setup_read(&platform);
    ((struct pt_setup *)pt_setup())->holds = true;
    pt_dispatch_add(PT_TIER_HEADLESS, pt_headless_surface_hooks);
    pt_dispatch_add(PT_TIER_HEADLESS, pt_headless_swapchain_hooks);
    pt_dispatch_add(PT_TIER_FRAME, pt_memory_hooks);
    pt_dispatch_add(PT_TIER_FRAME, pt_image_hooks);
    if (pt_instance_create(&(VkInstanceCreateInfo){.pNext = &link}, NULL, &instance) !=
            VK_SUCCESS ||
        create_device() != VK_SUCCESS)
        return -1;
    device = pt_device_of(handle);
    device->objects = &objects;
    app = &device->below[PT_TIERS];
    return 0;
}

TEST(a_queue_with_flags_is_measured_like_any_other)
{
    REQUIRE(device->queues.count == 2);
    assert_ptr_equal(device->queues.items[0].handle, &plain_queue);
    assert_ptr_equal(device->queues.items[1].handle, &flagged_queue);
}

TEST(stamps_are_calibrated_by_the_extension_that_the_driver_has)
{
    assert_non_null(device->calibrate);
}

TEST(features_are_added_to_a_copy_of_what_the_app_asked_for)
{
    REQUIRE(driver.statistics && driver.mesh_queries && device->counts_meshes);
    REQUIRE(!asked.features.pipelineStatisticsQuery && !asked_meshes.meshShaderQueries);
    REQUIRE(asked.pNext == &asked_meshes && !asked_meshes.pNext);
}

TEST(wide_usage_counts_in_place_of_the_narrow)
{
    const uint64_t high = UINT64_C(1) << 40;
    const struct pt_flags2 of_buffer = {PT_BUFFER_USAGE_2, NULL,
                                        high | VK_BUFFER_USAGE_MICROMAP_STORAGE_BIT_EXT};
    const struct pt_flags2 of_image = {PT_IMAGE_USAGE_2, NULL, PT_IMAGE_DRAWN | PT_IMAGE_COPIES};
    const struct pt_flags2 of_view = {PT_VIEW_USAGE_2, NULL, PT_IMAGE_DRAWN};
    VkImage image = (VkImage)&driver;
    VkBuffer buffer;
    VkImageView view;
    app->CreateBuffer(handle, &(VkBufferCreateInfo){.pNext = &of_buffer, .size = 4}, NULL, &buffer);
    assert_int_equal(driver.buffer_usage, of_buffer.flags | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    pt_image_add(device, &(VkImageCreateInfo){.pNext = &of_image, .format = VK_FORMAT_R8_UNORM},
                 image, VK_NULL_HANDLE, 0);
    app->CreateImageView(handle, &(VkImageViewCreateInfo){.pNext = &of_view, .image = image}, NULL,
                         &view);
    assert_int_equal(driver.view_usage, of_image.flags);
    assert_int_equal(of_view.flags, PT_IMAGE_DRAWN);
}

#ifdef VK_KHR_map_memory2
TEST(memory_that_the_newer_command_maps_is_shared_with_the_host)
{
    VkDeviceMemory memory = (VkDeviceMemory)&driver;
    void *mapped;
    app->AllocateMemory(handle, &(VkMemoryAllocateInfo){0}, NULL, &memory);
    const struct pt_binding binding = pt_binding_to(device, memory, 0);
    const struct pt_memory *known = pt_binding_memory(device, &binding);
    REQUIRE(known && !known->is_shared);
    app->MapMemory2KHR(handle, &(VkMemoryMapInfoKHR){.memory = memory}, &mapped);
    assert_true(known->is_shared);
}
#endif

static VkSurfaceKHR headless_surface(void)
{
    VkSurfaceKHR surface;
    REQUIRE(pt_surface_create(instance, NULL, NULL, &surface) == VK_SUCCESS);
    return surface;
}

TEST(a_headless_surface_has_wide_and_narrow_formats_and_no_driver)
{
    static const VkFormat wanted[] = {VK_FORMAT_R16G16B16A16_SFLOAT,
                                      VK_FORMAT_A2R10G10B10_UNORM_PACK32,
                                      VK_FORMAT_R5G6B5_UNORM_PACK16};
    const union pt_commands *vk = &device->instance->below[PT_TIERS];
    const VkSurfacePresentModeEXT mode = {VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_EXT, NULL,
                                          VK_PRESENT_MODE_FIFO_KHR};
    const VkPhysicalDeviceSurfaceInfo2KHR info = {.pNext = &mode, .surface = headless_surface()};
    VkSurfaceFormatKHR formats[32];
    uint32_t count = PT_COUNT(formats), found = 0;
    vk->GetPhysicalDeviceSurfaceFormatsKHR(device->physical, info.surface, &count, formats);
    for (uint32_t i = 0; i < count; i++)
        for (size_t j = 0; j < PT_COUNT(wanted); j++)
            found += formats[i].format == wanted[j];
    assert_int_equal(found, PT_COUNT(wanted));

    VkPresentModeKHR modes[4] = {0};
    VkSurfacePresentModeCompatibilityEXT compatible = {
        VK_STRUCTURE_TYPE_SURFACE_PRESENT_MODE_COMPATIBILITY_EXT, NULL, PT_COUNT(modes), modes};
    VkSurfaceCapabilities2EXT counted = {0};
    vk->GetPhysicalDeviceSurfaceCapabilities2KHR(
        device->physical, &info, &(VkSurfaceCapabilities2KHR){.pNext = &compatible});
    vk->GetPhysicalDeviceSurfaceCapabilities2EXT(device->physical, info.surface, &counted);
    REQUIRE(compatible.presentModeCount == 1 && *modes == mode.presentMode);
    assert_int_equal(counted.maxImageCount, PT_MAX_SWAPCHAIN_IMAGES);
}

/* Gives the number of calls that it made. */
static unsigned use_swapchain(VkSwapchainKHR swapchain)
{
    unsigned calls = 5;
    app->WaitForPresentKHR(handle, swapchain, 1, 0);
    app->GetSwapchainStatusKHR(handle, swapchain);
    app->GetSwapchainCounterEXT(handle, swapchain, VK_SURFACE_COUNTER_VBLANK_BIT_EXT,
                                &(uint64_t){0});
    app->ReleaseSwapchainImagesEXT(handle,
                                   &(VkReleaseSwapchainImagesInfoEXT){.swapchain = swapchain});
    app->SetLocalDimmingAMD(handle, swapchain, VK_TRUE);
#ifdef VK_KHR_present_wait2
    app->WaitForPresent2KHR(handle, swapchain, &(VkPresentWait2InfoKHR){0});
    calls++;
#endif
#ifdef VK_EXT_present_timing
    app->SetSwapchainPresentTimingQueueSizeEXT(handle, swapchain, 1);
    app->GetSwapchainTimingPropertiesEXT(handle, swapchain, &(VkSwapchainTimingPropertiesEXT){0},
                                         NULL);
    app->GetSwapchainTimeDomainPropertiesEXT(handle, swapchain,
                                             &(VkSwapchainTimeDomainPropertiesEXT){0}, NULL);
    app->GetPastPresentationTimingEXT(handle,
                                      &(VkPastPresentationTimingInfoEXT){.swapchain = swapchain},
                                      &(VkPastPresentationTimingPropertiesEXT){0});
    calls += 4;
#endif
#ifdef VK_NV_low_latency2
    app->SetLatencySleepModeNV(handle, swapchain, &(VkLatencySleepModeInfoNV){0});
    app->SetLatencyMarkerNV(handle, swapchain, &(VkSetLatencyMarkerInfoNV){0});
    app->GetLatencyTimingsNV(handle, swapchain, &(VkGetLatencyMarkerInfoNV){0});
    app->LatencySleepNV(handle, swapchain, &(VkLatencySleepInfoNV){.value = 7});
    calls += 4;
#endif
    return calls;
}

TEST(only_its_own_swapchains_reach_the_driver)
{
    const VkSwapchainCreateInfoKHR info = {.surface = headless_surface(), .minImageCount = 2};
    VkSwapchainKHR swapchain;
    REQUIRE(app->CreateSwapchainKHR(handle, &info, NULL, &swapchain) == VK_SUCCESS);
    driver.other_calls = 0;
    use_swapchain(swapchain);
    assert_int_equal(driver.other_calls, 0);
#ifdef VK_NV_low_latency2
    assert_int_equal(driver.signalled, 7);
#endif
    const unsigned calls = use_swapchain((VkSwapchainKHR)&driver);
    assert_int_equal(driver.other_calls, calls);
    app->DestroySwapchainKHR(handle, swapchain, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_with_flags_is_measured_like_any_other),
        cmocka_unit_test(stamps_are_calibrated_by_the_extension_that_the_driver_has),
        cmocka_unit_test(features_are_added_to_a_copy_of_what_the_app_asked_for),
        cmocka_unit_test(wide_usage_counts_in_place_of_the_narrow),
#ifdef VK_KHR_map_memory2
        cmocka_unit_test(memory_that_the_newer_command_maps_is_shared_with_the_host),
#endif
        cmocka_unit_test(a_headless_surface_has_wide_and_narrow_formats_and_no_driver),
        cmocka_unit_test(only_its_own_swapchains_reach_the_driver),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
