#include "agent/gfxr/gpus.h"

#include "base/endian.h"

#include <string.h>

enum {
    /* After its thread: the handle, five words, a UUID, and the name after its length. */
    NAME_OFFSET = 8 + 5 * 4 + 16 + 4,
    MOST_GPUS = 64,
};

struct gpu {
    uint64_t handle;
    char name[256];
    bool used;
};

static bool describes_gpu(const struct pt_gfxr_block *block)
{
    return block->type == PT_GFXR_METADATA && block->id == PT_GFXR_DEVICE_PROPERTIES;
}

bool pt_gfxr_gpus(const struct pt_gfxr *gfxr, uint64_t end, pt_strings *names, struct pt_error *err)
{
    struct gpu gpus[MOST_GPUS];
    size_t count = 0;
    pt_bytes body = {0};
    struct pt_gfxr_block block;
    bool ok = true;
    for (uint64_t at = gfxr->first_block; ok && at < end && pt_gfxr_block_at(gfxr, at, &block);
         at = block.end) {
        bool creates = block.type == PT_GFXR_CALL && block.id == PT_GFXR_CREATE_DEVICE;
        if (!creates && !describes_gpu(&block))
            continue;
        ok = pt_gfxr_arguments(gfxr, &block, &body, err);
        for (size_t i = 0; ok && creates && i < count; i++)
            gpus[i].used |= gpus[i].handle == pt_get_u64(body.items);
        if (ok && !creates && body.count > NAME_OFFSET && count < MOST_GPUS) {
            gpus[count] = (struct gpu){.handle = pt_get_u64(body.items)};
            memcpy(gpus[count].name, body.items + NAME_OFFSET,
                   PT_MIN(body.count - NAME_OFFSET, sizeof gpus->name - 1));
            count++;
        }
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = !gpus[i].used || pt_strings_add(names, "%s", gpus[i].name) || PT_FAIL_MEMORY(err);
    PT_VEC_FREE(&body);
    return ok;
}
