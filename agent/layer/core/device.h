/* What the layer knows of each device, queue family and queue. */
#ifndef PT_LAYER_DEVICE_H
#define PT_LAYER_DEVICE_H
#include "agent/layer/core/instance.h"
#include "agent/layer/core/kept.h"
#include "agent/telemetry/gpu_identity.h"
#include "base/vec.h"

#include <vulkan/vk_layer.h>

struct pt_family {
    uint32_t index;
    VkQueueFamilyProperties properties;
    VkCommandPool pool; /* for the layer's own commands; made on first use */
};

struct pt_vk_queue {
    VkQueue handle;
    struct pt_vk_device *device;
    struct pt_family *family;
    uint32_t number;
    pthread_mutex_t mutex; /* the layer submits too, from any thread */
    atomic_uint blocked;   /* batches in the driver that wait for what nothing has promised yet */
    struct pt_region *queue_labels;   /* the innermost open one */
    struct pt_region *command_labels; /* the same, after all that frame/ has passed on */
    struct pt_region *live_labels;    /* the same, after all that the app has submitted */
    uint64_t busy_until_ns;           /* in live/: the end of its last known pass */
};

#define PT_MOST_UNKNOWN_COMMANDS 128

struct pt_vk_device {
    VkDevice handle;
    VkPhysicalDevice physical;
    struct pt_instance *instance;
    PFN_vkGetDeviceProcAddr next;
    PFN_vkSetDeviceLoaderData set_loader_data;
    union pt_commands below[PT_TIERS + 1];
    const union pt_commands *vk; /* what the frame's tier calls, and so the layer's own work */
    PFN_vkVoidFunction _Atomic unknown_commands[PT_MOST_UNKNOWN_COMMANDS];
    PT_VEC(struct pt_family) families;
    PT_VEC(struct pt_vk_queue) queues;

    VkPhysicalDeviceProperties properties;
    struct pt_gpu_identity identity;
    char driver[2 * VK_MAX_DRIVER_INFO_SIZE];
    bool is_lavapipe, offers_counters, tells_memory_budget, resets_queries_on_host;
    bool has_meshes, has_rays; /* the app has enabled mesh shaders; acceleration structures */
    bool counts_meshes;        /* queries can count task and mesh shaders */
    PFN_vkGetCalibratedTimestampsEXT calibrate; /* NULL without the extension */
    /* NULL where the layer can make such queries. */
    const char *no_statistics_because, *no_occlusion_because;
    const char *no_executables_because; /* NULL where the driver describes a pipeline's code */
    const char *no_counters_because;    /* only where the user may expect some */

    double settled_speed; /* at which its last warm-up ended; or 0 */

    struct pt_keeper keeper;
    struct pt_handle_table command_pools;
    struct pt_objects *objects;    /* NULL unless the layer may hold a frame */
    VkPipeline empty_pipelines[2]; /* for lavapipe, by bind point */
    VkPipelineLayout empty_layout;
};

/* From a VkDevice, or any of its queues or command buffers. */
struct pt_vk_device *pt_device_of(const void *handle);
struct pt_vk_queue *pt_queue_of(VkQueue handle);
/* The first queue that is not blocked and can do any of that; or NULL. */
struct pt_vk_queue *pt_device_find_queue(const struct pt_vk_device *device, VkQueueFlags any_of);

/* Of the GPU's own memory that this process may have, the share that it uses, in the fullest heap.
 * 0 if the driver does not say. */
double pt_device_memory_share(const struct pt_vk_device *device);

/* False when out of memory. */
bool pt_device_register(struct pt_vk_device *device);
void pt_device_unregister(const struct pt_vk_device *device);

static inline bool pt_family_can(const struct pt_family *family, VkQueueFlags any_of)
{
    return family->properties.queueFlags & any_of;
}

#define PT_QUEUE_SHADERS (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT) /* can reset queries */

/* These take each queue's lock. */
extern const struct pt_hook pt_queue_hooks[];
#endif
