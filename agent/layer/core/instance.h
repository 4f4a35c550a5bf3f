#ifndef PT_LAYER_INSTANCE_H
#define PT_LAYER_INSTANCE_H
#include "agent/layer/core/dispatch.h"

struct pt_instance {
    VkInstance handle;
    PFN_vkGetInstanceProcAddr next;
    union pt_commands below[PT_TIERS + 1];
    const union pt_commands *driver; /* the first of those */
};

/* From a VkInstance or a VkPhysicalDevice. */
struct pt_instance *pt_instance_of(const void *handle);

VKAPI_ATTR VkResult VKAPI_CALL pt_instance_create(const VkInstanceCreateInfo *info,
                                                  const VkAllocationCallbacks *allocator,
                                                  VkInstance *out);
extern const struct pt_hook pt_instance_hooks[];
#endif
