#include "agent/layer/entry.h"

#include "agent/layer/core/output.h"
#include "agent/layer/core/visibility.h"
#include "agent/layer/devices.h"
#include "agent/layer/frame/hiding.h"
#include "agent/layer/frame/host_copies.h"
#include "agent/layer/frame/schedule.h"
#include "agent/layer/frame/submits.h"
#include "agent/layer/live/hooks.h"
#include "agent/layer/live/previews.h"
#include "agent/layer/log/command_buffer.h"
#include "agent/layer/log/unknown.h"
#include "agent/layer/objects/descriptors.h"
#include "agent/layer/objects/headless.h"
#include "agent/layer/objects/pipelines.h"
#include "agent/layer/objects/shader_objects.h"
#include "agent/layer/objects/sync.h"
#include "agent/layer/objects/windows.h"

static void add_hooks(void)
{
    static const struct pt_hook *const to_hold[] = {
        pt_memory_hooks, pt_image_hooks,    pt_render_pass_hooks,   pt_descriptor_hooks,
        pt_shader_hooks, pt_pipeline_hooks, pt_shader_object_hooks, pt_sync_hooks,
        pt_hiding_hooks, pt_host_copy_hooks};
    pt_dispatch_add(PT_TIER_CORE, pt_instance_hooks);
    pt_dispatch_add(PT_TIER_CORE, pt_visibility_hooks);
    pt_dispatch_add(PT_TIER_CORE, pt_queue_hooks);
    pt_dispatch_add(PT_TIER_HEADLESS, pt_headless_surface_hooks);
    pt_dispatch_add(PT_TIER_HEADLESS, pt_headless_swapchain_hooks);
    pt_dispatch_add(PT_TIER_FRAME, pt_device_hooks);
    if (!pt_output_is_open())
        return;
    pt_dispatch_add(PT_TIER_FRAME, pt_window_hooks);
    pt_dispatch_add(PT_TIER_FRAME, pt_submit_hooks);
    if (pt_setup_measures()) {
        pt_dispatch_add(PT_TIER_FRAME, pt_command_buffer_hooks);
        pt_dispatch_add(PT_TIER_FRAME, pt_command_hooks);
        pt_dispatch_add(PT_TIER_FRAME, pt_label_hooks);
    }
    for (size_t i = 0; pt_setup()->holds && i < PT_COUNT(to_hold); i++)
        pt_dispatch_add(PT_TIER_FRAME, to_hold[i]);
    if (pt_setup()->thumbnails)
        pt_dispatch_add(PT_TIER_PREVIEW, pt_preview_hooks);
    if (pt_setup()->live)
        pt_live_start();
}

void pt_layer_start(const struct pt_platform *platform)
{
    static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;
    PT_LOCKED(&starting);
    if (pt_platform())
        return;
    pt_setup_read(platform);
    pt_output_open();
    if (!pt_output_is_open())
        pt_setup_stand_by();
    pt_schedule_init();
    add_hooks();
}

/* A hook is offered only where the command exists below it. */
static PFN_vkVoidFunction hook_over(PFN_vkVoidFunction below, const char *name)
{
    const struct pt_spelling *known = below ? pt_spelling_of(name) : NULL;
    PFN_vkVoidFunction hook = known ? pt_dispatch_hook(known->command) : NULL;
    /* The replay app always asks for a window, whose display would pace the loops. */
    if (below && pt_setup_is_replay() && strcmp(name, "vkCreateAndroidSurfaceKHR") == 0)
        return (PFN_vkVoidFunction)pt_surface_create;
    if (below && !known && pt_setup()->holds && strncmp(name, "vkCmd", 5) == 0) {
        hook = pt_unknown_command_stub(name);
        if (!hook)
            pt_output_notice(
                PT_NOTICE_UNSOUND,
                "passtime cannot repeat %s. If the app calls it, that work is not measured.", name);
    }
    return hook ? hook : below;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_look_up_in_device(VkDevice device, const char *name)
{
    if (strcmp(name, "vkGetDeviceProcAddr") == 0)
        return (PFN_vkVoidFunction)pt_look_up_in_device;
    return hook_over(pt_device_of(device)->next(device, name), name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL pt_look_up_in_instance(VkInstance instance,
                                                                const char *name)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } own[] = {{"vkGetInstanceProcAddr", (PFN_vkVoidFunction)pt_look_up_in_instance},
               {"vkGetDeviceProcAddr", (PFN_vkVoidFunction)pt_look_up_in_device},
               {"vkCreateInstance", (PFN_vkVoidFunction)pt_instance_create},
               {"vkCreateDevice", (PFN_vkVoidFunction)pt_layer_create_device},
               {"vkCreateHeadlessSurfaceEXT", (PFN_vkVoidFunction)pt_surface_create}};
    for (size_t i = 0; i < PT_COUNT(own); i++)
        if (strcmp(name, own[i].name) == 0)
            return own[i].function;
    const struct pt_instance *known = instance ? pt_instance_of(instance) : NULL;
    return known ? hook_over(known->next(instance, name), name) : NULL;
}
