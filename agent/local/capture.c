#include "agent/local/capture.h"

#include "agent/gfxr/install.h"

#include <string.h>

enum {
    /* These SDKs export neither a trigger nor their poll of the hotkey. */
    FIRST_WITHOUT_TRIGGER = 313,
    LAST_WITHOUT_TRIGGER = 341,
};

/* Without frames or a hotkey, the capture layer writes everything from the start. "%.0u" prints
 * nothing for 0. */
static bool add_range(const struct pt_app *app, struct pt_launch *launch)
{
    struct pt_setup *setup = &launch->setup;
    return pt_strings_add(&setup->others, "GFXRECON_CAPTURE_FRAMES=%u", PT_FRAME_NEVER) &&
           pt_strings_add(&setup->others, "GFXRECON_CAPTURE_TRIGGER=") &&
           pt_strings_add(&setup->chosen, "GFXRECON_CAPTURE_FRAMES=%.0u", app->last_frame) &&
           pt_strings_add(&setup->chosen, "GFXRECON_CAPTURE_TRIGGER=%s",
                          pt_app_is_triggered(app) ? PT_HOTKEY : "") &&
           pt_strings_add(&launch->forced, "GFXRECON_CAPTURE_TRIGGER_FRAMES%s",
                          pt_app_is_triggered(app) ? "=1" : "") &&
           (!app->target->submits.last ||
            pt_strings_add(&launch->forced, "GFXRECON_CAPTURE_FILE_FLUSH=true"));
}

/* Page guards would change the app: a read() into mapped memory fails under them. Their settings
 * are for a user who asks for them. */
static bool add_settings(const char *folder, struct pt_launch *launch)
{
    pt_strings *defaults = &launch->defaults, *forced = &launch->forced;
    return pt_strings_add(defaults, "GFXRECON_LOG_LEVEL=warning") &&
           (getenv("GFXRECON_MEMORY_TRACKING_MODE") ||
            pt_strings_add(defaults, "GFXRECON_MEMORY_TRACKING_MODE=unassisted")) &&
           pt_strings_add(defaults, "GFXRECON_PAGE_GUARD_ALIGN_BUFFER_SIZES=true") &&
           pt_strings_add(defaults, "GFXRECON_PAGE_GUARD_UNBLOCK_SIGSEGV=true") &&
           pt_strings_add(forced, "GFXRECON_CAPTURE_FILE=%s/app.gfxr", folder) &&
           pt_strings_add(forced, "GFXRECON_CAPTURE_FILE_TIMESTAMP=false") &&
           pt_strings_add(forced, "GFXRECON_CAPTURE_USE_ASSET_FILE=false");
}

/* GFXReconstruct 0.9.18 ignores the stride of vkCmdDrawMultiEXT, and so records garbage for Zink,
 * which can make the same draws one by one. It also leaves out the libraries of ANGLE's pipelines.
 */
static bool avoid_its_faults(const struct pt_target *target, const struct pt_path *replayer,
                             struct pt_launch *launch)
{
    const char *const disabled = "ANGLE_FEATURE_OVERRIDES_DISABLED";
    const bool zink =
        target->gl == PT_GL_ZINK ||
        strcmp(pt_target_variable(target, "MESA_LOADER_DRIVER_OVERRIDE"), "zink") == 0;
    if ((!zink && target->gl != PT_GL_ANGLE) || !pt_replayer_version(replayer).is_old)
        return true;
    return target->gl == PT_GL_ANGLE
               ? pt_strings_add(&launch->forced, "%s=supportsGraphicsPipelineLibrary:%s", disabled,
                                pt_target_variable(target, disabled))
               : pt_strings_add(&launch->setup.hidden, "VK_EXT_multi_draw");
}

bool pt_local_prepare_capture(struct pt_capturing *capturing, const struct pt_app *app,
                              struct pt_launch *launch)
{
    struct pt_error *why = &capturing->off;
    struct pt_path replayer;
    return pt_find_replayer(&replayer, why) &&
           pt_find_capture_layer(app->target, &replayer, &launch->upper, why) &&
           ((add_settings(capturing->folder.text, launch) && add_range(app, launch) &&
             avoid_its_faults(app->target, &replayer, launch)) ||
            PT_FAIL_MEMORY(why));
}

static bool lacks_trigger(void)
{
    struct pt_path replayer;
    if (!pt_find_replayer(&replayer, &(struct pt_error){""}))
        return false;
    const uint32_t version = pt_replayer_version(&replayer).header_version;
    return version >= FIRST_WITHOUT_TRIGGER && version <= LAST_WITHOUT_TRIGGER;
}

void pt_local_explain_no_capture(const struct pt_app *app, struct pt_error *why)
{
    if (pt_app_is_triggered(app) && lacks_trigger())
        pt_error_append(why,
                        "; passtime cannot trigger the GFXReconstruct of SDKs 1.4.%d to 1.4.%d, so "
                        "use --frame, or a newer SDK",
                        FIRST_WITHOUT_TRIGGER, LAST_WITHOUT_TRIGGER);
}
