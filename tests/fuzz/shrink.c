/* fuzz-shrink [PROFILE]: prints the messages of a profile, or of standard input, with pictures cut
 * to 4x2 and files to a few bytes. Mutations would otherwise land mostly in those. */
#include "base/endian.h"
#include "base/file.h"
#include "tests/fuzz/fuzz.h"
#include "wire/rpc.h"

#include <zstd.h>

static void unpack_chunks(const pt_bytes *file, pt_bytes *out)
{
    const size_t header = 12;
    for (size_t at = header; at < file->count; at += header + pt_get_u32(file->items + at)) {
        const uint8_t *body = file->items + at + header;
        const size_t packed = pt_get_u32(file->items + at);
        const size_t size = (size_t)ZSTD_getFrameContentSize(body, packed);
        HOLDS(PT_RESERVE(out, size) &&
              ZSTD_decompress(out->items + out->count, size, body, packed) == size);
        out->count += size;
    }
}

static void shrink(struct pt_record *record, pt_bytes *out)
{
    static bool has_pixels;
    pt_bytes *bulk = record->type == PT_RECORD_PIXELS ? &record->as.pixels.rgb
                     : record->type == PT_RECORD_DATA ? &record->as.data.bytes
                     : record->type == PT_RECORD_CODE ? &record->as.code.code
                                                      : &(pt_bytes){0};
    bulk->count = PT_MIN(bulk->count, (size_t)3 * 4 * 2);
    if (record->type == PT_RECORD_PICTURE)
        record->as.picture = (struct pt_picture){4, 2, record->as.picture.hash};
    if (record->type != PT_RECORD_PIXELS || !has_pixels)
        HOLDS(pt_pack_record(out, record));
    has_pixels = record->type == PT_RECORD_PIXELS || (has_pixels && record->type != PT_RECORD_JOB);
    pt_record_free(record);
}

int main(int argc, char **argv)
{
    struct pt_error err;
    struct pt_reader reader = {0};
    pt_bytes file = {0}, out = {0};
    HOLDS(pt_file_read(argc > 1 ? argv[1] : "/dev/stdin", SIZE_MAX,
                       argc > 1 ? &file : &reader.bytes, &err));
    unpack_chunks(&file, &reader.bytes);
    struct pt_message message;
    for (size_t start = 0; pt_reader_next(&reader, &message, &err) == PT_READ_MESSAGE;
         start = reader.start) {
        struct pt_record record;
        if (pt_record_unpack(&message, &record, &err))
            shrink(&record, &out);
        else
            HOLDS(pt_bytes_append(&out, reader.bytes.items + start, reader.start - start));
    }
    HOLDS(pt_write_all(fileno(stdout), out.items, out.count));
    pt_reader_free(&reader);
    PT_VEC_FREE(&file);
    PT_VEC_FREE(&out);
    return 0;
}
