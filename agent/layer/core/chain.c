#include "agent/layer/core/chain.h"

#include "agent/layer/core/copies.h"

const void *pt_chain_find(const void *chain, VkStructureType type)
{
    const VkBaseInStructure *link = chain;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

uint64_t pt_chain_flags(const void *chain, VkStructureType type, VkFlags narrow)
{
    const struct pt_flags2 *wide = pt_chain_find(chain, type);
    return wide ? wide->flags : narrow;
}

static size_t size_of(VkStructureType type)
{
    if (type == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
        return sizeof(VkLayerDeviceCreateInfo);
    return type == PT_IMAGE_FLAGS_2 ? sizeof(struct pt_flags2) : pt_struct_size(type);
}

void *pt_chain_edit(struct pt_arena *arena, const void **chain, VkStructureType type, size_t size)
{
    VkBaseInStructure head = {.pNext = *chain}, *last = &head;
    if (!pt_chain_find(*chain, type))
        return NULL;
    do {
        const VkStructureType next = last->pNext->sType;
        VkBaseInStructure *copy =
            pt_arena_copy(arena, last->pNext, next == type ? size : size_of(next));
        if (!copy)
            return NULL;
        last->pNext = copy;
        last = copy;
    } while (last->sType != type);
    *chain = head.pNext;
    return last;
}

void pt_chain_prepend(void *head, void *link)
{
    /* As bytes, since the two are structs of any type. */
    const size_t at = offsetof(VkBaseOutStructure, pNext);
    memcpy((char *)link + at, (char *)head + at, sizeof link);
    memcpy((char *)head + at, &link, sizeof link);
}

void *pt_loader_link(const void *chain, VkStructureType type, VkLayerFunction function)
{
    /* The links of instances and of devices begin alike. */
    const VkLayerInstanceCreateInfo *link = pt_chain_find(chain, type);
    while (link && link->function != function)
        link = pt_chain_find(link->pNext, type);
    return (void *)link;
}

VkResult pt_enumerate(const void *items, size_t count, size_t size, uint32_t *out_count, void *out)
{
    *out_count = (uint32_t)(out ? PT_MIN(*out_count, count) : count);
    if (out && *out_count > 0)
        memcpy(out, items, *out_count * size);
    return *out_count < count ? VK_INCOMPLETE : VK_SUCCESS;
}
