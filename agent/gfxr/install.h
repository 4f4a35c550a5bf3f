/* Finds the parts of GFXReconstruct on this machine. */
#ifndef PT_AGENT_GFXR_INSTALL_H
#define PT_AGENT_GFXR_INSTALL_H
#include "agent/app/layers.h"
#include "agent/gfxr/names.h"

/* Looks in the configured folder, in VULKAN_SDK, on PATH, and then for the newest SDK in the usual
 * folders. */
bool pt_find_replayer(struct pt_path *out, struct pt_error *err);
/* The one that came with that replayer, if any did, since it writes what that reads. */
bool pt_find_capture_layer(const struct pt_target *target, const struct pt_path *replayer,
                           struct pt_upper_layer *out, struct pt_error *err);

struct pt_replayer_version {
    bool is_old;             /* before 1.0 */
    uint32_t header_version; /* as pt_gfxr_header_version gives it */
};

/* It runs the program, and blocks. */
struct pt_replayer_version pt_replayer_version(const struct pt_path *replayer);
#endif
