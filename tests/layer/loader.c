/* The layer's side of the loader interface, and the stacking of hooks. */
#include <pthread.h>
#include <string.h>
#include <vulkan/vk_layer.h>

#include "tests/layer/support.h"

/* From the driver upwards, so that those later see the queue families that "queues" adds. */
static const struct {
    const char *name;
    const struct hook *hooks;
} behaviours[] = {
    {"queues", queue_handle_hooks},
    {"queues", queue_family_hooks},
    {"counters", counter_offer_hooks},
    {"counters", counter_pool_hooks},
    {"counters", counter_command_hooks},
    {"wrap", wrap_hooks},
    {"no-timestamps", no_timestamps_hooks},
    {"no-statistics", no_statistics_hooks},
    {"other-gpu", other_gpu_hooks},
    {"discrete-gpu", discrete_gpu_hooks},
    {"slow-clock", slow_clock_hooks},
    {"busy-log", busy_log_hooks},
    {"hang", hang_hooks},
    {"crash", crash_hooks},
};

static bool enabled[PT_COUNT(behaviours)];
static pthread_once_t settings_once = PTHREAD_ONCE_INIT;
static PFN_vkGetInstanceProcAddr next_instance_proc;
static PFN_vkGetDeviceProcAddr next_device_proc;
NEXT(CreateDevice);

static bool equals(const char *name, const char *text, size_t length)
{
    return strlen(name) == length && strncmp(name, text, length) == 0;
}

static void enable(const char *name, size_t length)
{
    bool known = false;
    for (size_t i = 0; i < PT_COUNT(behaviours); i++)
        if (equals(behaviours[i].name, name, length))
            known = enabled[i] = true;
    if (!known)
        support_report("PASSTIME_TEST_LAYER names an unknown behaviour, '%.*s'", (int)length, name);
}

static void read_settings(void)
{
    for (const char *list = getenv("PASSTIME_TEST_LAYER"); list && *list;) {
        size_t length = strcspn(list, ",");
        if (length > 0)
            enable(list, length);
        list += length + strspn(list + length, ",");
    }
}

static size_t length_without_suffix(const char *command)
{
    size_t length = strlen(command);
    const char *suffix = length > 3 ? command + length - 3 : "";
    return strcmp(suffix, "KHR") == 0 || strcmp(suffix, "EXT") == 0 ? length - 3 : length;
}

/* Puts the enabled hooks of `command` on top of `function`, which is NULL if the driver lacks it.
 */
static PFN_vkVoidFunction stack_hooks(const char *command, PFN_vkVoidFunction function)
{
    size_t length = length_without_suffix(command);
    pthread_once(&settings_once, read_settings);
    for (size_t i = 0; i < PT_COUNT(behaviours); i++) {
        for (const struct hook *hook = behaviours[i].hooks; enabled[i] && hook->name; hook++) {
            if (!equals(hook->name, command, length) || (hook->next && !function))
                continue;
            if (hook->next)
                memcpy(hook->next, &function, sizeof function);
            function = hook->function;
        }
    }
    return function;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_instance(const VkInstanceCreateInfo *info,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkInstance *instance)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO;
    VkLayerInstanceCreateInfo *link = support_find(info->pNext, type);
    while (link && link->function != VK_LAYER_LINK_INFO)
        link = support_find(link->pNext, type);
    if (!link)
        return VK_ERROR_INITIALIZATION_FAILED;
    next_instance_proc = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;

    PFN_vkCreateInstance create =
        (PFN_vkCreateInstance)next_instance_proc(NULL, "vkCreateInstance");
    VkResult result = create(info, allocator, instance);
    if (result == VK_SUCCESS)
        next_CreateDevice = (PFN_vkCreateDevice)next_instance_proc(*instance, "vkCreateDevice");
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_device(VkPhysicalDevice physical,
                                                    const VkDeviceCreateInfo *info,
                                                    const VkAllocationCallbacks *allocator,
                                                    VkDevice *device)
{
    const VkStructureType type = VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO;
    VkLayerDeviceCreateInfo *link = support_find(info->pNext, type);
    while (link && link->function != VK_LAYER_LINK_INFO)
        link = support_find(link->pNext, type);
    if (!link)
        return VK_ERROR_INITIALIZATION_FAILED;
    next_device_proc = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    return next_CreateDevice(physical, info, allocator, device);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_device_proc(VkDevice device, const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_proc;
    return stack_hooks(name, next_device_proc(device, name));
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL get_instance_proc(VkInstance instance,
                                                                  const char *name)
{
    if (strcmp(name, "vkGetInstanceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_instance_proc;
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)get_device_proc;
    if (strcmp(name, "vkCreateInstance") == 0)
        return (PFN_vkVoidFunction)create_instance;
    if (strcmp(name, "vkCreateDevice") == 0)
        return stack_hooks(name, (PFN_vkVoidFunction)create_device);
    return next_instance_proc ? stack_hooks(name, next_instance_proc(instance, name)) : NULL;
}

__attribute__((visibility("default"))) VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    if (pVersionStruct->loaderLayerInterfaceVersion < 2)
        return VK_ERROR_INITIALIZATION_FAILED;
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = get_instance_proc;
    pVersionStruct->pfnGetDeviceProcAddr = get_device_proc;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = NULL;
    return VK_SUCCESS;
}
