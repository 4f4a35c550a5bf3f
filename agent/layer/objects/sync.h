/* Semaphores, fences and query pools. */
#ifndef PT_LAYER_SYNC_H
#define PT_LAYER_SYNC_H
#include "agent/layer/core/arena.h"
#include "agent/layer/objects/objects.h"

struct pt_semaphore {
    bool is_timeline;
    bool is_external; /* another process or API may signal it, or wait for it */
    _Atomic uint64_t
        promised; /* what the work in the driver takes a timeline to, with no further call */
};

struct pt_query_pool {
    VkQueryPoolCreateInfo info; /* whole, unless the arena has a refusal */
    struct pt_arena arena;
};

static inline struct pt_semaphore *pt_semaphore_of(const struct pt_vk_device *device,
                                                   VkSemaphore handle)
{
    return pt_table_get(&device->objects->semaphores, PT_KEY(handle));
}

static inline bool pt_fence_is_external(const struct pt_vk_device *device, VkFence handle)
{
    return pt_table_get(&device->objects->fences, PT_KEY(handle));
}

static inline const struct pt_query_pool *pt_query_pool_of(const struct pt_vk_device *device,
                                                           VkQueryPool handle)
{
    return pt_table_get(&device->objects->query_pools, PT_KEY(handle));
}

void pt_query_pool_free(void *pool);

extern const struct pt_hook pt_sync_hooks[];
#endif
