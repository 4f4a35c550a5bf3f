/* The copy of a capture that the replayer runs: cut after one frame, which has markers round it. */
#ifndef PT_GFXR_REPLAY_FILE_H
#define PT_GFXR_REPLAY_FILE_H
#include "agent/gfxr/needs.h"
#include "base/file.h"
#include "wire/protocol.h"

struct pt_replay_file {
    struct pt_path path;
    struct pt_gfxr_needs needs;
    bool presents; /* or need not, being a range of submits */
    uint32_t newest_call;
    uint32_t serial; /* tells it from every earlier copy */
    bool rebind;     /* set by the caller, on learning that it was made on another GPU */
};

/* Makes the copy of target->capture, unless it is one of the last two. NULL, with *err set, on
 * failure. */
struct pt_replay_file *pt_replay_file_make(const struct pt_target *target, struct pt_error *err);
#endif
