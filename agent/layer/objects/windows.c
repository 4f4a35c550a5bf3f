#include "agent/layer/objects/windows.h"

#include "agent/layer/core/chain.h"
#include "agent/layer/core/setup.h"
#include "agent/layer/objects/images.h"

enum {
    /* A window that has never presented is hidden, once others have done so this often. */
    PATIENCE = 16,
};

struct surface {
    const struct pt_instance *instance;
    VkSurfaceKHR handle;
    struct pt_app_window window;
    uint64_t opened_at; /* in presents */
};

struct swapchain {
    const struct pt_vk_device *device;
    VkSwapchainKHR handle;
    uint32_t window;
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static PT_VEC(struct surface) surfaces;
static PT_VEC(struct swapchain) swapchains;
static uint64_t presents;
static atomic_uint opened, made;

static struct surface *numbered(uint32_t number)
{
    PT_EACH (surface, &surfaces)
        if (surface->window.number == number)
            return surface;
    return NULL;
}

static struct surface *surface_of(const struct pt_vk_device *device, VkSwapchainKHR handle)
{
    PT_EACH (swapchain, &swapchains)
        if (swapchain->device == device && swapchain->handle == handle)
            return numbered(swapchain->window);
    return NULL;
}

struct pt_app_window pt_window_of(const struct pt_vk_device *device, VkSwapchainKHR swapchain)
{
    PT_LOCKED(&mutex);
    const struct surface *surface = surface_of(device, swapchain);
    return surface ? surface->window : (struct pt_app_window){0};
}

struct pt_app_window pt_window_present(const struct pt_vk_device *device, VkSwapchainKHR swapchain)
{
    PT_LOCKED(&mutex);
    struct surface *surface = surface_of(device, swapchain);
    if (!surface)
        return (struct pt_app_window){0};
    presents++;
    surface->window.presents++;
    return surface->window;
}

static bool outranks(const struct pt_app_window *window, const struct pt_app_window *other)
{
    const uint64_t area = (uint64_t)window->extent.width * window->extent.height;
    const uint64_t other_area = (uint64_t)other->extent.width * other->extent.height;
    return area > other_area || (area == other_area && window->number < other->number);
}

struct pt_app_window pt_window_main(void)
{
    PT_LOCKED(&mutex);
    struct pt_app_window best = {0};
    PT_EACH (swapchain, &swapchains) {
        const struct surface *surface = numbered(swapchain->window);
        if (surface && (pt_setup()->window ? swapchain->window == pt_setup()->window
                                           : outranks(&surface->window, &best) &&
                                                 (surface->window.presents ||
                                                  presents - surface->opened_at < PATIENCE)))
            best = surface->window;
    }
    return best;
}

bool pt_window_exists(uint32_t number)
{
    PT_LOCKED(&mutex);
    return numbered(number);
}

uint32_t pt_windows_opened(void)
{
    return opened;
}

uint32_t pt_swapchains_made(void)
{
    return made;
}

static uint32_t add_swapchain(const struct pt_vk_device *device,
                              const VkSwapchainCreateInfoKHR *info, VkSwapchainKHR handle)
{
    PT_LOCKED(&mutex);
    struct surface *found = NULL;
    PT_EACH (surface, &surfaces)
        if (surface->instance == device->instance && surface->handle == info->surface)
            found = surface;
    if (!found &&
        PT_APPEND(&surfaces, (struct surface){
                                 device->instance, info->surface, {.number = ++opened}, presents}))
        found = PT_LAST(&surfaces);
    if (!PT_TRACKED(found && PT_APPEND(&swapchains,
                                       (struct swapchain){device, handle, found->window.number})))
        return 0;
    found->window.extent = info->imageExtent;
    made++;
    return found->window.number;
}

static void add_images(const struct pt_vk_device *device, const VkSwapchainCreateInfoKHR *info,
                       VkSwapchainKHR handle, uint32_t window)
{
    const VkImageCreateInfo like = {
        .flags =
            info->flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR ? VK_IMAGE_CREATE_PROTECTED_BIT : 0,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = info->imageFormat,
        .extent = {info->imageExtent.width, info->imageExtent.height, 1},
        .mipLevels = 1,
        .arrayLayers = info->imageArrayLayers,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage =
            (VkImageUsageFlags)pt_chain_flags(info->pNext, PT_IMAGE_USAGE_2, info->imageUsage)};
    VkImage images[128];
    uint32_t count = 0;
    device->vk->GetSwapchainImagesKHR(device->handle, handle, &count, NULL);
    count = PT_MIN(count, (uint32_t)PT_COUNT(images));
    if (device->vk->GetSwapchainImagesKHR(device->handle, handle, &count, images) < 0)
        return;
    for (uint32_t i = 0; i < count; i++)
        pt_image_add(device, &like, images[i], handle, window);
}

static VKAPI_ATTR VkResult VKAPI_CALL CreateSwapchainKHR(VkDevice handle,
                                                         const VkSwapchainCreateInfoKHR *given,
                                                         const VkAllocationCallbacks *allocator,
                                                         VkSwapchainKHR *out)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    VkSwapchainCreateInfoKHR info = *given;
    struct pt_arena arena = {0};
    VkSurfaceCapabilitiesKHR can;
    if (device->objects &&
        device->instance->below[PT_TIER_FRAME].GetPhysicalDeviceSurfaceCapabilitiesKHR(
            device->physical, info.surface, &can) == VK_SUCCESS)
        pt_image_usage_add(&arena, &info.imageUsage, &info.pNext,
                           can.supportedUsageFlags & PT_IMAGE_COPIES);
    const VkResult result = device->vk->CreateSwapchainKHR(handle, &info, allocator, out);
    const uint32_t window = result == VK_SUCCESS ? add_swapchain(device, &info, *out) : 0;
    if (window && device->objects)
        add_images(device, &info, *out, window);
    pt_arena_free(&arena);
    return result;
}

static void forget_images(struct pt_objects *objects, VkSwapchainKHR swapchain)
{
    PT_LOCKED(&objects->lifetime);
    struct pt_table_cursor cursor = {0};
    for (const struct pt_image *image; (image = pt_table_next(&objects->images, &cursor));)
        if (image->swapchain == swapchain)
            free(pt_table_take(&objects->images, PT_KEY(image->handle)));
}

static VKAPI_ATTR void VKAPI_CALL DestroySwapchainKHR(VkDevice handle, VkSwapchainKHR swapchain,
                                                      const VkAllocationCallbacks *allocator)
{
    const struct pt_vk_device *device = pt_device_of(handle);
    if (swapchain && device->objects)
        forget_images(device->objects, swapchain);
    pthread_mutex_lock(&mutex);
    PT_EACH (known, &swapchains)
        if (known->device == device && known->handle == swapchain)
            *known = swapchains.items[--swapchains.count];
    pthread_mutex_unlock(&mutex);
    device->vk->DestroySwapchainKHR(handle, swapchain, allocator);
}

static VKAPI_ATTR void VKAPI_CALL DestroySurfaceKHR(VkInstance handle, VkSurfaceKHR surface,
                                                    const VkAllocationCallbacks *allocator)
{
    const struct pt_instance *instance = pt_instance_of(handle);
    pthread_mutex_lock(&mutex);
    PT_EACH (known, &surfaces)
        if (known->instance == instance && known->handle == surface)
            *known = surfaces.items[--surfaces.count];
    pthread_mutex_unlock(&mutex);
    instance->below[PT_TIER_FRAME].DestroySurfaceKHR(handle, surface, allocator);
}

const struct pt_hook pt_window_hooks[] = {
    PT_HOOK(CreateSwapchainKHR), PT_HOOK(DestroySwapchainKHR), PT_HOOK(DestroySurfaceKHR), {0}};
