#include "agent/layer/device.h"
#include "agent/layer/extensions.h"
#include "agent/layer/headless.h"

#include <stdio.h>

static struct pt_map instances;

struct pt_instance *pt_instance_of(const void *handle)
{
    PT_LOCKED;
    return pt_map_get(&instances, pt_dispatch_key(handle));
}

void *pt_loader_link(const void *chain, VkStructureType type, VkLayerFunction function)
{
    /* The links of instances and of devices begin alike. */
    const VkLayerInstanceCreateInfo *link = pt_chain_find(chain, type);
    while (link && link->function != function)
        link = pt_chain_find(link->pNext, type);
    return (void *)link;
}

static PFN_vkVoidFunction load(const struct pt_instance *instance, const char *command)
{
    PFN_vkVoidFunction function = NULL;
    for (size_t i = 0; !function && i < PT_COUNT(pt_command_suffixes); i++) {
        char name[128];
        snprintf(name, sizeof name, "%s%s", command, pt_command_suffixes[i]);
        function = instance->next(instance->handle, name);
    }
    return function;
}

static bool choose_extensions(const VkInstanceCreateInfo *info, pt_extensions *list)
{
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        const char *name = info->ppEnabledExtensionNames[i];
        if (strcmp(name, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME) != 0 && !PT_APPEND(list, name))
            return false;
    }
    /* These give the driver's name and the device's UUID, also under Vulkan 1.0. */
    return (pt_layer_job()->mode == PT_MODE_CAPTURE && !pt_layer_job()->live &&
            !pt_layer_shows_one_gpu()) ||
           (pt_extension_add(list, VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME) &&
            pt_extension_add(list, VK_KHR_EXTERNAL_MEMORY_CAPABILITIES_EXTENSION_NAME));
}

static VkResult create(struct pt_instance *instance, const VkInstanceCreateInfo *info,
                       const VkAllocationCallbacks *allocator, VkInstance *out)
{
    pt_extensions extensions = {0};
    VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
    if (choose_extensions(info, &extensions)) {
        VkInstanceCreateInfo changed = *info;
        changed.enabledExtensionCount = (uint32_t)extensions.count;
        changed.ppEnabledExtensionNames = extensions.items;
        PFN_vkCreateInstance next = (PFN_vkCreateInstance)instance->next(NULL, "vkCreateInstance");
        result = next(&changed, allocator, out);
    }
    PT_VEC_FREE(&extensions);
    if (result != VK_SUCCESS)
        return result;
    const char *engine = info->pApplicationInfo ? info->pApplicationInfo->pEngineName : NULL;
    instance->handle = *out;
    instance->is_zink = engine && strstr(engine, "zink");
#define LOAD(name) instance->vk.name = (PFN_vk##name)load(instance, "vk" #name);
    PT_INSTANCE_COMMANDS(LOAD)
    instance->create_xcb_surface = (pt_create_surface *)load(instance, "vkCreateXcbSurface");
    instance->create_xlib_surface = (pt_create_surface *)load(instance, "vkCreateXlibSurface");
    PT_LOCKED;
    if (pt_map_put(&instances, pt_dispatch_key(*out), instance))
        return VK_SUCCESS;
    instance->vk.DestroyInstance(*out, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateInstance(const VkInstanceCreateInfo *info,
                                                     const VkAllocationCallbacks *allocator,
                                                     VkInstance *out)
{
    VkLayerInstanceCreateInfo *link = pt_loader_link(
        info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, VK_LAYER_LINK_INFO);
    struct pt_instance *instance = link ? calloc(1, sizeof *instance) : NULL;
    if (!instance)
        return VK_ERROR_INITIALIZATION_FAILED;
    instance->next = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = create(instance, info, allocator, out);
    if (result != VK_SUCCESS)
        free(instance);
    /* The agent learns from this that the program uses Vulkan, and that the layer loaded. */
    pt_layer_send(PT_RECORD(PULSE, .pulse = {0}));
    pt_layer_flush();
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyInstance(VkInstance handle,
                                                  const VkAllocationCallbacks *allocator)
{
    PT_LOCKED;
    struct pt_instance *instance = pt_map_take(&instances, pt_dispatch_key(handle));
    instance->vk.DestroyInstance(handle, allocator);
    free(instance);
    pt_layer_send(PT_RECORD(PULSE, .pulse = {.instance_ended = true}));
    pt_layer_flush();
}

static VKAPI_ATTR VkResult VKAPI_CALL
CreateHeadlessSurfaceEXT(VkInstance instance, const VkHeadlessSurfaceCreateInfoEXT *info,
                         const VkAllocationCallbacks *allocator, VkSurfaceKHR *out)
{
    (void)instance, (void)info, (void)allocator;
    return pt_surface_create(out);
}

const struct pt_hook pt_instance_hooks[] = {
    PT_HOOK(CreateInstance), PT_HOOK(DestroyInstance), PT_HOOK(CreateHeadlessSurfaceEXT), {0}};
