/* Asks Vulkan something in a child process, since a driver may crash, hang, start threads or
 * print. */
#ifndef PT_APP_VULKAN_CHILD_H
#define PT_APP_VULKAN_CHILD_H
#include "base/error.h"
#include "base/vec.h"

#include <dlfcn.h>
#include <vulkan/vulkan_core.h>

#define PT_VULKAN_CHILD_MAX_GPUS 64

/* What the child has. */
struct pt_vulkan_child {
    void *loader;
    VkPhysicalDevice gpus[PT_VULKAN_CHILD_MAX_GPUS];
    uint32_t gpu_count; /* at least 1 */
    int output;
};

#define PT_VULKAN_CHILD_VK(vulkan, name) ((PFN_vk##name)dlsym((vulkan)->loader, "vk" #name))

/* Calls `ask` in the child, with those NAME=VALUE variables, and appends what it writes to *out.
 * Blocks, and gives up when cancelled. */
bool pt_vulkan_child_run(const pt_strings *env, bool (*ask)(const struct pt_vulkan_child *vulkan),
                         pt_bytes *out, struct pt_error *err);
#endif
