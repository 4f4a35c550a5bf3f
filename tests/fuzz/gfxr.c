/* GFXReconstruct captures: finding a frame or submits, reading its needs, and marking a copy. */
#include "agent/gfxr/frames.h"
#include "agent/gfxr/needs.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>

static bool go_on(uint64_t done, uint64_t total, struct pt_error *err)
{
    HOLDS(done <= total && err);
    return true;
}

static bool is_whole(FILE *file)
{
    struct pt_error err;
    struct pt_gfxr gfxr;
    struct pt_gfxr_block block;
    HOLDS(file && pt_gfxr_open(&gfxr, file, &err));
    uint64_t at = gfxr.first_block;
    while (pt_gfxr_block_at(&gfxr, at, &block))
        at = block.end;
    fclose(file);
    return at == gfxr.size;
}

static bool mark(const struct pt_gfxr *gfxr, const struct pt_gfxr_frame *frame)
{
    struct pt_error err;
    struct pt_gfxr_needs needs = {0};
    char *copy = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&copy, &size);
    const bool marked = pt_gfxr_needs_read(gfxr, frame->end, &needs, &err) &&
                        pt_gfxr_mark(gfxr, frame, out, go_on, &err);
    fclose(out);
    HOLDS(!marked || is_whole(fmemopen(copy, size, "rb")));
    PT_EACH (name, &needs.assets)
        HOLDS(**name && !strchr(*name, '/'));
    pt_gfxr_needs_free(&needs);
    free(copy);
    return marked;
}

bool fuzz_gfxr(const uint8_t *data, size_t size)
{
    struct pt_error err;
    struct pt_gfxr gfxr;
    struct pt_gfxr_frame frame;
    bool valid = false;
    FILE *file = size ? fmemopen((void *)data, size, "rb") : NULL;
    if (file && pt_gfxr_open(&gfxr, file, &err)) {
        valid = pt_gfxr_find_frame(&gfxr, 0, &frame, &err) && mark(&gfxr, &frame);
        if (pt_gfxr_find_frame(&gfxr, 2, &frame, &err))
            mark(&gfxr, &frame);
        if (pt_gfxr_find_submits(&gfxr, (struct pt_submits){1, 1 + size % 2}, &frame, &err))
            mark(&gfxr, &frame);
    }
    if (file)
        fclose(file);
    return valid;
}
