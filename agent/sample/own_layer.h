/* Android's loader puts layers only into apps. So the sample for Android makes each Vulkan call
 * through the layer that PT_OWN_LAYER_VARIABLE names, and has the loader below that. This header
 * comes before each of its files. */
#ifndef PT_SAMPLE_OWN_LAYER_H
#define PT_SAMPLE_OWN_LAYER_H
#include <vulkan/vulkan.h>

/* Never NULL for a command that the instance has. */
PFN_vkVoidFunction sample_look_up(const char *name);

/* Defines each command as SAMPLE_CALL of itself. */
#define SAMPLE_CALL(name) ((PFN_##name)sample_look_up(#name))
#include "agent/sample/generated/calls.h"
#endif
