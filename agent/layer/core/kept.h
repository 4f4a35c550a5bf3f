/* Objects that an app may destroy while a log or a pipeline's create info still names them. Each is
 * destroyed when its last user lets go. Holding and letting go take no lock. */
#ifndef PT_LAYER_KEPT_H
#define PT_LAYER_KEPT_H
#include "agent/layer/core/dispatch.h"
#include "agent/layer/core/table.h"

enum pt_kept_kind {
    PT_KEPT_LAYOUT,
    PT_KEPT_RENDER_PASS,
    PT_KEPT_TEMPLATE,
    PT_KEPT_KINDS,
};

/* Of one device. */
struct pt_keeper {
    VkDevice device;
    const union pt_commands *vk;
    struct pt_handle_table tables[PT_KEPT_KINDS];
};

struct pt_kept_object;

/* For an object that the app has just made. Takes `description`, which may be NULL. */
void pt_kept_add(struct pt_keeper *keeper, enum pt_kept_kind kind, uint64_t handle,
                 void *description, void (*free_description)(void *));
/* In place of the app's vkDestroy call. */
void pt_kept_destroy(struct pt_keeper *keeper, enum pt_kept_kind kind, uint64_t handle,
                     const VkAllocationCallbacks *allocator);
/* NULL for an unknown handle. */
const void *pt_kept_description(const struct pt_keeper *keeper, enum pt_kept_kind kind,
                                uint64_t handle);
struct pt_kept_object *pt_kept_hold(const struct pt_keeper *keeper, enum pt_kept_kind kind,
                                    uint64_t handle);
void pt_kept_release(struct pt_kept_object *object);
/* Call it when all users have let go. */
void pt_keeper_free(struct pt_keeper *keeper);
#endif
