/* Finds GFXReconstruct and our layer, and sets up a process's environment to load them. */
#ifndef PT_AGENT_TOOLS_H
#define PT_AGENT_TOOLS_H
#include "base/file.h"

bool pt_find_replayer(struct pt_path *out, struct pt_error *err);

/* Each adds to a list of changes, as pt_spawn takes them.
 * The capture layer, and ours below it: above, it would hide the presents and no file be written.
 */
bool pt_env_for_capture(pt_strings *env, struct pt_error *err);
/* The validation layer, and ours below it, so that only the app's own calls are checked. */
bool pt_env_for_validation(pt_strings *env, struct pt_error *err);
/* Our layer alone. */
bool pt_env_for_following(pt_strings *env, struct pt_error *err);
/* Our layer, as an implicit one: the replayer looks for the headless extension only in those. */
bool pt_env_for_replay(pt_strings *env, struct pt_error *err);

/* Whether the kernel shows a GPU. */
bool pt_machine_has_gpu(void);
#endif
