/* Profile files. `profile` takes the records, so that it gets past the checksums and zstd. */
#include "base/endian.h"
#include "base/file.h"
#include "store/store.h"
#include "tests/fuzz/fuzz.h"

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

static bool opens(const pt_bytes *file)
{
    struct pt_error err;
    struct pt_profile *profile = pt_store_parse(file->items, file->count, &err);
    const bool valid = profile;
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
