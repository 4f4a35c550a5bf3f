#include "base/endian.h"
#include "store/repack.h"
#include "store/store.h"
#include "wire/rpc.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>

static const uint8_t magic[] = {'P', 'A', 'S', 'S', 'T', 'I', 'M', 'E'};

enum {
    FILE_HEADER = sizeof magic + 4,
    /* The body's size and checksum, then a checksum of those two: without it, a damaged size
     * would look like a file that was cut off. */
    CHUNK_HEADER = 12,
};

static uint32_t checksum(const uint8_t *data, size_t size)
{
    return (uint32_t)crc32_z(0, data, size);
}

static bool pack_header(uint32_t version, pt_bytes *out, struct pt_error *err)
{
    uint8_t header[FILE_HEADER];
    memcpy(header, magic, sizeof magic);
    pt_put_u32(header + sizeof magic, version);
    return pt_bytes_append(out, header, sizeof header) || PT_FAIL_MEMORY(err);
}

bool pt_store_pack_header(pt_bytes *out, struct pt_error *err)
{
    return pack_header(PT_STORE_VERSION, out, err);
}

bool pt_store_pack_chunk(const pt_bytes *records, pt_bytes *out, struct pt_error *err)
{
    if (records->count > PT_STORE_MAX_BYTES)
        return PT_FAIL(err, "the results are past the limit of %zu bytes", PT_STORE_MAX_BYTES);
    size_t room = ZSTD_compressBound(records->count);
    if (!PT_RESERVE(out, CHUNK_HEADER + room))
        return PT_FAIL_MEMORY(err);
    uint8_t *header = out->items + out->count;
    uint8_t *body = header + CHUNK_HEADER;
    size_t size = ZSTD_compress(body, room, records->items, records->count, ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size))
        return PT_FAIL(err, "%s", ZSTD_getErrorName(size));
    pt_put_u32(header, (uint32_t)size);
    pt_put_u32(header + 4, checksum(body, size));
    pt_put_u32(header + 8, checksum(header, 8));
    out->count += CHUNK_HEADER + size;
    return true;
}

bool pt_store_pack_comparison(const pt_bytes *head, const struct pt_profile *before,
                              const struct pt_profile *after, pt_bytes *out, struct pt_error *err)
{
    pt_bytes a = {0}, b = {0};
    const bool ok = ((pt_pack_frame_profile(&a, before) && pt_pack_frame_profile(&b, after)) ||
                     PT_FAIL_MEMORY(err)) &&
                    (head->count + a.count + b.count <= PT_STORE_MAX_BYTES ||
                     PT_FAIL(err, "the two sides together pass the limit of 1 GiB")) &&
                    pack_header(PT_STORE_COMPARISON_VERSION, out, err) &&
                    pt_store_pack_chunk(head, out, err) && pt_store_pack_chunk(&a, out, err) &&
                    pt_store_pack_chunk(&b, out, err);
    PT_VEC_FREE(&a);
    PT_VEC_FREE(&b);
    return ok;
}

struct loader {
    struct pt_profile *profile; /* or NULL, and then the one record goes into `head` */
    const struct pt_schema *head_schema;
    void *head;
    ZSTD_DCtx *zstd;
    struct pt_reader reader;
    size_t records;
    uint8_t plain[1 << 16];
};

static bool add_head(struct loader *loader, struct pt_error *err)
{
    struct pt_message message;
    enum pt_read result;
    while ((result = pt_reader_next(&loader->reader, &message, err)) == PT_READ_MESSAGE)
        if (message.type == PT_NOTIFICATION && pt_msgpack_is(message.method, "comparison") &&
            !loader->records++ &&
            !pt_schema_unpack(loader->head_schema, message.body, loader->head, err))
            return false;
    return result == PT_READ_MORE;
}

static bool add_records(struct loader *loader, size_t size, struct pt_error *err)
{
    struct pt_record record;
    enum pt_read result = PT_READ_ERROR;
    bool ok = pt_reader_feed(&loader->reader, loader->plain, size, err);
    if (!loader->profile)
        return ok && add_head(loader, err);
    while (ok && (result = pt_reader_next_record(&loader->reader, &record, err)) == PT_READ_MESSAGE)
        ok = pt_profile_add(loader->profile, &record, err) &&
             (++loader->records <= PT_STORE_MAX_RECORDS ||
              PT_FAIL(err, "it passes the limit of %d records", PT_STORE_MAX_RECORDS));
    return ok && result == PT_READ_MORE;
}

/* A piece at a time, so that memory goes only to what the profile keeps. */
static bool add_chunk(struct loader *loader, const uint8_t *body, size_t size, struct pt_error *err)
{
    uint64_t left = ZSTD_getFrameContentSize(body, size);
    ZSTD_inBuffer in = {body, size, 0};
    for (size_t more = 1; more;) {
        ZSTD_outBuffer out = {loader->plain, sizeof loader->plain, 0};
        more = ZSTD_decompressStream(loader->zstd, &out, &in);
        if (ZSTD_isError(more))
            return PT_FAIL(err, "%s", ZSTD_getErrorName(more));
        if (out.pos > left || (more && !out.pos && in.pos == size))
            return PT_FAIL(err, "it does not unpack to the size that it claims");
        left -= out.pos;
        if (!add_records(loader, out.pos, err))
            return false;
    }
    return (in.pos == size && !pt_reader_unfinished(&loader->reader)) ||
           PT_FAIL(err, "its last record is incomplete");
}

static bool header_is_intact(const uint8_t *header)
{
    return pt_get_u32(header + 8) == checksum(header, 8);
}

size_t pt_store_whole_size(const uint8_t *data, size_t size)
{
    size_t at = PT_MIN(FILE_HEADER, size);
    while (size - at >= CHUNK_HEADER) {
        if (!header_is_intact(data + at))
            return size; /* damaged, which is not the same as cut off */
        if (pt_get_u32(data + at) > size - at - CHUNK_HEADER)
            break;
        at += CHUNK_HEADER + pt_get_u32(data + at);
    }
    return at;
}

/* Before any is unpacked. */
static bool check_chunks(const uint8_t *data, size_t whole, struct pt_error *err)
{
    size_t budget = PT_STORE_MAX_BYTES;
    for (size_t at = FILE_HEADER; at < whole; at += CHUNK_HEADER + (size_t)pt_get_u32(data + at)) {
        const uint8_t *header = data + at, *body = header + CHUNK_HEADER;
        size_t body_size = pt_get_u32(header);
        if (!header_is_intact(header) || pt_get_u32(header + 4) != checksum(body, body_size))
            return PT_FAIL(err, "it is damaged: the chunk at byte %zu fails its checksum", at);
        unsigned long long plain_size = ZSTD_getFrameContentSize(body, body_size);
        if (plain_size >= ZSTD_CONTENTSIZE_ERROR)
            return PT_FAIL(err, "the chunk at byte %zu is not a zstd frame with a size", at);
        if (plain_size > budget)
            return PT_FAIL(err, "it unpacks past the limit of 1 GiB");
        budget -= (size_t)plain_size;
    }
    return whole > FILE_HEADER || PT_FAIL(err, "it was cut off before its first results");
}

static size_t chunk_after(const uint8_t *data, size_t at)
{
    return at + CHUNK_HEADER + pt_get_u32(data + at);
}

static bool read_chunks(struct loader *loader, const uint8_t *data, size_t at, size_t end,
                        struct pt_error *err)
{
    const int most_window_log = 23; /* 8 MiB, which zstd's levels up to 19 keep to */
    loader->zstd = ZSTD_createDCtx();
    bool ok = loader->zstd || PT_FAIL_MEMORY(err);
    if (ok)
        ZSTD_DCtx_setParameter(loader->zstd, ZSTD_d_windowLogMax, most_window_log);
    for (; ok && at < end; at = chunk_after(data, at)) {
        ok = add_chunk(loader, data + at + CHUNK_HEADER, pt_get_u32(data + at), err);
        if (!ok)
            pt_error_prefix(err, "the chunk at byte %zu is bad", at);
    }
    ZSTD_freeDCtx(loader->zstd);
    pt_reader_free(&loader->reader);
    return ok;
}

static struct pt_profile *load_chunks(const uint8_t *data, size_t at, size_t end,
                                      struct pt_error *err)
{
    struct loader loader = {.profile = pt_profile_new()};
    if ((loader.profile || PT_FAIL_MEMORY(err)) && read_chunks(&loader, data, at, end, err))
        return loader.profile;
    pt_profile_free(loader.profile);
    return NULL;
}

bool pt_store_begins_comparison(const uint8_t *data, size_t size)
{
    return size >= FILE_HEADER && memcmp(data, magic, sizeof magic) == 0 &&
           pt_get_u32(data + sizeof magic) == PT_STORE_COMPARISON_VERSION;
}

static bool check_header(const uint8_t *data, size_t size, struct pt_error *err)
{
    if (size == 0)
        return PT_FAIL(err, "it is empty");
    if (size >= 4 && memcmp(data, "GFXR", 4) == 0)
        return PT_FAIL(err, "it is a capture; profile it with `passtime frame --capture`");
    if (size < FILE_HEADER || memcmp(data, magic, sizeof magic) != 0)
        return PT_FAIL(err, "it is not a passtime profile");
    if (pt_store_begins_comparison(data, size))
        return PT_FAIL(err, "it is a comparison, not a profile; give its file to `passtime view` "
                            "or `passtime report`");
    uint32_t version = pt_get_u32(data + sizeof magic);
    return version == PT_STORE_VERSION ||
           PT_FAIL(
               err,
               "it has format %u, and this passtime reads up to format %d; get a newer passtime",
               version, PT_STORE_COMPARISON_VERSION);
}

struct pt_profile *pt_store_parse(const uint8_t *data, size_t size, struct pt_error *err)
{
    if (!check_header(data, size, err))
        return NULL;
    const size_t whole = pt_store_whole_size(data, size);
    struct pt_profile *profile =
        check_chunks(data, whole, err) ? load_chunks(data, FILE_HEADER, whole, err) : NULL;
    if (profile)
        profile->cut_off = whole < size;
    return profile;
}

bool pt_store_parse_comparison(const uint8_t *data, size_t size, const struct pt_schema *schema,
                               void *head, struct pt_profile *sides[2], struct pt_error *err)
{
    if (!pt_store_begins_comparison(data, size))
        return PT_FAIL(err, "it is not a comparison");
    const size_t whole = pt_store_whole_size(data, size);
    if (!check_chunks(data, whole, err))
        return false;
    const size_t a = chunk_after(data, FILE_HEADER), b = a < whole ? chunk_after(data, a) : whole;
    if (b == whole)
        return PT_FAIL(err, "it was cut off, and a comparison needs both its sides");
    struct loader loader = {.head_schema = schema, .head = head};
    return read_chunks(&loader, data, FILE_HEADER, a, err) &&
           (loader.records || PT_FAIL(err, "it lacks the record `comparison`")) &&
           (sides[0] = load_chunks(data, a, b, err)) &&
           (sides[1] = load_chunks(data, b, chunk_after(data, b), err));
}
