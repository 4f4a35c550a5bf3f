#include "agent/layer/abilities.h"

#include "agent/layer/extensions.h"
#include "agent/layer/hardware.h"
#include "agent/layer/identity.h"

/* A create info in the making. The replayer's own chain is changed in place, where it already
 * has a struct that we need: it decodes each call into writable memory that it then discards,
 * and a copy would have to know the size of every struct. */
struct request {
    struct pt_device *device;
    VkDeviceCreateInfo info;
    PT_VEC(VkExtensionProperties) offered;
    pt_extensions extensions;
    VkPhysicalDeviceFeatures features;
    VkPhysicalDeviceHostQueryResetFeatures host_reset;
    VkPhysicalDevicePerformanceQueryFeaturesKHR counters;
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
    return is_offered(request, name) && PT_ALLOCATED(pt_extension_add(&request->extensions, name));
}

static void *in_chain(const struct request *request, VkStructureType type)
{
    return (void *)pt_chain_find(request->info.pNext, type);
}

static void prepend(void *head, void *link)
{
    VkBaseOutStructure *first = head, *added = link;
    added->pNext = first->pNext;
    first->pNext = added;
}

static void identify(const struct request *request)
{
    struct pt_device *device = request->device;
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
        prepend(&all, &pci);
    if (is_offered(request, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME))
        prepend(&all, &driver);
    if (is_offered(request, VK_EXT_PHYSICAL_DEVICE_DRM_EXTENSION_NAME))
        prepend(&all, &drm);
    device->instance->vk.GetPhysicalDeviceProperties2(device->physical, &all);

    device->properties = all.properties;
    device->identity = pt_identity_of(&all.properties, &id, has_pci ? &pci : NULL, &drm);
    device->is_lavapipe = device->identity.is_cpu && all.properties.vendorID == VK_VENDOR_ID_MESA;
    pt_name_driver(&all.properties, &driver, device->driver, sizeof device->driver);
}

static void enable_statistics(struct request *request)
{
    struct pt_device *device = request->device;
    VkPhysicalDeviceFeatures offered;
    device->instance->vk.GetPhysicalDeviceFeatures(device->physical, &offered);
    VkPhysicalDeviceFeatures2 *chained =
        in_chain(request, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
    VkPhysicalDeviceFeatures *features = chained ? &chained->features : &request->features;
    if (request->info.pEnabledFeatures)
        request->features = *request->info.pEnabledFeatures;
    request->info.pEnabledFeatures = chained ? NULL : features;
    features->pipelineStatisticsQuery |= offered.pipelineStatisticsQuery;
    features->occlusionQueryPrecise |= offered.occlusionQueryPrecise;
    device->statistics = offered.pipelineStatisticsQuery;
    device->precise_occlusion = offered.occlusionQueryPrecise;
}

static void enable_host_reset(struct request *request)
{
    bool needed = false;
    for (uint32_t i = 0; i < request->info.queueCreateInfoCount; i++)
        needed |= !pt_family_resets_queries(
            &request->device->families.items[request->info.pQueueCreateInfos[i].queueFamilyIndex]);
    if (!needed || !enable(request, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME))
        return;
    request->host_reset.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES;
    VkPhysicalDeviceVulkan12Features *core =
        in_chain(request, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
    if (!core && !in_chain(request, request->host_reset.sType))
        prepend(&request->info, &request->host_reset);
    VkPhysicalDeviceHostQueryResetFeatures *alone = in_chain(request, request->host_reset.sType);
    if (core)
        core->hostQueryReset = VK_TRUE;
    else if (alone)
        alone->hostQueryReset = VK_TRUE;
    request->device->host_reset = true;
}

static void enable_counters(struct request *request)
{
    struct pt_device *device = request->device;
    const char *name = VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME;
    if (!is_offered(request, name)) {
        if (device->properties.vendorID == 0x8086)
            device->no_counters_because =
                "Intel's driver offers them only with privilege, or with the sysctl "
                "dev.i915.perf_stream_paranoid or dev.xe.observation_paranoid at 0";
        return;
    }
    request->counters.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR;
    VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = &request->counters};
    device->instance->vk.GetPhysicalDeviceFeatures2(device->physical, &all);
    if (pt_extension_listed(request->extensions.items, request->extensions.count, name))
        device->no_counters_because = "the app uses VK_KHR_performance_query itself";
    else
        device->offers_counters = request->counters.performanceCounterQueryPools;
    if (device->offers_counters && pt_hardware_wanted() && enable(request, name) &&
        !in_chain(request, request->counters.sType))
        prepend(&request->info, &request->counters);
}

static bool list_extensions(struct request *request)
{
    static const char *const known[] = {
#include "agent/layer/known_extensions.inc"
    };
    struct pt_device *device = request->device;
    for (uint32_t i = 0; i < request->info.enabledExtensionCount; i++) {
        const char *name = request->info.ppEnabledExtensionNames[i];
        if (!PT_APPEND(&request->extensions, name) ||
            (!pt_extension_listed(known, PT_COUNT(known), name) &&
             !pt_strings_add(&device->unknown_extensions, "%s", name)))
            return false;
    }
    PFN_vkEnumerateDeviceExtensionProperties list =
        device->instance->vk.EnumerateDeviceExtensionProperties;
    uint32_t count = 0;
    if (list(device->physical, NULL, &count, NULL) < 0 || !PT_RESERVE(&request->offered, count) ||
        list(device->physical, NULL, &count, request->offered.items) < 0)
        return false;
    request->offered.count = count;
    return true;
}

VkResult pt_abilities_create_device(struct pt_device *device, PFN_vkCreateDevice next,
                                    const VkDeviceCreateInfo *info,
                                    const VkAllocationCallbacks *allocator, VkDevice *out)
{
    struct request request = {.device = device, .info = *info};
    enum pt_mode mode = pt_layer_job()->mode;
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (list_extensions(&request)) {
        identify(&request);
        /* These change the chain in place, which is the app's own while it is followed. */
        if (mode != PT_MODE_CAPTURE) {
            enable_counters(&request);
            if (mode == PT_MODE_STATISTICS)
                enable_statistics(&request);
            enable_host_reset(&request);
        }
        /* Either puts the stamps of all submits and queues on one clock. */
        if (mode == PT_MODE_TIMING || mode == PT_MODE_CAPTURE)
            device->calibrates = enable(&request, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME) ||
                                 enable(&request, "VK_KHR_calibrated_timestamps");
        request.info.enabledExtensionCount = (uint32_t)request.extensions.count;
        request.info.ppEnabledExtensionNames = request.extensions.items;
        result = next(device->physical, &request.info, allocator, out);
    }
    PT_VEC_FREE(&request.offered);
    PT_VEC_FREE(&request.extensions);
    return result;
}

void pt_abilities_report(const struct pt_device *device)
{
    struct pt_serial serial = pt_serial_of(device->identity.uuid);
    pt_layer_send(PT_RECORD(GPU, .gpu = {.model = (char *)device->properties.deviceName,
                                         .driver = (char *)device->driver,
                                         .serial = serial.text,
                                         .is_cpu = device->identity.is_cpu}));
    if (device->no_counters_because)
        pt_layer_notice(PT_NOTICE_INFO, "There are no hardware counters: %s.",
                        device->no_counters_because);
    struct pt_error names = {""};
    PT_EACH (name, &device->unknown_extensions)
        pt_error_append(&names, "%s%s", *names.message ? ", " : "", *name);
    if (*names.message)
        pt_layer_notice(PT_NOTICE_INFO,
                        "Work from extensions newer than this build counts in Total but in no "
                        "stage: %s.",
                        names.message);
}
