#include "model/private.h"

#include "base/file.h"
#include "base/text.h"
#include "wire/protocol.h"

#include <string.h>

/* By whole names, since a prefix such as VK_ or AMD_ also begins the names of tokens and licence
 * keys. None of these takes a path. */
static const char driver_settings[] =
    " ACO_DEBUG AMD_DEBUG AMD_VULKAN_ICD ANGLE_FEATURE_OVERRIDES_DISABLED"
    " ANGLE_FEATURE_OVERRIDES_ENABLED ANV_DEBUG DRI_PRIME DXVK_FRAME_RATE DXVK_HUD FD_MESA_DEBUG"
    " GALLIUM_DRIVER GALLIVM_PERF GFXRECON_MEMORY_TRACKING_MODE INTEL_DEBUG INTEL_SIMD_DEBUG"
    " IR3_SHADER_DEBUG LIBGL_ALWAYS_SOFTWARE LP_DEBUG LP_NATIVE_VECTOR_WIDTH LP_NUM_THREADS LP_PERF"
    " LVP_DEBUG MESA_GLSL_VERSION_OVERRIDE MESA_GL_VERSION_OVERRIDE MESA_LOADER_DRIVER_OVERRIDE"
    " MESA_SHADER_CACHE_DISABLE MESA_VK_DEVICE_SELECT MESA_VK_VERSION_OVERRIDE MESA_VK_WSI_DEBUG"
    " MESA_VK_WSI_PRESENT_MODE NAK_DEBUG NIR_DEBUG NVK_DEBUG PANVK_DEBUG PAN_MESA_DEBUG RADV_DEBUG"
    " RADV_FORCE_VRS RADV_PERFTEST RADV_TEX_ANISO TU_DEBUG V3D_DEBUG VKD3D_CONFIG "
    "VK_INSTANCE_LAYERS"
    " VK_LOADER_DEBUG ZINK_DEBUG ZINK_DESCRIPTORS __GL_SHADER_DISK_CACHE __GL_SYNC_TO_VBLANK"
    " __GL_THREADED_OPTIMIZATIONS __NV_PRIME_RENDER_OFFLOAD __VK_LAYER_NV_optimus mesa_glthread"
    " vblank_mode ";

static bool add_variable(pt_strings *env, const char *entry)
{
    const int length = (int)strcspn(entry, "=");
    const struct pt_path word = pt_path_of(" %.*s ", length, entry);
    const bool known = *word.text && strstr(driver_settings, word.text);
    return pt_strings_add(env, "%.*s", known ? INT_MAX : length, entry);
}

bool pt_public_target(const struct pt_target *whole, struct pt_target *out)
{
    *out = *whole;
    out->argv = out->env = (pt_strings){0};
    out->cwd = out->angle = "";
    out->capture = whole->capture ? (char *)pt_path_base(whole->capture) : "";
    bool ok = whole->sample || !whole->argv.count ||
              pt_strings_add(&out->argv, "%s", pt_app_short_name(*whole->argv.items).text);
    PT_EACH (entry, &whole->env)
        ok = ok && add_variable(&out->env, *entry);
    return ok;
}

void pt_public_target_free(struct pt_target *target)
{
    pt_strings_free(&target->argv);
    pt_strings_free(&target->env);
}

struct pt_error pt_public_message(const char *message)
{
    struct pt_error kept = {""};
    for (const char *quote; (quote = strstr(message, PT_QUOTE_HEAD));) {
        pt_error_append(&kept, "%.*s", (int)(quote - message), message);
        message = quote + strlen(PT_QUOTE_HEAD);
        while (pt_starts_with(message, PT_QUOTE_LINE))
            message += 1 + strcspn(message + 1, "\n");
    }
    pt_error_append(&kept, "%s", message);
    return kept;
}
