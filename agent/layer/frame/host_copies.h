/* Image copies that the host makes. They are counted and timed, and wait while a frame is measured:
 * a loop may be changing the image, and a snapshot would undo an upload. */
#ifndef PT_LAYER_HOST_COPIES_H
#define PT_LAYER_HOST_COPIES_H
#include "agent/layer/core/dispatch.h"

extern const struct pt_hook pt_host_copy_hooks[];
#endif
