/* The instance, the surface and the device, and the lifetime of what is made on the device. */
#ifndef PT_KIT_GPU_H
#define PT_KIT_GPU_H
#include <stdbool.h>

#include "agent/sample/kit/fail.h"
#include "agent/sample/kit/window.h"

enum {
    KIT_MAX_FAMILIES = 16
};

struct kit_gpu_config {
    const char *name;
    uint32_t api_version;
    VkExtent2D size;
    bool headless; /* also assumed when DISPLAY is unset or empty */
};

struct kit_owned;

struct kit_gpu {
    /* From kit_gpu_open. */
    struct kit_window *window; /* NULL when headless */
    VkInstance instance;
    VkSurfaceKHR surface; /* null when headless and nothing offers VK_EXT_headless_surface */
    VkPhysicalDevice physical;
    VkQueueFamilyProperties families[KIT_MAX_FAMILIES];
    uint32_t family_count;
    uint32_t family; /* of the main queue, which draws, computes and presents */
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;

    /* For the device. The caller may add up to seven before kit_gpu_start adds the swapchain's. */
    const char *extensions[8];
    uint32_t extension_count;

    /* From kit_gpu_start. */
    VkDevice device;
    VkQueue queue;
    struct kit_owned *owned; /* the newest object; a mark for kit_gpu_release */
};

/* Picks a GPU: discrete before integrated, and a CPU driver last. */
void kit_gpu_open(struct kit_gpu *gpu, const struct kit_gpu_config *config);

/* Creates the device. `features` may be NULL. `extra_queues` is NULL, or holds for each family the
 * number of queues wanted besides the main one. */
void kit_gpu_start(struct kit_gpu *gpu, const VkPhysicalDeviceFeatures2 *features,
                   const uint32_t *extra_queues);

/* Waits for the device, and destroys everything. */
void kit_gpu_close(struct kit_gpu *gpu);

/* Hands an object to the GPU, which destroys it when released or closed. Every kit function that
 * makes an object has done so already. */
void kit_gpu_own(struct kit_gpu *gpu, VkObjectType type, uint64_t handle);
#define KIT_OWN(gpu, type, handle) kit_gpu_own(gpu, VK_OBJECT_TYPE_##type, (uint64_t)(handle))

/* Waits for the device, and destroys the objects made since gpu->owned was `mark`. */
void kit_gpu_release(struct kit_gpu *gpu, const struct kit_owned *mark);
#endif
