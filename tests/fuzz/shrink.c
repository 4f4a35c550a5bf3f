/* fuzz-shrink [PROFILE]: prints the messages of a profile, or of standard input, with pictures cut
 * to 4x2 and files to a few bytes. Mutations would otherwise land mostly in those. */
#include "base/file.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/chunks.h"
#include "wire/rpc.h"
#include "wire/texels.h"

static void shrink(struct pt_record *record, pt_bytes *out)
{
    static bool has_pixels;
    const bool is_raw = record->type == PT_RECORD_RAW_PIXELS;
    const bool is_texels = record->type == PT_RECORD_TEXELS;
    const bool is_pixels = is_raw || is_texels || record->type == PT_RECORD_PIXELS;
    pt_bytes *bulk = is_raw                                ? &record->as.raw_pixels.bytes
                     : is_texels                           ? &record->as.texels.bytes
                     : record->type == PT_RECORD_THUMBNAIL ? &record->as.thumbnail.rgb
                     : is_pixels                           ? &record->as.pixels.rgb
                     : record->type == PT_RECORD_DATA      ? &record->as.data.bytes
                     : record->type == PT_RECORD_CODE      ? &record->as.code.code
                                                           : &(pt_bytes){0};
    static struct pt_texel_format of_stage;
    struct pt_texel_format format = {.bytes = 3};
    struct pt_stage_image *about = record->type == PT_RECORD_THUMBNAIL ? &record->as.thumbnail.of
                                   : record->type == PT_RECORD_STAGE_IMAGE ? &record->as.stage_image
                                                                           : NULL;
    if (about && about->rows) {
        HOLDS(pt_texel_format_parse(about->texel_format, &of_stage));
        about->columns = 4;
        about->rows = 2;
        has_pixels = false;
    }
    if (is_raw)
        HOLDS(pt_texel_format_parse(record->as.raw_pixels.format, &format));
    bulk->count = PT_MIN(bulk->count, (is_texels ? of_stage : format).bytes * (size_t)4 * 2);
    if (record->type == PT_RECORD_PICTURE)
        record->as.picture = (struct pt_picture){4, 2, record->as.picture.hash};
    if (!is_pixels || !has_pixels)
        HOLDS(pt_pack_record(out, record));
    has_pixels = is_pixels || (has_pixels && record->type != PT_RECORD_JOB);
    pt_record_free(record);
}

int main(int argc, char **argv)
{
    struct pt_error err;
    struct pt_reader reader = {0};
    pt_bytes out = {0};
    HOLDS(argc > 1 ? chunks_unpack(argv[1], &reader.bytes, &err)
                   : pt_file_read("/dev/stdin", SIZE_MAX, &reader.bytes, &err));
    struct pt_message message;
    for (size_t start = 0; pt_reader_next(&reader, &message, &err) == PT_READ_MESSAGE;
         start = reader.start) {
        struct pt_record record;
        if (pt_record_unpack(&message, &record, &err) && record.type != PT_RECORD_UNKNOWN)
            shrink(&record, &out);
        else
            HOLDS(pt_bytes_append(&out, reader.bytes.items + start, reader.start - start));
    }
    HOLDS(pt_write_all(fileno(stdout), out.items, out.count));
    pt_reader_free(&reader);
    PT_VEC_FREE(&out);
    return 0;
}
