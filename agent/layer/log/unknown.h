/* vkCmd commands that are newer than this build. They go to the driver as they are, and the log
 * notes that it is not whole. */
#ifndef PT_LAYER_UNKNOWN_H
#define PT_LAYER_UNKNOWN_H
#include "agent/layer/core/device.h"

/* NULL when there are too many. */
PFN_vkVoidFunction pt_unknown_command_stub(const char *name);
#endif
