/* Passes an instance and its devices on to the next layer, untouched. Safe on any thread. */
#ifndef PT_LAYER_RELAY_H
#define PT_LAYER_RELAY_H
#include "agent/layer/core/table.h"

#include <vulkan/vulkan_core.h>

/* All zeroes is ready for use. It does not see them end, so a record is replaced when its key comes
 * again. */
struct pt_relay {
    struct pt_handle_table instances, devices;
};

struct pt_relayed {
    VkInstance instance;
    PFN_vkGetInstanceProcAddr in_instance;
    PFN_vkGetDeviceProcAddr in_device;
    PFN_vkQueueSubmit submit;
    PFN_vkQueueSubmit2 submit2;
};

/* For any handle of that instance or device. NULL if it is not relayed. */
const struct pt_relayed *pt_relayed_of(const struct pt_handle_table *table, const void *handle);
VkResult pt_relay_create_instance(struct pt_relay *relay, const VkInstanceCreateInfo *info,
                                  const VkAllocationCallbacks *allocator, VkInstance *out);
VkResult pt_relay_create_device(struct pt_relay *relay, VkPhysicalDevice physical,
                                const VkDeviceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkDevice *out);
#endif
