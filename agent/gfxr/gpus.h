#ifndef PT_AGENT_GFXR_GPUS_H
#define PT_AGENT_GFXR_GPUS_H
#include "agent/gfxr/blocks.h"

/* Appends the name of each GPU on which the capture creates a device before the offset `end`. */
bool pt_gfxr_gpus(const struct pt_gfxr *gfxr, uint64_t end, pt_strings *names,
                  struct pt_error *err);
#endif
