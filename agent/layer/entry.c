/* The look-up of the layer's hooks. */
#include "agent/layer/device.h"
#include "agent/layer/in_app.h"
#include "agent/layer/platform.h"

#include <string.h>

const char *const pt_command_suffixes[4] = {"KHR", "EXT", "AMD", ""};

static bool spells(const char *name, const char *command)
{
    size_t length = strlen(command);
    if (strncmp(name, command, length) != 0)
        return false;
    for (size_t i = 0; i < PT_COUNT(pt_command_suffixes); i++)
        if (strcmp(name + length, pt_command_suffixes[i]) == 0)
            return true;
    return false;
}

static PFN_vkVoidFunction find_in(const struct pt_hook *const *lists, const char *name)
{
    for (; *lists; lists++)
        for (const struct pt_hook *hook = *lists; hook->name; hook++)
            if (spells(name, hook->name))
                return hook->function;
    return NULL;
}

PFN_vkVoidFunction pt_hook_in(const struct pt_hook *list, const char *name)
{
    return find_in((const struct pt_hook *[]){list, NULL}, name);
}

/* A hook is offered only where the command exists below it. */
static PFN_vkVoidFunction hook_over(PFN_vkVoidFunction below, const char *name)
{
    static const struct pt_hook *const in_app[] = {pt_surface_hooks,
                                                   pt_swapchain_hooks,
                                                   pt_capture_hooks,
                                                   pt_hiding_hooks,
                                                   pt_trigger_hooks,
                                                   pt_one_gpu_hooks,
                                                   NULL};
    static const struct pt_hook *const in_replay[] = {pt_surface_hooks,
                                                      pt_swapchain_hooks,
                                                      pt_one_gpu_hooks,
                                                      pt_object_hooks,
                                                      pt_copyable_hooks,
                                                      pt_render_pass_hooks,
                                                      pt_recording_hooks,
                                                      pt_pass_hooks,
                                                      pt_work_hooks,
                                                      pt_barrier_hooks,
                                                      pt_query_hooks,
                                                      pt_label_hooks,
                                                      pt_submit_hooks,
                                                      pt_wait_hooks,
                                                      pt_shader_hooks,
                                                      pt_pipeline_hooks,
                                                      pt_experiment_hooks,
                                                      pt_read_hooks,
                                                      NULL};
    static const struct pt_hook *const following[] = {pt_live_buffer_hooks,  pt_live_call_hooks,
                                                      pt_live_command_hooks, pt_live_submit_hooks,
                                                      pt_live_window_hooks,  NULL};
    PFN_vkVoidFunction hook = pt_layer_job()->live ? find_in(following, name) : NULL;
    if (!hook)
        hook = find_in(pt_layer_job()->mode == PT_MODE_CAPTURE ? in_app : in_replay, name);
    return hook && below ? hook : below;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetDeviceProcAddr(VkDevice device, const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)GetDeviceProcAddr;
    PFN_vkVoidFunction own = pt_hook_in(pt_device_hooks, name);
    return own ? own : hook_over(pt_device_of(device)->next(device, name), name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL GetInstanceProcAddr(VkInstance instance, const char *name)
{
    static const struct pt_hook look_ups[] = {
        PT_HOOK(GetInstanceProcAddr), PT_HOOK(GetDeviceProcAddr), {0}};
    PFN_vkVoidFunction own = find_in(
        (const struct pt_hook *[]){look_ups, pt_instance_hooks, pt_device_hooks, NULL}, name);
    struct pt_instance *known = own || !instance ? NULL : pt_instance_of(instance);
    return known ? hook_over(known->next(instance, name), name) : own;
}
