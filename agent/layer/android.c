/* Android's loader reads no manifest: it asks the library what it is. No environment reaches an
 * app, so a property names the setup. */
#include "agent/layer/core/chain.h"
#include "agent/layer/entry.h"
#include "wire/protocol.h"

#include <dlfcn.h>
#include <string.h>
#include <sys/system_properties.h>

static struct pt_path setup_path(void)
{
    char path[PROP_VALUE_MAX] = "";
    __system_property_get(PT_SETUP_PROPERTY, path);
    return pt_path_of("%s", path);
}

/* The settings choose the process there. */
static const char *program_name(void)
{
    return "";
}

static void *renderdoc(struct pt_error *err)
{
    pt_error_set(err, "RenderDoc's layer did not load in the replay app; install RenderDoc's APK "
                      "again, with --force-queryable");
    return dlopen("libVkLayer_GLES_RenderDoc.so", RTLD_NOW | RTLD_NOLOAD);
}

static struct pt_path renderdoc_folder(void)
{
    const char *records = pt_setup()->records;
    return pt_path_of("%.*s.", (int)(pt_path_base(records) - records), records);
}

static const struct pt_platform platform = {setup_path, program_name, renderdoc, renderdoc_folder};
static const VkLayerProperties ours = {PT_LAYER_NAME, VK_API_VERSION_1_3, 1, "passtime"};

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
vkEnumerateInstanceLayerProperties(uint32_t *pPropertyCount, VkLayerProperties *pProperties)
{
    return pt_enumerate(&ours, 1, sizeof ours, pPropertyCount, pProperties);
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL vkEnumerateDeviceLayerProperties(
    VkPhysicalDevice physicalDevice, uint32_t *pPropertyCount, VkLayerProperties *pProperties)
{
    (void)physicalDevice;
    return pt_enumerate(&ours, 1, sizeof ours, pPropertyCount, pProperties);
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL vkEnumerateInstanceExtensionProperties(
    const char *pLayerName, uint32_t *pPropertyCount, VkExtensionProperties *pProperties)
{
    static const VkExtensionProperties headless = {VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME, 1};
    if (!pLayerName || strcmp(pLayerName, PT_LAYER_NAME) != 0)
        return VK_ERROR_LAYER_NOT_PRESENT;
    return pt_enumerate(&headless, 1, sizeof headless, pPropertyCount, pProperties);
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physicalDevice, const char *pLayerName,
                                     uint32_t *pPropertyCount, VkExtensionProperties *pProperties)
{
    (void)physicalDevice;
    if (!pLayerName || strcmp(pLayerName, PT_LAYER_NAME) != 0)
        return VK_ERROR_LAYER_NOT_PRESENT;
    return pt_enumerate(&ours, 0, sizeof *pProperties, pPropertyCount, pProperties);
}

PT_EXPORT VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vkGetInstanceProcAddr(VkInstance instance,
                                                                         const char *pName)
{
    pt_layer_start(&platform);
    return pt_look_up_in_instance(instance, pName);
}

PT_EXPORT VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vkGetDeviceProcAddr(VkDevice device,
                                                                       const char *pName)
{
    return pt_look_up_in_device(device, pName);
}
