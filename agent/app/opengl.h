/* Runs an OpenGL app on Vulkan, through Zink or ANGLE. */
#ifndef PT_AGENT_OPENGL_H
#define PT_AGENT_OPENGL_H
#include "base/error.h"
#include "wire/records.h"

/* Adds what target->gl needs to a list of changes, as pt_spawn takes them. They must come after the
 * target's own, whose library path they extend. */
bool pt_env_for_opengl(const struct pt_target *target, pt_strings *env, struct pt_error *err);
#endif
