#include "agent/layer/core/instance.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/extensions.h"
#include "agent/layer/core/output.h"
#include "agent/layer/core/setup.h"

#include <unistd.h>

static struct pt_handle_table instances;

struct pt_instance *pt_instance_of(const void *handle)
{
    return pt_table_get(&instances, pt_dispatch_key(handle));
}

static PFN_vkVoidFunction look_up(const void *context, const char *name)
{
    const struct pt_instance *instance = context;
    return instance->next(instance->handle, name);
}

static bool choose_extensions(const VkInstanceCreateInfo *info, pt_extensions *list)
{
    for (uint32_t i = 0; i < info->enabledExtensionCount; i++) {
        const char *name = info->ppEnabledExtensionNames[i];
        if (strcmp(name, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME) != 0 && !PT_APPEND(list, name))
            return false;
    }
    /* These give the driver's name and the device's UUID, also under Vulkan 1.0. */
    return (!pt_setup_measures() && !pt_setup_is_replay() && !*pt_setup()->gpu_model) ||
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
    instance->handle = *out;
    instance->driver = instance->below;
    pt_dispatch_load(instance->below, false, look_up, instance);
    pt_dispatch_stack(instance->below);
    if (pt_table_put(&instances, pt_dispatch_key(*out), instance))
        return VK_SUCCESS;
    instance->driver->DestroyInstance(*out, allocator);
    return VK_ERROR_OUT_OF_HOST_MEMORY;
}

VKAPI_ATTR VkResult VKAPI_CALL pt_instance_create(const VkInstanceCreateInfo *info,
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
    pt_output_send(PT_RECORD(HEARTBEAT, .heartbeat = {.pid = (uint32_t)getpid()}));
    return result;
}

static VKAPI_ATTR void VKAPI_CALL DestroyInstance(VkInstance handle,
                                                  const VkAllocationCallbacks *allocator)
{
    struct pt_instance *instance = pt_table_take(&instances, pt_dispatch_key(handle));
    instance->driver->DestroyInstance(handle, allocator);
    free(instance);
    pt_output_send(PT_RECORD(HEARTBEAT, .heartbeat = {.instance_ended = true}));
}

const struct pt_hook pt_instance_hooks[] = {PT_HOOK(DestroyInstance), {0}};
