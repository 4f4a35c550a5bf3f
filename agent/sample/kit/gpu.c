#include "agent/sample/kit/gpu.h"

#include <stdlib.h>

enum {
    MAX_DEVICES = 16,
    MAX_QUEUES_PER_FAMILY = 4
};

struct kit_owned {
    VkObjectType type;
    uint64_t handle;
    struct kit_owned *older;
};

/* `surface_extension` is NULL for an instance that cannot present. */
static VkResult create_instance(const struct kit_gpu_config *config, const char *surface_extension,
                                VkInstance *instance)
{
    const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                      VK_KHR_SURFACE_EXTENSION_NAME, surface_extension};
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = config->name,
        .apiVersion = config->api_version,
    };
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .enabledExtensionCount = surface_extension ? KIT_COUNT(extensions) : 1,
        .ppEnabledExtensionNames = extensions,
    };
    return vkCreateInstance(&info, NULL, instance);
}

static void open_windowed(struct kit_gpu *gpu, const struct kit_gpu_config *config)
{
    gpu->window = kit_window_open(config->name, config->size);
    kit_check(create_instance(config, KIT_WINDOW_EXTENSION, &gpu->instance), "vkCreateInstance");
    gpu->surface = kit_window_create_surface(gpu->window, gpu->instance);
}

static void open_headless(struct kit_gpu *gpu, const struct kit_gpu_config *config)
{
    /* The loader does not list an extension that an explicit layer supplies, so just try it. */
    VkResult result =
        create_instance(config, VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME, &gpu->instance);
    if (result == VK_ERROR_EXTENSION_NOT_PRESENT) {
        kit_check(create_instance(config, NULL, &gpu->instance), "vkCreateInstance");
        return;
    }
    kit_check(result, "vkCreateInstance");

    PFN_vkCreateHeadlessSurfaceEXT create_surface =
        (PFN_vkCreateHeadlessSurfaceEXT)vkGetInstanceProcAddr(gpu->instance,
                                                              "vkCreateHeadlessSurfaceEXT");
    const VkHeadlessSurfaceCreateInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT,
    };
    kit_check(create_surface(gpu->instance, &info, NULL, &gpu->surface),
              "vkCreateHeadlessSurfaceEXT");
}

/* Fills in the families of gpu->physical. False when none will do for the main queue. */
static bool find_main_family(struct kit_gpu *gpu)
{
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &gpu->family_count, NULL);
    if (gpu->family_count > KIT_MAX_FAMILIES)
        gpu->family_count = KIT_MAX_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &gpu->family_count, gpu->families);
    for (gpu->family = 0; gpu->family < gpu->family_count; gpu->family++) {
        VkBool32 presents = VK_TRUE;
        if (gpu->surface)
            KIT_CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(gpu->physical, gpu->family, gpu->surface,
                                                           &presents));
        if (presents && (gpu->families[gpu->family].queueFlags & needed) == needed)
            return true;
    }
    return false;
}

static void pick_device(struct kit_gpu *gpu, uint32_t api_version)
{
    static const VkPhysicalDeviceType best_first[] = {
        VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
        VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU,  VK_PHYSICAL_DEVICE_TYPE_OTHER,
        VK_PHYSICAL_DEVICE_TYPE_CPU,
    };
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count;
    KIT_CHECK(vkEnumeratePhysicalDevices(gpu->instance, &count, NULL));
    if (count > MAX_DEVICES)
        count = MAX_DEVICES;
    KIT_CHECK(vkEnumeratePhysicalDevices(gpu->instance, &count, devices));
    for (uint32_t rank = 0; rank < KIT_COUNT(best_first); rank++) {
        for (uint32_t i = 0; i < count; i++) {
            VkPhysicalDeviceProperties properties;
            gpu->physical = devices[i];
            vkGetPhysicalDeviceProperties(gpu->physical, &properties);
            if (properties.deviceType == best_first[rank] && properties.apiVersion >= api_version &&
                find_main_family(gpu))
                return;
        }
    }
    kit_exit(KIT_FAILED, "found no Vulkan %u.%u device that can draw%s",
             VK_API_VERSION_MAJOR(api_version), VK_API_VERSION_MINOR(api_version),
             gpu->window ? " to this display; try --headless" : "");
}

void kit_gpu_open(struct kit_gpu *gpu, const struct kit_gpu_config *config)
{
    *gpu = (struct kit_gpu){0};
    const char *display = getenv("DISPLAY");
    if (!config->headless && display && display[0] != '\0')
        open_windowed(gpu, config);
    else
        open_headless(gpu, config);
    pick_device(gpu, config->api_version);
    gpu->begin_label = (PFN_vkCmdBeginDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        gpu->instance, "vkCmdBeginDebugUtilsLabelEXT");
    gpu->end_label = (PFN_vkCmdEndDebugUtilsLabelEXT)vkGetInstanceProcAddr(
        gpu->instance, "vkCmdEndDebugUtilsLabelEXT");
}

void kit_gpu_start(struct kit_gpu *gpu, const VkPhysicalDeviceFeatures2 *features,
                   const uint32_t *extra_queues)
{
    static const float priorities[MAX_QUEUES_PER_FAMILY] = {1, 1, 1, 1};
    VkDeviceQueueCreateInfo queues[KIT_MAX_FAMILIES];
    uint32_t family_count = 0;
    for (uint32_t family = 0; family < gpu->family_count; family++) {
        uint32_t count = (family == gpu->family) + (extra_queues ? extra_queues[family] : 0);
        if (count > MAX_QUEUES_PER_FAMILY)
            kit_exit(KIT_FAILED, "too many queues were asked of family %u", family);
        if (count > 0)
            queues[family_count++] = (VkDeviceQueueCreateInfo){
                .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                .queueFamilyIndex = family,
                .queueCount = count,
                .pQueuePriorities = priorities,
            };
    }
    if (gpu->surface)
        gpu->extensions[gpu->extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = features,
        .queueCreateInfoCount = family_count,
        .pQueueCreateInfos = queues,
        .enabledExtensionCount = gpu->extension_count,
        .ppEnabledExtensionNames = gpu->extensions,
    };
    KIT_CHECK(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
    vkGetDeviceQueue(gpu->device, gpu->family, 0, &gpu->queue);
}

void kit_gpu_close(struct kit_gpu *gpu)
{
    kit_gpu_release(gpu, NULL);
    vkDestroyDevice(gpu->device, NULL);
    if (gpu->surface)
        vkDestroySurfaceKHR(gpu->instance, gpu->surface, NULL);
    vkDestroyInstance(gpu->instance, NULL);
    kit_window_close(gpu->window);
}

void kit_gpu_own(struct kit_gpu *gpu, VkObjectType type, uint64_t handle)
{
    struct kit_owned *object = kit_calloc(1, sizeof *object);
    *object = (struct kit_owned){.type = type, .handle = handle, .older = gpu->owned};
    gpu->owned = object;
}

static void destroy(VkDevice device, const struct kit_owned *object)
{
#define DESTROY(type, name)                                                                        \
    case VK_OBJECT_TYPE_##type:                                                                    \
        vkDestroy##name(device, (Vk##name)object->handle, NULL);                                   \
        break

    // NOLINTBEGIN(performance-no-int-to-ptr): Vulkan passes handles of any type as uint64_t
    switch (object->type) {
        DESTROY(BUFFER, Buffer);
        DESTROY(COMMAND_POOL, CommandPool);
        DESTROY(DESCRIPTOR_POOL, DescriptorPool);
        DESTROY(DESCRIPTOR_SET_LAYOUT, DescriptorSetLayout);
        DESTROY(EVENT, Event);
        DESTROY(FENCE, Fence);
        DESTROY(FRAMEBUFFER, Framebuffer);
        DESTROY(IMAGE, Image);
        DESTROY(IMAGE_VIEW, ImageView);
        DESTROY(PIPELINE, Pipeline);
        DESTROY(PIPELINE_LAYOUT, PipelineLayout);
        DESTROY(QUERY_POOL, QueryPool);
        DESTROY(RENDER_PASS, RenderPass);
        DESTROY(SAMPLER, Sampler);
        DESTROY(SEMAPHORE, Semaphore);
        DESTROY(SHADER_MODULE, ShaderModule);
    case VK_OBJECT_TYPE_DEVICE_MEMORY:
        vkFreeMemory(device, (VkDeviceMemory)object->handle, NULL);
        break;
    default:
        kit_exit(KIT_FAILED, "cannot destroy an object of type %d", object->type);
    }
    // NOLINTEND(performance-no-int-to-ptr)
#undef DESTROY
}

void kit_gpu_release(struct kit_gpu *gpu, const struct kit_owned *mark)
{
    if (gpu->owned != mark)
        KIT_CHECK(vkDeviceWaitIdle(gpu->device));
    while (gpu->owned != mark) {
        struct kit_owned *object = gpu->owned;
        gpu->owned = object->older;
        destroy(gpu->device, object);
        free(object);
    }
}
