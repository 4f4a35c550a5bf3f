/* What the layer knows of each instance, device, queue family and queue. */
#ifndef PT_LAYER_DEVICE_H
#define PT_LAYER_DEVICE_H
#include "agent/layer/layer.h"
#include "agent/rivals/rivals.h"
#include "base/map.h"

#include <vulkan/vk_layer.h>

/* Either of X11's two, whose create infos have types from its headers. */
typedef VkResult VKAPI_CALL pt_create_surface(VkInstance instance, const void *info,
                                              const VkAllocationCallbacks *allocator,
                                              VkSurfaceKHR *out);

struct pt_instance {
    VkInstance handle;
    PFN_vkGetInstanceProcAddr next;
    struct pt_instance_commands vk;
    pt_create_surface *create_xcb_surface, *create_xlib_surface;
    bool is_zink;
};

enum pt_query_kind {
    PT_QUERY_TIMESTAMP,
    PT_QUERY_STATISTICS,
    PT_QUERY_OCCLUSION,
    PT_QUERY_HARDWARE,
    PT_QUERY_KINDS,
};

/* A run of queries in a pool. */
struct pt_query {
    VkQueryPool pool;
    uint32_t first, count;
};

struct pt_query_bank {
    PT_VEC(VkQueryPool) pools;
    PT_VEC(struct pt_query) spare; /* chunks that no recording holds */
};

struct pt_hardware_counter {
    size_t known; /* its place in the device's list */
    VkPerformanceCounterStorageKHR storage;
    bool is_average;
};

struct pt_family {
    uint32_t index;
    VkQueueFamilyProperties properties;
    VkCommandPool pool; /* for our own commands; made on first use */
    struct pt_query_bank banks[PT_QUERY_KINDS];
    PT_VEC(struct pt_hardware_counter) counters; /* that this replay measures */
    pt_u32s counter_indices;                     /* the driver's numbers for them */
    uint32_t passes;
};

struct pt_queue {
    VkQueue handle;
    struct pt_device *device;
    struct pt_family *family;
    uint32_t number;
    uint32_t blocked; /* batches on it that wait for a signal which nothing has promised yet */
    uint64_t busy_until_ns; /* while the app is followed: the end of its last known pass */
    pt_labels queue_labels, command_labels; /* the open regions */
};

struct pt_device {
    VkDevice handle;
    VkPhysicalDevice physical;
    struct pt_instance *instance;
    PFN_vkGetDeviceProcAddr next;
    PFN_vkSetDeviceLoaderData set_loader_data;
    struct pt_device_commands vk;
    PT_VEC(struct pt_family) families;
    PT_VEC(struct pt_queue) queues;

    /* The rest is used in replays alone, or while the app is followed. */
    VkPhysicalDeviceProperties properties;
    struct pt_gpu_identity identity;
    char driver[2 * VK_MAX_DRIVER_INFO_SIZE];
    pt_strings unknown_extensions; /* enabled, but newer than our headers */
    bool is_lavapipe, calibrates;
    bool statistics, precise_occlusion, host_reset; /* enabled features */
    bool offers_counters, holds_profiling_lock;
    const char *no_counters_because;
    pt_strings counter_ids; /* of the hardware counters that this replay reports */
    VkPipeline empty_pipeline;
    struct pt_map images, views, framebuffers, render_passes, query_pools, timelines;
    struct pt_map buffers, command_pools, modules, pipelines, sets, templates;
};

/* From a VkInstance or a VkPhysicalDevice. */
struct pt_instance *pt_instance_of(const void *handle);
/* From a VkDevice, or any of its queues or command buffers. */
struct pt_device *pt_device_of(const void *handle);
/* NULL for a protected queue. */
struct pt_queue *pt_queue_of(VkQueue handle);

/* The loader's link of that kind in a create info's chain, or NULL. */
void *pt_loader_link(const void *chain, VkStructureType type, VkLayerFunction function);

/* All the objects that share a dispatch table start with a pointer to it. */
static inline uint64_t pt_dispatch_key(const void *handle)
{
    return *(const uintptr_t *)handle;
}

static inline bool pt_family_can(const struct pt_family *family, VkQueueFlags any_of)
{
    return family->properties.queueFlags & any_of;
}

/* Otherwise its queries must be reset on the host. */
static inline bool pt_family_resets_queries(const struct pt_family *family)
{
    return pt_family_can(family, VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT);
}
#endif
