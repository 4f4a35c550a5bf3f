#include "agent/common/file_hash.h"

#include "agent/common/channel.h"
#include "base/file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

enum {
    PIECES_BETWEEN_LOOKS = 256, /* at the host's messages */
};

bool pt_file_hash_of(const char *path, struct pt_file_hash *out, struct pt_error *err)
{
    uint8_t piece[1 << 16];
    uLong sum = 0;
    uint64_t bytes = 0, pieces = 0;
    ssize_t got = -1;
    bool ok = true;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    for (; ok && fd >= 0 && (got = read(fd, piece, sizeof piece)) > 0; bytes += (uint64_t)got) {
        sum = crc32_z(sum, piece, (size_t)got);
        ok = ++pieces % PIECES_BETWEEN_LOOKS || pt_channel_wait(NULL, 0, 0, err);
    }
    ok = ok && (got == 0 || PT_FAIL_ERRNO(err, "cannot read %s", path));
    pt_close(&fd);
    if (ok)
        snprintf(out->text, sizeof out->text, "%08" PRIx32 "%08" PRIx64, (uint32_t)sum, bytes);
    return ok;
}
