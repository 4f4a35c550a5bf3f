#include "agent/gfxr/blocks.h"

#include "base/endian.h"

#include <inttypes.h>
#include <lz4.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum compression {
    NONE,
    LZ4,
    ZLIB,
    ZSTD,
};

enum {
    FILE_HEADER = 16,
    MOST_OPTIONS = 64,
    COMPRESSION_OPTION = 1,
    CALL_HEADER = 12, /* the id and the thread; if compressed, the plain size follows */
    MOST_ARGUMENT_BYTES = 4 << 20,
};

static bool read_at(const struct pt_gfxr *gfxr, uint64_t offset, void *out, size_t size)
{
    return fseeko(gfxr->file, (off_t)offset, SEEK_SET) == 0 &&
           fread(out, 1, size, gfxr->file) == size;
}

bool pt_gfxr_open(struct pt_gfxr *gfxr, FILE *file, struct pt_error *err)
{
    uint8_t header[FILE_HEADER], options[MOST_OPTIONS][8];
    if (fseeko(file, 0, SEEK_END) != 0)
        return PT_FAIL_ERRNO(err, "it cannot be read");
    *gfxr = (struct pt_gfxr){.file = file, .size = (uint64_t)ftello(file)};
    if (gfxr->size == 0)
        return PT_FAIL(err, "it is empty");
    if (!read_at(gfxr, 0, header, sizeof header) || memcmp(header, "GFXR", 4) != 0)
        return PT_FAIL(err, "it is not a GFXReconstruct capture");
    size_t count = pt_get_u32(header + 12);
    if (count > MOST_OPTIONS || !read_at(gfxr, FILE_HEADER, options, count * sizeof *options))
        return PT_FAIL(err, "its header is damaged");
    for (size_t i = 0; i < count; i++)
        if (pt_get_u32(options[i]) == COMPRESSION_OPTION)
            gfxr->compression = pt_get_u32(options[i] + 4);
    gfxr->first_block = FILE_HEADER + count * sizeof *options;
    return gfxr->compression <= ZSTD ||
           PT_FAIL(err, "it names an unknown compression, %u", gfxr->compression);
}

bool pt_gfxr_block_at(const struct pt_gfxr *gfxr, uint64_t start, struct pt_gfxr_block *out)
{
    const uint32_t compressed = UINT32_C(1) << 31;
    uint8_t head[PT_GFXR_BLOCK_HEADER + CALL_HEADER] = {0};
    uint64_t left = gfxr->size - start;
    if (left < PT_GFXR_BLOCK_HEADER ||
        !read_at(gfxr, start, head, (size_t)PT_MIN(sizeof head, left)))
        return false;
    uint64_t size = pt_get_u64(head);
    uint32_t type = pt_get_u32(head + 8);
    *out = (struct pt_gfxr_block){.start = start,
                                  .end = start + PT_GFXR_BLOCK_HEADER + size,
                                  .type = type & ~compressed,
                                  .compressed = type & compressed,
                                  .id = pt_get_u32(head + 12),
                                  .number = pt_get_u64(head + 16)};
    bool has_number = out->type == PT_GFXR_CALL || out->type <= PT_GFXR_STATE_MARKER;
    return size <= left - PT_GFXR_BLOCK_HEADER && (!has_number || size >= CALL_HEADER);
}

static bool expand(enum compression compression, const pt_bytes *packed, uint8_t *out, size_t size)
{
    uLongf got = size;
    switch (compression) {
    case LZ4:
        return LZ4_decompress_safe((const char *)packed->items, (char *)out, (int)packed->count,
                                   (int)size) == (int)size;
    case ZLIB:
        return uncompress(out, &got, packed->items, packed->count) == Z_OK && got == size;
    case ZSTD:
        return ZSTD_decompress(out, size, packed->items, packed->count) == size;
    default:
        return false;
    }
}

static bool read_rest(const struct pt_gfxr *gfxr, uint64_t start, uint64_t end, pt_bytes *out)
{
    const size_t size = (size_t)(end - start);
    out->count = 0;
    if (start >= end || !PT_RESERVE(out, size) || !read_at(gfxr, start, out->items, size))
        return false;
    out->count = size;
    return true;
}

bool pt_gfxr_arguments(const struct pt_gfxr *gfxr, const struct pt_gfxr_block *block, pt_bytes *out,
                       struct pt_error *err)
{
    uint64_t start = block->start + PT_GFXR_BLOCK_HEADER + CALL_HEADER;
    uint8_t size[8] = {0};
    bool ok = !block->compressed || read_at(gfxr, start, size, sizeof size);
    if (pt_get_u64(size) > MOST_ARGUMENT_BYTES || block->end - block->start > MOST_ARGUMENT_BYTES)
        return PT_FAIL(err, "the call at byte %" PRIu64 " passes the limit of %d MiB", block->start,
                       MOST_ARGUMENT_BYTES >> 20);
    if (block->compressed) {
        const size_t expanded = (size_t)pt_get_u64(size);
        pt_bytes packed = {0};
        out->count = 0;
        ok = ok && read_rest(gfxr, start + sizeof size, block->end, &packed) &&
             PT_RESERVE(out, expanded) && expand(gfxr->compression, &packed, out->items, expanded);
        out->count = ok ? expanded : 0;
        PT_VEC_FREE(&packed);
    } else {
        ok = read_rest(gfxr, start, block->end, out);
    }
    /* Each call that we read has a handle first and a result last. */
    return (ok && out->count >= 12) ||
           PT_FAIL(err, "it is damaged: the call at byte %" PRIu64 " cannot be read", block->start);
}
