/* Device memory, and the buffers that the GPU can write. */
#ifndef PT_LAYER_MEMORY_H
#define PT_LAYER_MEMORY_H
#include "agent/layer/objects/objects.h"

struct pt_memory {
    uint64_t serial;
    bool is_shared; /* the host has mapped it, or another process or API can reach it */
};

/* All zeroes until the object is bound. */
struct pt_binding {
    VkDeviceMemory memory;
    uint64_t serial;
    VkDeviceSize offset;
};

struct pt_buffer {
    VkBuffer handle;
    VkDeviceSize size;
    struct pt_binding binding;
    bool is_sparse, can_copy;
    bool by_shaders; /* they can write it, with no command naming it */
};

struct pt_binding pt_binding_to(const struct pt_vk_device *device, VkDeviceMemory memory,
                                VkDeviceSize offset);
/* NULL before the binding, and once the app has freed that memory. */
const struct pt_memory *pt_binding_memory(const struct pt_vk_device *device,
                                          const struct pt_binding *binding);
/* The replayer binds memory at the captured offsets, so nothing there may need more than it did. */
bool pt_requirements_fit(const VkMemoryRequirements *now, const VkMemoryRequirements *before);

extern const struct pt_hook pt_memory_hooks[];
#endif
