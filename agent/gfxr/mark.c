#include "agent/gfxr/frames.h"
#include "base/endian.h"
#include "wire/protocol.h"

enum {
    /* The queue, a count, a pointer's attributes, the fence and the result. */
    EMPTY_SUBMIT_BYTES = 8 + 4 + 4 + 8 + 4,
    NULL_POINTER = 1,
    /* VkResult */
    NOT_READY = 1,
    TIMEOUT = 2,
    EVENT_RESET = 4,
};

struct copy {
    const struct pt_gfxr *gfxr;
    FILE *out;
    uint64_t done, total; /* `done` is how far the file has been copied or skipped */
    pt_gfxr_progress *progress;
    pt_bytes arguments;
    struct pt_error *err;
};

static bool put(struct copy *copy, const void *data, size_t size)
{
    return fwrite(data, 1, size, copy->out) == size ||
           PT_FAIL_ERRNO(copy->err, "cannot write its copy");
}

static bool copy_up_to(struct copy *copy, uint64_t end)
{
    const uint64_t report_bytes = 32 << 20;
    uint8_t buffer[1 << 16];
    fseeko(copy->gfxr->file, (off_t)copy->done, SEEK_SET);
    while (copy->done < end) {
        size_t size = (size_t)PT_MIN(sizeof buffer, end - copy->done);
        if (fread(buffer, 1, size, copy->gfxr->file) != size)
            return PT_FAIL(copy->err, "it could not be read to its end");
        copy->done += size;
        if (!put(copy, buffer, size) || (copy->done % report_bytes < size &&
                                         !copy->progress(copy->done, copy->total, copy->err)))
            return false;
    }
    return true;
}

/* Empty submits to the queue that `model` uses. */
static bool put_marker(struct copy *copy, uint64_t at, const struct pt_gfxr_block *model)
{
    if (!copy_up_to(copy, at) || !pt_gfxr_arguments(copy->gfxr, model, &copy->arguments, copy->err))
        return false;
    uint8_t block[PT_GFXR_BLOCK_HEADER + 12 + EMPTY_SUBMIT_BYTES] = {0};
    pt_put_u64(block, sizeof block - PT_GFXR_BLOCK_HEADER);
    pt_put_u32(block + 8, PT_GFXR_CALL);
    pt_put_u32(block + 12, PT_GFXR_QUEUE_SUBMIT);
    pt_put_u64(block + 16, model->number);
    pt_put_u64(block + 24, pt_get_u64(copy->arguments.items));
    pt_put_u32(block + 36, NULL_POINTER);
    for (int i = 0; i < PT_MARKER_SUBMITS; i++)
        if (!put(copy, block, sizeof block))
            return false;
    return true;
}

/* The result with which a poll tells the app nothing; 0 for any other call. */
static uint32_t idle_result(const struct pt_gfxr_block *block)
{
    switch (block->type == PT_GFXR_CALL ? block->id : 0) {
    case PT_GFXR_GET_FENCE_STATUS:
        return NOT_READY;
    case PT_GFXR_GET_EVENT_STATUS:
        return EVENT_RESET;
    case PT_GFXR_WAIT_FOR_FENCES:
    case PT_GFXR_WAIT_SEMAPHORES:
    case PT_GFXR_WAIT_SEMAPHORES_KHR:
        return TIMEOUT;
    default:
        return 0;
    }
}

/* Three kinds of block do nothing and are left out: polls that found nothing finished, which would
 * end a segment; the app's own empty submits, which could pass for a marker; and frame markers,
 * which an older replayer would report as skipped. */
static bool judge(struct copy *copy, const struct pt_gfxr_block *block, bool *keep)
{
    *keep = block->type != PT_GFXR_FRAME_MARKER;
    if (!idle_result(block) && !pt_gfxr_is_submit(block))
        return true;
    if (!pt_gfxr_arguments(copy->gfxr, block, &copy->arguments, copy->err))
        return false;
    const uint8_t *start = copy->arguments.items, *result = start + copy->arguments.count - 4;
    if (idle_result(block))
        *keep = pt_get_u32(result) != idle_result(block);
    else
        *keep = pt_get_u32(start + 8) != 0 || pt_get_u64(result - 8) != 0;
    return true;
}

static bool copy_blocks(struct copy *copy, const struct pt_gfxr_frame *frame)
{
    /* The first submit may be that of Android's views, which our layer does not see. Only in the
     * first frame may the queue that presents be yet to come. */
    const struct pt_gfxr_block *first_model =
        frame->presents && frame->number > 1 ? &frame->last_on_queue : &frame->first_submit;
    struct pt_gfxr_block block;
    for (uint64_t at = copy->gfxr->first_block; at < frame->end; at = block.end) {
        bool keep;
        if (!pt_gfxr_block_at(copy->gfxr, at, &block))
            return PT_FAIL(copy->err, "it changed while it was being read");
        if ((at == frame->first_submit.start && !put_marker(copy, at, first_model)) ||
            !judge(copy, &block, &keep) || (!keep && !copy_up_to(copy, at)))
            return false;
        if (!keep)
            copy->done = block.end;
        if (block.end == frame->work_end && !put_marker(copy, block.end, &frame->last_on_queue))
            return false;
    }
    return copy_up_to(copy, frame->end);
}

bool pt_gfxr_mark(const struct pt_gfxr *gfxr, const struct pt_gfxr_frame *frame, FILE *out,
                  pt_gfxr_progress *progress, struct pt_error *err)
{
    struct copy copy = {gfxr, out, .total = frame->end, .progress = progress, .err = err};
    bool ok = copy_blocks(&copy, frame) &&
              (fflush(out) == 0 || PT_FAIL_ERRNO(err, "cannot write its copy"));
    PT_VEC_FREE(&copy.arguments);
    return ok;
}
