#include "agent/gfxr/needs.h"

#include "base/endian.h"

#include <string.h>

enum {
    /* After its thread: the handle, five words, a UUID, and the name after its length. */
    GPU_NAME_OFFSET = 8 + 5 * 4 + 16 + 4,
    /* After its thread: a number of blocks, their offset, and the name after its length. */
    ASSET_NAME_OFFSET = 4 + 8 + 4,
    MOST_NAME_BYTES = 255,
    MOST_GPUS = 64,
    MOST_ASSETS = 64,
    LEAST_ANNOTATION_BYTES = 48, /* of one that can hold a version */
    MOST_ANNOTATION_BYTES = 1 << 16,
};

struct gpu {
    uint64_t handle;
    char name[MOST_NAME_BYTES + 1];
    bool used;
};

struct scan {
    struct pt_gfxr_needs *needs;
    struct gpu gpus[MOST_GPUS];
    size_t gpu_count;
    pt_bytes body;
    struct pt_error *err;
};

uint32_t pt_gfxr_header_version(const char *text, const char *lead)
{
    const char *at = strstr(text, lead);
    if (!at)
        return 0;
    at += strlen(lead);
    for (int part = 0; part < 2; part++) {
        at += strspn(at, "0123456789");
        if (*at++ != '.')
            return 0;
    }
    const size_t digits = strspn(at, "0123456789");
    return digits >= 1 && digits <= 4 ? (uint32_t)strtoul(at, NULL, 10) : 0;
}

static void copy_name(const pt_bytes *body, size_t offset, char name[MOST_NAME_BYTES + 1])
{
    const size_t length = PT_MIN(body->count - PT_MIN(offset, body->count), MOST_NAME_BYTES);
    if (length)
        memcpy(name, body->items + offset, length);
    name[length] = '\0';
}

static bool take_gpu(struct scan *scan)
{
    if (scan->body.count > GPU_NAME_OFFSET && scan->gpu_count < MOST_GPUS) {
        struct gpu *gpu = &scan->gpus[scan->gpu_count++];
        gpu->handle = pt_get_u64(scan->body.items);
        copy_name(&scan->body, GPU_NAME_OFFSET, gpu->name);
    }
    return true;
}

static bool take_device(struct scan *scan)
{
    for (size_t i = 0; i < scan->gpu_count; i++)
        scan->gpus[i].used |= scan->gpus[i].handle == pt_get_u64(scan->body.items);
    return true;
}

static bool take_asset(struct scan *scan)
{
    pt_strings *assets = &scan->needs->assets;
    char name[MOST_NAME_BYTES + 1];
    copy_name(&scan->body, ASSET_NAME_OFFSET, name);
    PT_EACH (known, assets)
        if (strcmp(*known, name) == 0)
            return true;
    if (!name[strspn(name, ".")] || strchr(name, '/'))
        return PT_FAIL(scan->err, "it names an asset file outside its own folder");
    if (assets->count == MOST_ASSETS)
        return PT_FAIL(scan->err, "it names more than %d asset files", MOST_ASSETS);
    return pt_strings_add(assets, "%s", name) || PT_FAIL_MEMORY(scan->err);
}

/* The upper half of the text's length comes before its label and the text, which is JSON. */
static bool take_annotation(struct scan *scan)
{
    if (!pt_bytes_append(&scan->body, "", 1))
        return PT_FAIL_MEMORY(scan->err);
    scan->needs->header_version =
        pt_gfxr_header_version((char *)scan->body.items + 4, "\"vulkan-version\": \"");
    return true;
}

static bool take_block(const struct pt_gfxr *gfxr, const struct pt_gfxr_block *block,
                       struct scan *scan)
{
    const uint32_t call = block->type == PT_GFXR_CALL ? block->id : 0;
    const uint32_t metadata = block->type == PT_GFXR_METADATA ? block->id : 0;
    const uint64_t size = block->end - block->start;
    bool (*take)(struct scan *) = NULL;
    scan->needs->device_addresses |= call == PT_GFXR_GET_BUFFER_ADDRESS ||
                                     call == PT_GFXR_GET_BUFFER_ADDRESS_KHR ||
                                     call == PT_GFXR_GET_BUFFER_ADDRESS_EXT;
    if (call == PT_GFXR_CREATE_DEVICE)
        take = take_device;
    else if (metadata == PT_GFXR_DEVICE_PROPERTIES)
        take = take_gpu;
    else if (metadata == PT_GFXR_BLOCKS_FROM_FILE)
        take = take_asset;
    else if (block->type == PT_GFXR_ANNOTATION && !scan->needs->header_version &&
             size >= LEAST_ANNOTATION_BYTES && size <= MOST_ANNOTATION_BYTES)
        take = take_annotation;
    return !take || (pt_gfxr_arguments(gfxr, block, &scan->body, scan->err) && take(scan));
}

bool pt_gfxr_needs_read(const struct pt_gfxr *gfxr, uint64_t end, struct pt_gfxr_needs *out,
                        struct pt_error *err)
{
    struct scan scan = {out, .err = err};
    struct pt_gfxr_block block;
    bool ok = true;
    for (uint64_t at = gfxr->first_block; ok && at < end && pt_gfxr_block_at(gfxr, at, &block);
         at = block.end)
        ok = take_block(gfxr, &block, &scan);
    for (size_t i = 0; ok && i < scan.gpu_count; i++)
        ok = !scan.gpus[i].used || pt_strings_add(&out->gpus, "%s", scan.gpus[i].name) ||
             PT_FAIL_MEMORY(err);
    PT_VEC_FREE(&scan.body);
    return ok;
}

void pt_gfxr_needs_free(struct pt_gfxr_needs *needs)
{
    pt_strings_free(&needs->gpus);
    pt_strings_free(&needs->assets);
}
