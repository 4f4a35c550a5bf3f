/* Saved files. `profile` and `comparison` take the records, to get past the checksums and zstd. */
#include "base/endian.h"
#include "base/file.h"
#include "report/comparison.h"
#include "store/store.h"
#include "tests/fuzz/fuzz.h"
#include "wire/rpc.h"

#include <zlib.h>

bool fuzz_profile(const uint8_t *data, size_t size)
{
    struct pt_error err;
    pt_bytes file = {0};
    HOLDS(pt_store_pack_header(&file, &err) &&
          pt_store_pack_chunk(&(pt_bytes){(uint8_t *)data, size, size}, &file, &err));
    struct pt_profile *profile = pt_store_parse(file.items, file.count, &err);
    const bool valid = profile;
    if (valid) {
        fuzz_report(profile);
        HOLDS(pt_file_write("viewed.passtime", file.items, file.count, &err));
        fuzz_view("viewed.passtime", (uint32_t)crc32_z(0, data, size));
    }
    pt_profile_free(profile);
    PT_VEC_FREE(&file);
    return valid;
}

/* Each `settings` record begins a chunk. */
static void pack_comparison(const uint8_t *data, size_t size, pt_bytes *file)
{
    struct pt_error err;
    struct pt_reader reader = {0};
    struct pt_message message;
    size_t packed = 0;
    HOLDS(pt_store_pack_header(file, &err) && pt_reader_feed(&reader, data, size, &err));
    pt_put_u32(file->items + file->count - 4, PT_STORE_COMPARISON_VERSION);
    for (size_t at = 0, chunks = 0;
         chunks < 2 && pt_reader_next(&reader, &message, &err) == PT_READ_MESSAGE;
         at = reader.start) {
        if (message.type != PT_NOTIFICATION || !pt_msgpack_is(message.method, "settings"))
            continue;
        HOLDS(
            pt_store_pack_chunk(&(pt_bytes){(uint8_t *)data + packed, at - packed, 0}, file, &err));
        packed = at;
        chunks++;
    }
    HOLDS(pt_store_pack_chunk(&(pt_bytes){(uint8_t *)data + packed, size - packed, 0}, file, &err));
    pt_reader_free(&reader);
}

static void report_comparison(const struct pt_comparison *comparison)
{
    struct pt_error err;
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    HOLDS(out);
    pt_diff_write_text(comparison, &(struct pt_report_options){.all = true}, out);
    pt_diff_write_markdown(comparison, &(struct pt_report_options){.all = true}, out);
    HOLDS(pt_diff_write_json(comparison, out, &err) && fclose(out) == 0);
    fuzz_check_text(text, size);
    free(text);
}

bool fuzz_comparison(const uint8_t *data, size_t size)
{
    struct pt_error err;
    pt_bytes file = {0};
    pack_comparison(data, size, &file);
    struct pt_comparison *comparison = pt_comparison_parse(file.items, file.count, &err);
    const bool valid = comparison;
    if (valid) {
        report_comparison(comparison);
        HOLDS(pt_file_write("viewed.passtime", file.items, file.count, &err));
        fuzz_view("viewed.passtime", (uint32_t)crc32_z(0, data, size));
    }
    pt_comparison_close(comparison);
    PT_VEC_FREE(&file);
    return valid;
}

static bool opens(const pt_bytes *file)
{
    struct pt_error err;
    struct pt_profile *profile = pt_store_parse(file->items, file->count, &err);
    const bool valid = profile;
    pt_comparison_close(pt_comparison_parse(file->items, file->count, &err));
    HOLDS(pt_store_whole_size(file->items, file->count) <= file->count);
    pt_profile_free(profile);
    return valid;
}

/* As it is, and then with the checksums that anyone can put right. */
bool fuzz_container(const uint8_t *data, size_t size)
{
    const size_t header = 12;
    pt_bytes file = {0};
    HOLDS(pt_bytes_append(&file, data, size));
    const bool valid = opens(&file);
    for (size_t at = header; at + header <= size; at += header + pt_get_u32(data + at)) {
        uint8_t *chunk = file.items + at;
        size_t body = PT_MIN(pt_get_u32(chunk), size - at - header);
        pt_put_u32(chunk + 4, (uint32_t)crc32_z(0, chunk + header, body));
        pt_put_u32(chunk + 8, (uint32_t)crc32_z(0, chunk, 8));
    }
    if (!valid)
        opens(&file);
    PT_VEC_FREE(&file);
    return valid;
}
