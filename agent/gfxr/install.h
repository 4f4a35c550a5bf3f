/* Finds the parts of GFXReconstruct on this machine. */
#ifndef PT_AGENT_GFXR_INSTALL_H
#define PT_AGENT_GFXR_INSTALL_H
#include "agent/app/layers.h"
#include "agent/gfxr/names.h"

bool pt_find_replayer(struct pt_path *out, struct pt_error *err);
/* The one that came with that replayer, if any did, since it writes what that reads. */
bool pt_find_capture_layer(const struct pt_target *target, const struct pt_path *replayer,
                           struct pt_upper_layer *out, struct pt_error *err);
/* Whether its version is before 1.0. It runs the program, and blocks. */
bool pt_replayer_is_old(const struct pt_path *replayer);
#endif
