/* Times the creation of objects on every thread, and gathers it by frame. */
#ifndef PT_LAYER_LIVE_CREATIONS_H
#define PT_LAYER_LIVE_CREATIONS_H
#include "agent/layer/live/calls.h"
#include "wire/records.h"

#define PT_NAMED_OBJECTS 4

struct pt_live_object {
    uint64_t handle, time_ns;
    char name[48];
};

struct pt_live_created {
    struct pt_creations sum; /* without names */
    struct pt_live_object costliest[PT_NAMED_OBJECTS];
};

/* What one frame created. Debug names go on arriving until it is freed. */
struct pt_live_creations {
    struct pt_live_created of[PT_OBJECT_KINDS][2]; /* by `background` */
    struct pt_live_creations *older;
};

/* Without the lock: ends the call, which has made these. Null handles do not count. */
void pt_live_leave_creating(const struct pt_live_call *call, enum pt_object_kind kind,
                            const void *handles, uint32_t count, uint64_t bytes);
/* Gives those since the last call, or NULL if there are none. */
struct pt_live_creations *pt_live_creations_take(uint64_t now_ns);
void pt_live_creations_free(struct pt_live_creations *creations); /* accepts NULL */

extern const struct pt_hook pt_live_creation_hooks[];
#endif
