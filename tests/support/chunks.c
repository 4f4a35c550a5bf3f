#include "tests/support/chunks.h"

#include "base/endian.h"

#include <zstd.h>

bool chunks_unpack(const char *path, pt_bytes *out, struct pt_error *err)
{
    const size_t header = 12;
    pt_bytes file = {0};
    bool ok = pt_file_read(path, SIZE_MAX, &file, err);
    for (size_t at = header; ok && at < file.count; at += header + pt_get_u32(file.items + at)) {
        const uint8_t *body = file.items + at + header;
        const size_t packed = pt_get_u32(file.items + at);
        const size_t size = (size_t)ZSTD_getFrameContentSize(body, packed);
        ok = (PT_RESERVE(out, size) &&
              ZSTD_decompress(out->items + out->count, size, body, packed) == size) ||
             PT_FAIL(err, "cannot unpack %s", path);
        out->count += ok ? size : 0;
    }
    PT_VEC_FREE(&file);
    return ok;
}
