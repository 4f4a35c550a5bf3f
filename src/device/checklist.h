/* What a device was found able to do, and the cache of that on this machine. */
#ifndef PT_DEVICE_CHECKLIST_H
#define PT_DEVICE_CHECKLIST_H
#include "device/connection.h"

enum pt_capability {
    PT_CAN_CAPTURE,
    PT_CAN_REPLAY,
    PT_CAN_TIMESTAMPS,
    PT_CAN_STATISTICS,
    PT_CAN_HARDWARE_COUNTERS,
    PT_CAN_EVIDENCE,
    PT_CAN_OPENGL,
    PT_CAN_GFXRECONSTRUCT,
    PT_CAN_RENDERDOC,
    PT_CAPABILITIES,
};

struct pt_capability_info {
    const char *id, *name;
};

extern const struct pt_capability_info pt_capabilities[PT_CAPABILITIES];

/* All zeroes is empty. */
struct pt_checklist {
    char *fingerprint;
    uint64_t made_unix_s, elapsed_ns;
    pt_strings gpus; /* in the order in which --gpu counts them */
    char *gpu;       /* the one that was checked, with its driver; "" if none */
    PT_VEC(struct pt_check)
    checks; /* clean; one for each capability; on Android, the last are its own */
};

extern const struct pt_schema pt_checklist_schema;

/* For a greeted connection. False, with *out empty, unless the cache has a list for its device,
 * and nothing has changed there since. */
bool pt_checklist_load(const struct pt_connection *connection, struct pt_checklist *out);
/* A cache that cannot be written only costs the time to validate again. */
void pt_checklist_save(const struct pt_connection *connection, const struct pt_checklist *list);
/* Adds a check that blocks nothing, with clean copies of the texts. Only a failure keeps its fix.
 * False when out of memory. */
bool pt_checklist_add(struct pt_checklist *list, const char *id, const char *name,
                      enum pt_check_state state, const char *detail, const char *fix);
void pt_checklist_free(struct pt_checklist *list);

/* False, with the reason and the fix in *err, if a failed check blocks that task. */
bool pt_checklist_allows(const struct pt_checklist *list, const struct pt_target *target,
                         enum pt_task_id task, struct pt_error *err);
/* Whether a Vulkan app's frame can be held and timed. */
bool pt_checklist_usable(const struct pt_checklist *list);
#endif
