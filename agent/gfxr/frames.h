/* Finds a frame in a capture, and writes a copy in which our layer can find it too. */
#ifndef PT_AGENT_GFXR_FRAMES_H
#define PT_AGENT_GFXR_FRAMES_H
#include "agent/gfxr/blocks.h"
#include "wire/records.h"

struct pt_gfxr_frame {
    uint32_t number; /* as the app counted, from 1 */
    bool presents;
    bool ends_at_marker; /* which the capture layer wrote, at a present or elsewhere */
    struct pt_gfxr_block first_submit;  /* all zeroes if it has none */
    struct pt_gfxr_block last_on_queue; /* its last submit or present */
    uint64_t work_end;                  /* before that present, or after its last work */
    uint64_t end;
    uint32_t newest_call; /* the highest Vulkan call id up to its end */
};

/* With `wanted` 0: the default frame if the file has it, or else its last. A file without any end
 * of frame is one frame. What follows the frame may be cut off. */
bool pt_gfxr_find_frame(const struct pt_gfxr *gfxr, uint32_t wanted, struct pt_gfxr_frame *out,
                        struct pt_error *err);

#define PT_GFXR_SPANS_PRESENT "--submits cannot span a present" /* in that error's message */

/* The submits are counted from 1, after any state that the file starts with. They must lie in one
 * frame, whose number they get. */
bool pt_gfxr_find_submits(const struct pt_gfxr *gfxr, struct pt_submits wanted,
                          struct pt_gfxr_frame *out, struct pt_error *err);

/* Called after every few megabytes of a copy. False stops it. */
typedef bool pt_gfxr_progress(uint64_t done, uint64_t total, struct pt_error *err);

/* Copies the file up to the frame's end, with markers round the frame's submits. */
bool pt_gfxr_mark(const struct pt_gfxr *gfxr, const struct pt_gfxr_frame *frame, FILE *out,
                  pt_gfxr_progress *progress, struct pt_error *err);
#endif
