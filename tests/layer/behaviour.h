/* A layer for tests, which makes lavapipe look like a device that it is not. It goes last in the
 * chain. PASSTIME_TEST_LAYER holds the names of the behaviours to turn on, with commas between.
 *
 * A behaviour is a list of hooks. Hooks of one command stack, so that behaviours combine. A hook
 * keeps the function below it in one variable for the whole process, so all devices must come
 * from one driver. */
#ifndef PT_TEST_LAYER_BEHAVIOUR_H
#define PT_TEST_LAYER_BEHAVIOUR_H
#include <stdbool.h>
#include <stddef.h>
#include <vulkan/vulkan.h>

struct hook {
    const char *name; /* with no KHR or EXT at the end: it matches every alias */
    PFN_vkVoidFunction function;
    void *next; /* the address of a PFN; NULL for a command that the driver lacks */
};

/* The conditional makes the compiler check the function against the command's type. */
#define HOOK_AS(name, type, function, next)                                                        \
    {                                                                                              \
        "vk" #name, (PFN_vkVoidFunction)(1 ? (function) : (type)NULL), next                        \
    }
/* Wraps a command. The function below is next_NAME, which NEXT declares. */
#define HOOK(name, function) HOOK_AS(name, PFN_vk##name, function, &next_##name)
#define NEXT(name) static PFN_vk##name next_##name
#define HOOK_KHR(name, function) HOOK_AS(name, PFN_vk##name##KHR, function, &next_##name)
#define NEXT_KHR(name) static PFN_vk##name##KHR next_##name
#define HOOK_EXT(name, function) HOOK_AS(name, PFN_vk##name##EXT, function, &next_##name)
#define NEXT_EXT(name) static PFN_vk##name##EXT next_##name
/* Supplies a command of a KHR extension that the driver lacks. */
#define SUPPLY_KHR(name, function) HOOK_AS(name, PFN_vk##name##KHR, function, NULL)

/* Each list ends with a hook that has no name. */
extern const struct hook queue_family_hooks[];
extern const struct hook queue_handle_hooks[];
extern const struct hook counter_offer_hooks[];
extern const struct hook counter_pool_hooks[];
extern const struct hook counter_command_hooks[];
extern const struct hook wrap_hooks[];
extern const struct hook no_statistics_hooks[];
extern const struct hook no_timestamps_hooks[];
extern const struct hook other_gpu_hooks[];
extern const struct hook discrete_gpu_hooks[];
extern const struct hook slow_clock_hooks[];
extern const struct hook busy_log_hooks[];
extern const struct hook hang_hooks[];
extern const struct hook crash_hooks[];
#endif
