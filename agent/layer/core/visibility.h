/* Shows only the GPU that the setup names, and hides the extensions that it names. */
#ifndef PT_LAYER_VISIBILITY_H
#define PT_LAYER_VISIBILITY_H
#include "agent/layer/core/dispatch.h"

extern const struct pt_hook pt_visibility_hooks[];
#endif
