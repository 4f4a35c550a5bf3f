/* Tables of Vulkan's commands. The layer is a stack of tiers, each of which hooks some commands and
 * calls the table of the tiers below it. */
#ifndef PT_LAYER_DISPATCH_H
#define PT_LAYER_DISPATCH_H
#include "agent/layer/generated/commands.h"

#include <stdbool.h>
#include <stddef.h>

/* From the driver up. */
enum pt_tier {
    PT_TIER_CORE,     /* which GPUs and extensions show; a lock for each queue */
    PT_TIER_HEADLESS, /* surfaces and swapchains that no driver has */
    PT_TIER_PREVIEW,  /* thumbnails of the running app */
    PT_TIER_FRAME,    /* objects, the command log, and holding the frame */
    PT_TIER_LIVE,
    PT_TIERS,
};

/* A list of these ends with one that has no function. */
struct pt_hook {
    enum pt_vk_command command;
    PFN_vkVoidFunction function;
};

/* The function has the command's name without "vk". The unused branch checks its signature. */
#define PT_HOOK(name)                                                                              \
    {                                                                                              \
        PT_##name, (PFN_vkVoidFunction)(1 ? (name) : (PFN_vk##name)NULL)                           \
    }

/* Call it before the first instance is made. A tier has one hook at most for a command. */
void pt_dispatch_add(enum pt_tier tier, const struct pt_hook *hooks);
/* Fills in the tables from 1 to PT_TIERS, from the driver's at 0. Each is the one that its tier
 * calls, and the last is the app's. A hook applies only where its command exists below. */
void pt_dispatch_stack(union pt_commands below[PT_TIERS + 1]);
/* The uppermost hook, or NULL. */
PFN_vkVoidFunction pt_dispatch_hook(enum pt_vk_command command);

struct pt_spelling {
    const char *name;
    enum pt_vk_command command;
    bool of_device;
};

/* Generated, in the order of strcmp. */
extern const struct pt_spelling pt_spellings[];
extern const size_t pt_spelling_count;

/* NULL for a command that is newer than this build, unless it is a known extension's in the core.
 */
const struct pt_spelling *pt_spelling_of(const char *name);

typedef PFN_vkVoidFunction pt_look_up(const void *context, const char *name);
void pt_dispatch_load(union pt_commands *out, bool of_device, pt_look_up *look_up,
                      const void *context);

/* All the objects that share a dispatch table start with a pointer to it. */
static inline uint64_t pt_dispatch_key(const void *handle)
{
    return *(const uintptr_t *)handle;
}
#endif
