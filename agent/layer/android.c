/* Android's loader reads no manifest: it asks the library what it is. No environment reaches an
 * app, so a property names the setup. */
#include "agent/layer/above_capture.h"
#include "agent/layer/core/chain.h"
#include "agent/layer/core/device.h"
#include "agent/layer/devices.h"
#include "agent/layer/entry.h"
#include "agent/layer/relay.h"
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

/* Each process of an app runs the same file, and is named by its command line. */
static const char *program_name(void)
{
    static char name[256];
    if (!*name)
        pt_file_first_line("/proc/self/cmdline", name, sizeof name);
    return pt_path_base(name);
}

static void *renderdoc(struct pt_error *err)
{
    pt_error_set(err, "RenderDoc's layer did not load in the replay app; install RenderDoc's APK "
                      "again, with --force-queryable");
    return dlopen("libVkLayer_GLES_RenderDoc.so", RTLD_NOW | RTLD_NOLOAD);
}

static struct pt_path renderdoc_folder(void)
{
    const struct pt_path setup = setup_path();
    return pt_path_of("%.*s.", (int)(pt_path_base(setup.text) - setup.text), setup.text);
}

static const struct pt_platform platform = {setup_path, program_name, renderdoc, renderdoc_folder};
static const VkLayerProperties ours[] = {{PT_LAYER_NAME, VK_API_VERSION_1_3, 1, "passtime"},
                                         {PT_TOP_LAYER_NAME, VK_API_VERSION_1_3, 1, "passtime"}};

static bool is_ours(const char *layer)
{
    return layer && (strcmp(layer, PT_LAYER_NAME) == 0 || strcmp(layer, PT_TOP_LAYER_NAME) == 0);
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
vkEnumerateInstanceLayerProperties(uint32_t *pPropertyCount, VkLayerProperties *pProperties)
{
    return pt_enumerate(ours, PT_COUNT(ours), sizeof *ours, pPropertyCount, pProperties);
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL vkEnumerateDeviceLayerProperties(
    VkPhysicalDevice physicalDevice, uint32_t *pPropertyCount, VkLayerProperties *pProperties)
{
    (void)physicalDevice;
    return pt_enumerate(ours, PT_COUNT(ours), sizeof *ours, pPropertyCount, pProperties);
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL vkEnumerateInstanceExtensionProperties(
    const char *pLayerName, uint32_t *pPropertyCount, VkExtensionProperties *pProperties)
{
    static const VkExtensionProperties headless = {VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME, 1};
    if (!is_ours(pLayerName))
        return VK_ERROR_LAYER_NOT_PRESENT;
    return pt_enumerate(&headless, strcmp(pLayerName, PT_LAYER_NAME) == 0, sizeof headless,
                        pPropertyCount, pProperties);
}

PT_EXPORT VKAPI_ATTR VkResult VKAPI_CALL
vkEnumerateDeviceExtensionProperties(VkPhysicalDevice physicalDevice, const char *pLayerName,
                                     uint32_t *pPropertyCount, VkExtensionProperties *pProperties)
{
    (void)physicalDevice;
    if (!is_ours(pLayerName))
        return VK_ERROR_LAYER_NOT_PRESENT;
    return pt_enumerate(ours, 0, sizeof *pProperties, pPropertyCount, pProperties);
}

/* Android draws an app's views with an instance of its own, in the app's process. */
static struct pt_relay framework;

/* The layer starts only here, so that a process with just that instance is not taken for the app.
 */
static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkInstance *out)
{
    const char *engine = info->pApplicationInfo ? info->pApplicationInfo->pEngineName : NULL;
    if (engine && strcmp(engine, "android framework") == 0)
        return pt_relay_create_instance(&framework, info, allocator, out);
    pt_layer_start(&platform);
    return pt_instance_create(info, allocator, out);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDevice(VkPhysicalDevice physical,
                                                   const VkDeviceCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkDevice *out)
{
    return pt_instance_of(physical)
               ? pt_layer_create_device(physical, info, allocator, out)
               : pt_relay_create_device(&framework, physical, info, allocator, out);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL look_up_in_device(VkDevice device, const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)look_up_in_device;
    return pt_device_of(device)
               ? pt_look_up_in_device(device, name)
               : pt_relayed_of(&framework.devices, device)->in_device(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL look_up_in_instance(VkInstance instance,
                                                                    const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0)
        return (PFN_vkVoidFunction)look_up_in_instance;
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)look_up_in_device;
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)CreateInstance;
    if (strcmp(name, "vkCreateDevice") == 0)
        return (PFN_vkVoidFunction)CreateDevice;
    const struct pt_relayed *relayed = instance && !pt_instance_of(instance)
                                           ? pt_relayed_of(&framework.instances, instance)
                                           : NULL;
    return relayed ? relayed->in_instance(instance, name) : pt_look_up_in_instance(instance, name);
}

/* In a library with several layers, the loader looks for each one's name in place of "vk". */
#define EXPORT_LOOK_UP(layer, kind, function)                                                      \
    PT_EXPORT VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL layer##Get##kind##ProcAddr(                 \
        Vk##kind handle, const char *name);                                                        \
    VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL layer##Get##kind##ProcAddr(Vk##kind handle,           \
                                                                        const char *name)          \
    {                                                                                              \
        return function(handle, name);                                                             \
    }

EXPORT_LOOK_UP(VK_LAYER_PASSTIME_profiler, Instance, look_up_in_instance)
EXPORT_LOOK_UP(VK_LAYER_PASSTIME_profiler, Device, look_up_in_device)
EXPORT_LOOK_UP(VK_LAYER_PASSTIME_above_capture, Instance, pt_above_capture_in_instance)
EXPORT_LOOK_UP(VK_LAYER_PASSTIME_above_capture, Device, pt_above_capture_in_device)
