#include "agent/gfxr/frames.h"

#include "wire/protocol.h"

#include <inttypes.h>

struct scan {
    struct pt_gfxr_frame open, last; /* `last` has the number 0 until a frame has ended */
    uint32_t first_number;
    bool in_state;     /* the calls that rebuild what came before the first frame */
    bool uses_markers; /* once a file has frame markers, presents end no frames */
};

static void end_frame(struct scan *scan, uint64_t end)
{
    scan->last = scan->open;
    scan->last.end = end;
    scan->open = (struct pt_gfxr_frame){.number = scan->last.number + 1,
                                        .newest_call = scan->last.newest_call};
}

static void take_call(struct scan *scan, const struct pt_gfxr_block *block)
{
    struct pt_gfxr_frame *frame = &scan->open;
    if (block->id >> 16 == PT_GFXR_QUEUE_SUBMIT >> 16)
        frame->newest_call = PT_MAX(frame->newest_call, block->id);
    if (scan->in_state)
        return;
    if (pt_gfxr_is_submit(block)) {
        if (!frame->first_submit.end)
            frame->first_submit = *block;
        frame->last_on_queue = *block;
        frame->work_end = block->end;
        frame->presents = false;
    } else if (block->id == PT_GFXR_QUEUE_PRESENT) {
        frame->last_on_queue = *block;
        frame->work_end = block->start;
        frame->presents = true;
        if (!scan->uses_markers)
            end_frame(scan, block->end);
    } else if (!frame->presents && (block->id == PT_GFXR_SIGNAL_SEMAPHORE ||
                                    block->id == PT_GFXR_SIGNAL_SEMAPHORE_KHR)) {
        frame->work_end = block->end; /* it may set a submit going */
    }
}

static void take_block(struct scan *scan, const struct pt_gfxr_block *block)
{
    if (block->type == PT_GFXR_CALL) {
        take_call(scan, block);
    } else if (block->type == PT_GFXR_STATE_MARKER) {
        scan->in_state = block->id == PT_GFXR_BEGIN;
        if (!scan->last.number && block->number > 0 && block->number < INT32_MAX)
            scan->open.number = scan->first_number = (uint32_t)block->number;
    } else if (block->type == PT_GFXR_FRAME_MARKER && block->id == PT_GFXR_END) {
        /* The first marker may follow a present that has ended its frame already. */
        if (scan->uses_markers || !scan->last.number || scan->open.first_submit.end) {
            end_frame(scan, block->end);
            scan->last.ends_at_marker = true;
        }
        scan->uses_markers = true;
    }
}

bool pt_gfxr_find_frame(const struct pt_gfxr *gfxr, uint32_t wanted, struct pt_gfxr_frame *out,
                        struct pt_error *err)
{
    struct scan scan = {.open.number = 1, .first_number = 1};
    struct pt_gfxr_block block;
    uint32_t goal = wanted ? wanted : PT_DEFAULT_FRAME;
    uint64_t at = gfxr->first_block;
    for (; scan.last.number != goal && pt_gfxr_block_at(gfxr, at, &block); at = block.end)
        take_block(&scan, &block);

    bool whole = at == gfxr->size && !scan.in_state;
    if (!scan.last.number && whole && scan.open.first_submit.end)
        end_frame(&scan, at);
    if (scan.last.number == goal || (scan.last.number && !wanted && whole)) {
        *out = scan.last;
        return true;
    }
    if (!scan.last.number)
        return whole ? PT_FAIL(err, "it holds no frame: nothing is submitted or presented")
                     : PT_FAIL(err,
                               "it is damaged or cut off at byte %" PRIu64
                               ", before its first frame ends",
                               at);
    if (whole)
        pt_error_set(err, "it has no frame %u", goal);
    else
        pt_error_set(err, "it is damaged or cut off at byte %" PRIu64, at);
    if (scan.first_number == scan.last.number)
        pt_error_append(err, "; --frame can be only %u", scan.first_number);
    else
        pt_error_append(err, "; --frame can be %u to %u", scan.first_number, scan.last.number);
    return false;
}
