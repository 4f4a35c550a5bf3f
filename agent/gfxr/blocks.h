/* Reads a GFXReconstruct capture block by block, in constant memory. */
#ifndef PT_AGENT_GFXR_BLOCKS_H
#define PT_AGENT_GFXR_BLOCKS_H
#include "base/error.h"
#include "base/vec.h"

#include <stdio.h>

#define PT_GFXR_BLOCK_HEADER 12 /* the size of the body, and the type */

enum pt_gfxr_block_type {
    PT_GFXR_FRAME_MARKER = 1,
    PT_GFXR_STATE_MARKER = 2,
    PT_GFXR_METADATA = 3,
    PT_GFXR_CALL = 4,
    PT_GFXR_ANNOTATION = 5,
};

enum pt_gfxr_marker {
    PT_GFXR_BEGIN = 1,
    PT_GFXR_END = 2,
};

enum pt_gfxr_metadata {
    PT_GFXR_DEVICE_PROPERTIES = 0x1000b,
    PT_GFXR_BLOCKS_FROM_FILE = 0x10022,
};

enum pt_gfxr_call {
    PT_GFXR_CREATE_INSTANCE = 0x11000,
    PT_GFXR_DESTROY_INSTANCE = 0x11001,
    PT_GFXR_CREATE_DEVICE = 0x1100b,
    PT_GFXR_QUEUE_SUBMIT = 0x11012,
    PT_GFXR_GET_FENCE_STATUS = 0x11026,
    PT_GFXR_WAIT_FOR_FENCES = 0x11027,
    PT_GFXR_GET_EVENT_STATUS = 0x1102c,
    PT_GFXR_QUEUE_PRESENT = 0x110ae,
    PT_GFXR_GET_BUFFER_ADDRESS_EXT = 0x11157,
    PT_GFXR_WAIT_SEMAPHORES_KHR = 0x11172,
    PT_GFXR_SIGNAL_SEMAPHORE_KHR = 0x11173,
    PT_GFXR_GET_BUFFER_ADDRESS_KHR = 0x11178,
    PT_GFXR_WAIT_SEMAPHORES = 0x11184,
    PT_GFXR_SIGNAL_SEMAPHORE = 0x11185,
    PT_GFXR_GET_BUFFER_ADDRESS = 0x11186,
    PT_GFXR_QUEUE_SUBMIT_2_KHR = 0x11230,
    PT_GFXR_QUEUE_SUBMIT_2 = 0x11257,
};

struct pt_gfxr {
    FILE *file; /* borrowed */
    uint64_t size;
    uint64_t first_block;
    uint32_t compression;
};

struct pt_gfxr_block {
    uint64_t start, end; /* in the file, with its header */
    uint32_t type;
    bool compressed;
    uint32_t id;     /* which call, metadata or marker it is */
    uint64_t number; /* a call's thread, or a marker's frame */
};

/* Checks the header of a file that can seek. */
bool pt_gfxr_open(struct pt_gfxr *gfxr, FILE *file, struct pt_error *err);
/* False if no whole block starts there: the file ends, was cut off or is damaged. */
bool pt_gfxr_block_at(const struct pt_gfxr *gfxr, uint64_t start, struct pt_gfxr_block *out);
/* Replaces *out by what follows a block's id and thread: for a call, its arguments and result. */
bool pt_gfxr_arguments(const struct pt_gfxr *gfxr, const struct pt_gfxr_block *block, pt_bytes *out,
                       struct pt_error *err);

static inline bool pt_gfxr_is_submit(const struct pt_gfxr_block *block)
{
    return block->type == PT_GFXR_CALL &&
           (block->id == PT_GFXR_QUEUE_SUBMIT || block->id == PT_GFXR_QUEUE_SUBMIT_2 ||
            block->id == PT_GFXR_QUEUE_SUBMIT_2_KHR);
}
#endif
