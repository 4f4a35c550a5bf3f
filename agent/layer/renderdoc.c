#include "agent/layer/renderdoc.h"

#include "agent/layer/device.h"
#include "agent/layer/extensions.h"
#include "base/file.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

/* The start of the table of RenderDoc's in-application API, in which later versions move nothing.
 * It is declared here so that passtime builds without RenderDoc. */
enum {
    API_VERSION_1_1_2 = 10102,
};

static const struct api {
    void *unused_0_to_10[11];
    void (*SetCaptureFilePathTemplate)(const char *path);
    void *unused_12_to_18[7];
    void (*StartFrameCapture)(void *device, void *window);
    uint32_t (*IsFrameCapturing)(void);
    uint32_t (*EndFrameCapture)(void *device, void *window);
} * api;

/* RenderDoc knows an instance by its dispatch table. */
static void *device_of(const struct pt_instance *instance)
{
    return *(void **)instance->handle;
}

static void *library;
static struct pt_error not_loaded = {"the Vulkan loader passed it over"};
static PFN_vkGetInstanceProcAddr its_look_up;

static void *find_symbol(const char *name)
{
    return library ? dlsym(library, name) : NULL;
}

/* Stands in for a driver that has one extension, which it keeps in place of a next link. */
static VKAPI_ATTR VkResult VKAPI_CALL
offer_one(const VkEnumerateInstanceExtensionPropertiesChain *extension, const char *layer,
          uint32_t *count, VkExtensionProperties *out)
{
    (void)layer;
    return pt_enumerate(extension, 1, sizeof *out, count, out);
}

static bool is_refused(const char *instance_extension)
{
    VkResult (*filter)(const VkEnumerateInstanceExtensionPropertiesChain *, const char *,
                       uint32_t *, VkExtensionProperties *) =
        find_symbol("VK_LAYER_RENDERDOC_CaptureEnumerateInstanceExtensionProperties");
    VkExtensionProperties asked = {.specVersion = 1}, kept[16];
    uint32_t count = PT_COUNT(kept);
    snprintf(asked.extensionName, sizeof asked.extensionName, "%s", instance_extension);
    const VkEnumerateInstanceExtensionPropertiesChain chain = {
        {VK_CHAIN_TYPE_ENUMERATE_INSTANCE_EXTENSION_PROPERTIES, VK_CURRENT_CHAIN_VERSION,
         sizeof chain},
        offer_one,
        (const void *)&asked};
    if (!filter || filter(&chain, NULL, &count, kept) != VK_SUCCESS)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(kept[i].extensionName, instance_extension) == 0)
            return false;
    return true;
}

/* The replayer cannot tell which instance extensions would make RenderDoc fail. They are those for
 * window systems and for the loader, which a replay can do without. */
static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkInstance *out)
{
    pt_extensions kept = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < info->enabledExtensionCount; i++)
        ok = is_refused(info->ppEnabledExtensionNames[i]) ||
             PT_APPEND(&kept, info->ppEnabledExtensionNames[i]);
    VkInstanceCreateInfo changed = *info;
    changed.enabledExtensionCount = (uint32_t)kept.count;
    changed.ppEnabledExtensionNames = kept.items;
    PFN_vkCreateInstance create = (PFN_vkCreateInstance)its_look_up(NULL, "vkCreateInstance");
    VkResult result = ok ? create(&changed, allocator, out) : VK_ERROR_OUT_OF_HOST_MEMORY;
    PT_VEC_FREE(&kept);
    return result;
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetInstanceProcAddr(VkInstance instance,
                                                                    const char *name)
{
    return strcmp(name, "vkCreateInstance") == 0 ? (PFN_vkVoidFunction)CreateInstance
                                                 : its_look_up(instance, name);
}

/* Gives the loader RenderDoc's layer, with only its vkCreateInstance wrapped. */
__attribute__((visibility("default"))) VKAPI_ATTR VkResult VKAPI_CALL
pt_negotiate_for_renderdoc(VkNegotiateLayerInterface *interface)
{
    const char *folder = getenv(PT_RENDERDOC_VARIABLE);
    library = dlopen(pt_path_of("%s/" PT_RENDERDOC_LIBRARY, folder ? folder : "").text, RTLD_NOW);
    PFN_vkNegotiateLoaderLayerInterfaceVersion negotiate =
        find_symbol("VK_LAYER_RENDERDOC_CaptureNegotiateLoaderLayerInterfaceVersion");
    if (!negotiate) {
        pt_error_set(&not_loaded, "%s", dlerror());
        return VK_ERROR_INITIALIZATION_FAILED;
    }
    VkResult result = negotiate(interface);
    its_look_up = interface->pfnGetInstanceProcAddr;
    interface->pfnGetInstanceProcAddr = GetInstanceProcAddr;
    return result;
}

void pt_renderdoc_begin(const struct pt_instance *instance)
{
    if (pt_layer_job()->mode != PT_MODE_RENDERDOC)
        return;
    int (*get_api)(int version, const struct api **out) = find_symbol("RENDERDOC_GetAPI");
    if (!get_api || get_api(API_VERSION_1_1_2, &api) != 1) {
        struct pt_error err = not_loaded;
        pt_error_prefix(&err,
                        "RenderDoc's library did not load; check that it is " PT_RENDERDOC_LIBRARY
                        ", built for this machine");
        pt_layer_fail(err.message);
        return;
    }
    api->SetCaptureFilePathTemplate(pt_path_of("%s/frame", getenv(PT_RENDERDOC_VARIABLE)).text);
    api->StartFrameCapture(device_of(instance), NULL);
    if (!api->IsFrameCapturing())
        pt_layer_fail("RenderDoc did not start its capture");
}

void pt_renderdoc_end(const struct pt_instance *instance)
{
    if (api && !pt_layer_stopped() && api->EndFrameCapture(device_of(instance), NULL) != 1)
        pt_layer_fail(
            "RenderDoc could not write its capture; the device's cache folder may be full");
}
