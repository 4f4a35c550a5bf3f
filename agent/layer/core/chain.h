/* pNext chains and enumerations. */
#ifndef PT_LAYER_CHAIN_H
#define PT_LAYER_CHAIN_H
#include "agent/layer/core/arena.h"

#include <vulkan/vk_layer.h>

/* Vulkan's structs that widen a create info's flags or usage, which older headers lack. */
struct pt_flags2 {
    VkStructureType sType;
    const void *pNext;
    uint64_t flags;
};

#define PT_PIPELINE_FLAGS_2 ((VkStructureType)1000470005)
#define PT_BUFFER_USAGE_2 ((VkStructureType)1000470006)
#define PT_IMAGE_FLAGS_2 ((VkStructureType)1000668001)
#define PT_IMAGE_USAGE_2 ((VkStructureType)1000668002)
#define PT_VIEW_USAGE_2 ((VkStructureType)1000668003)
#define PT_STENCIL_USAGE_2 ((VkStructureType)1000668005)

/* The struct of that type, or NULL. */
const void *pt_chain_find(const void *chain, VkStructureType type);
/* The flags that count: those of the chain's struct of that type, or else `narrow`. */
uint64_t pt_chain_flags(const void *chain, VkStructureType type, VkFlags narrow);
/* Gives a copy of the struct of that type and size to change, and makes *chain lead to it through
 * copies of those before it. NULL if there is none, or if one before it has no known size. */
void *pt_chain_edit(struct pt_arena *arena, const void **chain, VkStructureType type, size_t size);
/* Puts `link` straight after `head`. */
void pt_chain_prepend(void *head, void *link);
/* The loader's link of that kind in an instance's or a device's create info, or NULL. */
void *pt_loader_link(const void *chain, VkStructureType type, VkLayerFunction function);

/* Answers a two-call enumeration from an array. */
VkResult pt_enumerate(const void *items, size_t count, size_t size, uint32_t *out_count, void *out);
#endif
