/* The hooks for the calls by which an app learns that work has finished. */
#ifndef PT_LAYER_HIDING_H
#define PT_LAYER_HIDING_H
#include "agent/layer/core/dispatch.h"

extern const struct pt_hook pt_hiding_hooks[];
#endif
