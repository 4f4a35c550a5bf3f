/* A capture on disk, open at one of its frames. */
#ifndef PT_AGENT_GFXR_FILE_H
#define PT_AGENT_GFXR_FILE_H
#include "agent/gfxr/frames.h"

struct pt_gfxr_file {
    struct pt_gfxr gfxr;
    struct pt_gfxr_frame frame;
};

/* As pt_gfxr_find_submits if any are given, or else as pt_gfxr_find_frame. On success, the caller
 * closes gfxr.file. */
bool pt_gfxr_file_open(const char *path, uint32_t frame, struct pt_submits submits,
                       struct pt_gfxr_file *out, struct pt_error *err);
#endif
