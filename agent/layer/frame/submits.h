/* The hooks for the calls that give a queue work. */
#ifndef PT_LAYER_SUBMITS_H
#define PT_LAYER_SUBMITS_H
#include "agent/layer/core/dispatch.h"

extern const struct pt_hook pt_submit_hooks[];
#endif
