#include "agent/sample/own_layer.h"

#include "agent/sample/kit/fail.h"
#include "wire/protocol.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

/* A command's name with no call after it is still the loader's. */

static PFN_vkGetInstanceProcAddr in_layer;
static VkInstance instance;

/* The loader has done that, since the layer is above it. */
static VKAPI_ATTR VkResult VKAPI_CALL set_loader_data(VkDevice device, void *object)
{
    (void)device, (void)object;
    return VK_SUCCESS;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkInstance *out)
{
    VkLayerInstanceLink loader = {.pfnNextGetInstanceProcAddr = vkGetInstanceProcAddr};
    VkLayerInstanceCreateInfo link = {VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO,
                                      info->pNext,
                                      VK_LAYER_LINK_INFO,
                                      {.pLayerInfo = &loader}};
    VkInstanceCreateInfo linked = *info;
    linked.pNext = &link;
    const VkResult result =
        ((PFN_vkCreateInstance)in_layer(NULL, "vkCreateInstance"))(&linked, allocator, out);
    instance = result == VK_SUCCESS ? *out : NULL;
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateDevice(VkPhysicalDevice physical,
                                                   const VkDeviceCreateInfo *info,
                                                   const VkAllocationCallbacks *allocator,
                                                   VkDevice *out)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceLink loader = {NULL, vkGetInstanceProcAddr, vkGetDeviceProcAddr};
    const VkLayerDeviceCreateInfo data = {
        type, info->pNext, VK_LOADER_DATA_CALLBACK, {.pfnSetDeviceLoaderData = set_loader_data}};
    VkLayerDeviceCreateInfo link = {type, &data, VK_LAYER_LINK_INFO, {.pLayerInfo = &loader}};
    VkDeviceCreateInfo linked = *info;
    linked.pNext = &link;
    return ((PFN_vkCreateDevice)in_layer(instance, "vkCreateDevice"))(physical, &linked, allocator,
                                                                      out);
}

static void load(void)
{
    const char *path = getenv(PT_OWN_LAYER_VARIABLE);
    void *library = path ? dlopen(path, RTLD_NOW) : NULL;
    if (!library)
        kit_exit(KIT_FAILED, "%s", path ? dlerror() : "this build is started by passtime");
    in_layer = (PFN_vkGetInstanceProcAddr)dlsym(library, PT_LAYER_NAME "GetInstanceProcAddr");
    if (!in_layer)
        kit_exit(KIT_FAILED, "%s is not passtime's layer for Android", path);
}

PFN_vkVoidFunction sample_look_up(const char *name)
{
    if (!in_layer)
        load();
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)CreateInstance;
    if (strcmp(name, "vkCreateDevice") == 0)
        return (PFN_vkVoidFunction)CreateDevice;
    return in_layer(instance, name);
}
