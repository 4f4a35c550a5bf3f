#include "agent/layer/core/device_features.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/extensions.h"
#include "agent/layer/core/setup.h"

/* A create info in the making. */
struct request {
    struct pt_vk_device *device;
    VkDeviceCreateInfo info;
    struct pt_arena arena;
    PT_VEC(VkExtensionProperties) offered;
    pt_extensions extensions;
    VkPhysicalDeviceFeatures features;
    VkPhysicalDevicePerformanceQueryFeaturesKHR counters;
    VkPhysicalDeviceHostQueryResetFeatures host_reset;
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables;
};

static bool is_offered(const struct request *request, const char *name)
{
    PT_EACH (extension, &request->offered)
        if (strcmp(extension->extensionName, name) == 0)
            return true;
    return false;
}

static bool enable(struct request *request, const char *name)
{
    return is_offered(request, name) && pt_extension_add(&request->extensions, name);
}

static void identify(const struct request *request)
{
    struct pt_vk_device *device = request->device;
    VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = &id};
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDevicePCIBusInfoPropertiesEXT pci = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT};
    VkPhysicalDeviceDrmPropertiesEXT drm = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRM_PROPERTIES_EXT};
    bool has_pci = is_offered(request, VK_EXT_PCI_BUS_INFO_EXTENSION_NAME);
    if (has_pci)
        pt_chain_prepend(&all, &pci);
    if (is_offered(request, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME))
        pt_chain_prepend(&all, &driver);
    if (is_offered(request, VK_EXT_PHYSICAL_DEVICE_DRM_EXTENSION_NAME))
        pt_chain_prepend(&all, &drm);
    device->instance->driver->GetPhysicalDeviceProperties2(device->physical, &all);

    device->properties = all.properties;
    device->identity = pt_identity_of(&all.properties, &id, has_pci ? &pci : NULL, &drm);
    device->tells_memory_budget = is_offered(request, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME);
    device->is_lavapipe = device->identity.is_cpu && all.properties.vendorID == VK_VENDOR_ID_MESA;
    pt_name_driver(&all.properties, &driver, device->driver, sizeof device->driver);
}

/* The features to change; NULL if they lie behind a struct that cannot be copied. */
static VkPhysicalDeviceFeatures *own_features(struct request *request)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2;
    if (pt_chain_find(request->info.pNext, type)) {
        VkPhysicalDeviceFeatures2 *chained =
            pt_chain_edit(&request->arena, &request->info.pNext, type, sizeof *chained);
        return chained ? &chained->features : NULL;
    }
    if (request->info.pEnabledFeatures)
        request->features = *request->info.pEnabledFeatures;
    request->info.pEnabledFeatures = &request->features;
    return &request->features;
}

static void enable_statistics(struct request *request)
{
    struct pt_vk_device *device = request->device;
    VkPhysicalDeviceFeatures offered, *features = own_features(request);
    if (!features) {
        device->no_statistics_because = device->no_occlusion_because =
            "the app asks for features that are newer than this build";
        return;
    }
    device->instance->driver->GetPhysicalDeviceFeatures(device->physical, &offered);
    features->pipelineStatisticsQuery |= offered.pipelineStatisticsQuery;
    features->occlusionQueryPrecise |= offered.occlusionQueryPrecise;
    if (!offered.pipelineStatisticsQuery)
        device->no_statistics_because = "the driver has no pipeline statistics";
    if (!offered.occlusionQueryPrecise)
        device->no_occlusion_because = "the driver has no precise occlusion queries";
}

static bool is_enabled(const struct request *request, const char *name)
{
    return pt_extension_listed(request->extensions.items, request->extensions.count, name);
}

static bool enable_mesh_queries(struct request *request)
{
    VkPhysicalDeviceMeshShaderFeaturesEXT offered = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT};
    VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &offered};
    if (!is_enabled(request, VK_EXT_MESH_SHADER_EXTENSION_NAME))
        return false;
    request->device->instance->driver->GetPhysicalDeviceFeatures2(request->device->physical, &all);
    VkPhysicalDeviceMeshShaderFeaturesEXT *own =
        pt_chain_edit(&request->arena, &request->info.pNext, offered.sType, sizeof *own);
    if (own)
        own->meshShaderQueries = offered.meshShaderQueries;
    return own && own->meshShaderQueries;
}

static void note_kinds_of_work(struct request *request)
{
    struct pt_vk_device *device = request->device;
    device->has_meshes = is_enabled(request, VK_EXT_MESH_SHADER_EXTENSION_NAME) ||
                         is_enabled(request, VK_NV_MESH_SHADER_EXTENSION_NAME);
    device->has_rays = is_enabled(request, VK_KHR_ACCELERATION_STRUCTURE_EXTENSION_NAME) ||
                       is_enabled(request, VK_NV_RAY_TRACING_EXTENSION_NAME);
    device->counts_meshes = enable_mesh_queries(request);
}

static void enable_counters(struct request *request)
{
    struct pt_vk_device *device = request->device;
    const char *name = VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME;
    if (!is_offered(request, name)) {
        if (device->properties.vendorID == 0x8086)
            device->no_counters_because =
                "Intel's driver gives them only to root, or with the sysctl "
                "dev.i915.perf_stream_paranoid or dev.xe.observation_paranoid at 0";
        return;
    }
    request->counters.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR;
    if (is_enabled(request, name) || pt_chain_find(request->info.pNext, request->counters.sType)) {
        device->no_counters_because = "the app uses VK_KHR_performance_query itself";
        return;
    }
    VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &request->counters};
    device->instance->driver->GetPhysicalDeviceFeatures2(device->physical, &all);
    device->offers_counters =
        request->counters.performanceCounterQueryPools && enable(request, name);
    if (device->offers_counters)
        pt_chain_prepend(&request->info, &request->counters);
}

/* The extension implies the feature. Only a pipeline with the capture flags is changed by it. */
static void enable_executables(struct request *request)
{
    const VkStructureType type =
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR;
    const char **because = &request->device->no_executables_because;
    if (!enable(request, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME)) {
        *because = "the driver lacks VK_KHR_pipeline_executable_properties";
    } else if (pt_chain_find(request->info.pNext, type)) {
        VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR *own =
            pt_chain_edit(&request->arena, &request->info.pNext, type, sizeof *own);
        if (own)
            own->pipelineExecutableInfo = VK_TRUE;
        else
            *because = "the app asks for features that are newer than this build";
    } else {
        request->executables =
            (VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR){type, NULL, VK_TRUE};
        pt_chain_prepend(&request->info, &request->executables);
    }
}

/* The extension implies the feature, which at most one struct in the chain may name. */
static bool enable_host_reset(struct request *request)
{
    const VkStructureType of_version = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES;
    const VkStructureType alone = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES;
    const void **chain = &request->info.pNext;
    if (!enable(request, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME))
        return false;
    if (!pt_chain_find(*chain, of_version) && !pt_chain_find(*chain, alone)) {
        request->host_reset = (VkPhysicalDeviceHostQueryResetFeatures){alone, NULL, VK_TRUE};
        pt_chain_prepend(&request->info, &request->host_reset);
        return true;
    }
    VkPhysicalDeviceVulkan12Features *all =
        pt_chain_edit(&request->arena, chain, of_version, sizeof *all);
    VkPhysicalDeviceHostQueryResetFeatures *one =
        pt_chain_edit(&request->arena, chain, alone, sizeof *one);
    if (all)
        all->hostQueryReset = VK_TRUE;
    if (one)
        one->hostQueryReset = VK_TRUE;
    return all || one;
}

/* Either extension puts the stamps of all submits and queues on one clock. Gives its command. */
static const char *enable_calibration(struct request *request)
{
    if (enable(request, "VK_KHR_calibrated_timestamps"))
        return "vkGetCalibratedTimestampsKHR";
    return enable(request, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME)
               ? "vkGetCalibratedTimestampsEXT"
               : NULL;
}

static bool list_extensions(struct request *request)
{
    const struct pt_vk_device *device = request->device;
    for (uint32_t i = 0; i < request->info.enabledExtensionCount; i++)
        if (!PT_APPEND(&request->extensions, request->info.ppEnabledExtensionNames[i]))
            return false;
    PFN_vkEnumerateDeviceExtensionProperties list =
        device->instance->driver->EnumerateDeviceExtensionProperties;
    uint32_t count = 0;
    if (list(device->physical, NULL, &count, NULL) < 0 || !PT_RESERVE(&request->offered, count) ||
        list(device->physical, NULL, &count, request->offered.items) < 0)
        return false;
    request->offered.count = count;
    return true;
}

VkResult pt_device_create_with_features(struct pt_vk_device *device, PFN_vkCreateDevice next,
                                        const VkDeviceCreateInfo *info,
                                        const VkAllocationCallbacks *allocator, VkDevice *out)
{
    struct request request = {.device = device, .info = *info};
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (list_extensions(&request)) {
        identify(&request);
        if (pt_setup()->holds) {
            enable_statistics(&request);
            note_kinds_of_work(&request);
            enable_counters(&request);
            enable_executables(&request);
        }
        device->resets_queries_on_host = pt_setup()->live && enable_host_reset(&request);
        const char *calibrate = pt_setup_measures() ? enable_calibration(&request) : NULL;
        request.info.enabledExtensionCount = (uint32_t)request.extensions.count;
        request.info.ppEnabledExtensionNames = request.extensions.items;
        result = next(device->physical, &request.info, allocator, out);
        if (result == VK_SUCCESS && calibrate)
            device->calibrate = (PFN_vkGetCalibratedTimestampsEXT)device->next(*out, calibrate);
    }
    pt_arena_free(&request.arena);
    PT_VEC_FREE(&request.offered);
    PT_VEC_FREE(&request.extensions);
    return result;
}

struct pt_gpu pt_device_describe(const struct pt_vk_device *device, struct pt_serial *serial)
{
    *serial = pt_serial_of(device->identity.uuid);
    return (struct pt_gpu){.model = (char *)device->properties.deviceName,
                           .driver = (char *)device->driver,
                           .serial = serial->text,
                           .is_cpu = device->identity.is_cpu};
}
