/* Finds a range of submits, which stands in for a frame where an app presents none. */
#include "agent/gfxr/frames.h"

struct scan {
    struct pt_submits wanted;
    struct pt_gfxr_frame frame;
    uint32_t count;
    bool in_state;
    uint32_t present_after; /* a submit of the range, other than its last; or 0 */
};

/* False at the first call that lies beyond the range. */
static bool take_call(struct scan *scan, const struct pt_gfxr_block *block)
{
    struct pt_gfxr_frame *frame = &scan->frame;
    bool submits = pt_gfxr_is_submit(block), presents = block->id == PT_GFXR_QUEUE_PRESENT;
    bool complete = scan->count == scan->wanted.last;
    if (complete && (submits || presents))
        return false;
    if (!complete && block->id >> 16 == PT_GFXR_QUEUE_SUBMIT >> 16)
        frame->newest_call = PT_MAX(frame->newest_call, block->id);
    if (scan->in_state)
        return true;
    if (presents && scan->count >= scan->wanted.first) {
        scan->present_after = scan->count;
        return false;
    }
    frame->number += presents;
    if (submits && ++scan->count == scan->wanted.first)
        frame->first_submit = *block;
    if (submits)
        frame->last_on_queue = *block;
    /* A signal from the host may set the last submit going. */
    if (submits || block->id == PT_GFXR_SIGNAL_SEMAPHORE ||
        block->id == PT_GFXR_SIGNAL_SEMAPHORE_KHR)
        frame->end = frame->work_end = block->end;
    return true;
}

bool pt_gfxr_find_submits(const struct pt_gfxr *gfxr, struct pt_submits wanted,
                          struct pt_gfxr_frame *out, struct pt_error *err)
{
    if (wanted.first < 1 || wanted.first > wanted.last)
        return PT_FAIL(err, "%u-%u is not a valid range; --submits counts up from 1", wanted.first,
                       wanted.last);
    struct scan scan = {wanted, .frame.number = 1};
    struct pt_gfxr_block block;
    for (uint64_t at = gfxr->first_block; pt_gfxr_block_at(gfxr, at, &block); at = block.end) {
        if (block.type == PT_GFXR_CALL && !take_call(&scan, &block))
            break;
        if (block.type != PT_GFXR_STATE_MARKER)
            continue;
        scan.in_state = block.id == PT_GFXR_BEGIN;
        if (block.number > 0 && block.number < INT32_MAX)
            scan.frame.number = (uint32_t)block.number;
    }
    /* The replayer does GPU work of its own for a present, which would be counted. */
    if (scan.present_after)
        return PT_FAIL(err,
                       "frame %u ends after submit %u; " PT_GFXR_SPANS_PRESENT ", so end the "
                       "range there, or use --frame",
                       scan.frame.number, scan.present_after);
    if (!scan.count)
        return PT_FAIL(err, "it holds no submit");
    if (scan.count < wanted.last)
        return PT_FAIL(err, "it has no submit %u; --submits can go up to %u", wanted.last,
                       scan.count);
    *out = scan.frame;
    return true;
}
