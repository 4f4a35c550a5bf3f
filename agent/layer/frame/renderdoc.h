/* Has RenderDoc, whose layer lies below ours, capture what comes between these two calls. */
#ifndef PT_LAYER_FRAME_RENDERDOC_H
#define PT_LAYER_FRAME_RENDERDOC_H
#include "agent/layer/core/instance.h"

void pt_renderdoc_begin(const struct pt_instance *instance);
void pt_renderdoc_end(const struct pt_instance *instance);
#endif
