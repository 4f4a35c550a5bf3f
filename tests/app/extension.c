#include "tests/app/extension.h"

#include <stdlib.h>
#include <string.h>

void extension_require(struct app *app, const char *name)
{
    struct kit_gpu *gpu = &app->gpu;
    uint32_t count = 0;
    KIT_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, NULL));
    VkExtensionProperties *offered = kit_calloc(count + 1, sizeof *offered);
    KIT_CHECK(vkEnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, offered));
    bool is_offered = false;
    for (uint32_t i = 0; i < count; i++)
        is_offered |= strcmp(offered[i].extensionName, name) == 0;
    free(offered);
    if (!is_offered)
        kit_exit(KIT_SKIPPED, "this case needs %s, which the driver lacks", name);
    if (gpu->extension_count + 1 == KIT_COUNT(gpu->extensions))
        kit_exit(KIT_FAILED, "the case asks for too many extensions");
    gpu->extensions[gpu->extension_count++] = name;
}

void extension_require_feature(struct app *app, void *features, size_t size, VkBool32 *flag,
                               const char *name)
{
    VkBaseOutStructure *wanted = features, *offered = kit_calloc(1, size);
    offered->sType = wanted->sType;
    VkPhysicalDeviceFeatures2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                     .pNext = offered};
    vkGetPhysicalDeviceFeatures2(app->gpu.physical, &all);
    memcpy(flag, (char *)offered + ((char *)flag - (char *)features), sizeof *flag);
    free(offered);
    if (!*flag)
        kit_exit(KIT_SKIPPED, "this case needs the feature %s, which the driver lacks", name);
    for (const VkBaseOutStructure *link = app->features; link; link = link->pNext)
        if (link == wanted)
            return;
    wanted->pNext = app->features;
    app->features = wanted;
}

#ifdef VK_KHR_maintenance5
void extension_require_wide_flags(struct app *app)
{
    static VkPhysicalDeviceMaintenance5FeaturesKHR features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_5_FEATURES_KHR};
    extension_require(app, VK_KHR_MAINTENANCE_5_EXTENSION_NAME);
    EXTENSION_REQUIRE_FEATURE(app, features, maintenance5);
}
#endif

void extension_properties(const struct app *app, void *properties)
{
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                       .pNext = properties};
    vkGetPhysicalDeviceProperties2(app->gpu.physical, &all);
}

PFN_vkVoidFunction extension_command(const struct app *app, const char *name)
{
    PFN_vkVoidFunction command = vkGetDeviceProcAddr(app->gpu.device, name);
    if (!command)
        kit_exit(KIT_FAILED, "the driver has no %s", name);
    return command;
}
