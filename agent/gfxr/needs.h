/* What a capture needs of the machine that replays it. */
#ifndef PT_AGENT_GFXR_NEEDS_H
#define PT_AGENT_GFXR_NEEDS_H
#include "agent/gfxr/blocks.h"

struct pt_gfxr_needs {
    pt_strings gpus;         /* the name of each on which it creates a device */
    pt_strings assets;       /* files beside it, which hold some of its blocks; plain names */
    uint32_t header_version; /* of the Vulkan headers that its capture layer was built with; or 0 */
    bool device_addresses;   /* the app asked for a buffer's */
};

/* Reads up to the offset `end`, into a zeroed *out. Free that also after a failure. */
bool pt_gfxr_needs_read(const struct pt_gfxr *gfxr, uint64_t end, struct pt_gfxr_needs *out,
                        struct pt_error *err);
void pt_gfxr_needs_free(struct pt_gfxr_needs *needs);

/* The last number of the Vulkan version that follows `lead` in the text: 357 of 1.4.357. It goes
 * on rising from one minor version to the next. 0 if there is none. */
uint32_t pt_gfxr_header_version(const char *text, const char *lead);
#endif
