#include "agent/android/adb/sync.h"

#include "agent/android/adb/io.h"
#include "base/endian.h"
#include "base/file.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    HEADER_BYTES = 8,
    CHUNK_BYTES = 65536,
    MOST_PATH_BYTES = 1024,
    SEND = PT_ADB_ID('S', 'E', 'N', 'D'),
    RECV = PT_ADB_ID('R', 'E', 'C', 'V'),
    DATA = PT_ADB_ID('D', 'A', 'T', 'A'),
    DONE = PT_ADB_ID('D', 'O', 'N', 'E'),
    FAIL = PT_ADB_ID('F', 'A', 'I', 'L'),
};

/* A header, and room for its body and the header after that. */
struct chunk {
    uint8_t bytes[HEADER_BYTES + CHUNK_BYTES + HEADER_BYTES];
};

static uint8_t *body_of(struct chunk *chunk)
{
    return chunk->bytes + HEADER_BYTES;
}

static bool send_chunk(int fd, struct chunk *chunk, uint32_t id, uint32_t number,
                       struct pt_error *err)
{
    pt_put_u32(chunk->bytes, id);
    pt_put_u32(chunk->bytes + 4, number);
    return pt_adb_send(fd, chunk->bytes, HEADER_BYTES + (id == DONE ? 0 : number), err);
}

static int begin(const struct pt_adb *adb, uint32_t id, const char *argument, struct chunk *chunk,
                 struct pt_error *err)
{
    const size_t length = strlen(argument);
    if (!length || length > MOST_PATH_BYTES) {
        pt_error_set(err, "ADB takes a path of 1 to %d bytes", MOST_PATH_BYTES);
        return -1;
    }
    int fd = pt_adb_open(adb, "sync:", err);
    memcpy(body_of(chunk), argument, length + 1);
    if (fd >= 0 && !send_chunk(fd, chunk, id, (uint32_t)length, err))
        pt_close(&fd);
    return fd;
}

/* Judges the header that ended a transfer. */
static bool is_end(int fd, struct chunk *chunk, uint32_t expected, struct pt_error *err)
{
    const uint32_t id = pt_get_u32(chunk->bytes), length = pt_get_u32(chunk->bytes + 4);
    if (id == expected)
        return true;
    if (id != FAIL || length > CHUNK_BYTES)
        return PT_FAIL(err, "the device sent a damaged answer");
    return pt_adb_receive(fd, body_of(chunk), length, err) &&
           PT_FAIL(err, "%.*s", (int)length, (char *)body_of(chunk));
}

bool pt_adb_push(const struct pt_adb *adb, int from, const char *path, struct pt_error *err)
{
    struct chunk chunk;
    int fd = begin(adb, SEND, pt_path_of("%s,%u", path, 0100600).text, &chunk, err);
    bool ok = fd >= 0;
    for (ssize_t got; ok && (got = read(from, body_of(&chunk), CHUNK_BYTES)) != 0;)
        ok = got > 0 ? send_chunk(fd, &chunk, DATA, (uint32_t)got, err)
                     : PT_FAIL_ERRNO(err, "cannot read it");
    ok = ok && send_chunk(fd, &chunk, DONE, (uint32_t)time(NULL), err) &&
         pt_adb_receive(fd, chunk.bytes, HEADER_BYTES, err) && is_end(fd, &chunk, PT_ADB_OKAY, err);
    pt_close(&fd);
    if (!ok)
        pt_error_prefix(err, "cannot write %s on the device", path);
    return ok;
}

bool pt_adb_pull(const struct pt_adb *adb, const char *path, pt_adb_sink *sink, void *context,
                 struct pt_error *err)
{
    struct chunk chunk;
    int fd = begin(adb, RECV, path, &chunk, err);
    bool ok = fd >= 0 && pt_adb_receive(fd, chunk.bytes, HEADER_BYTES, err);
    for (uint32_t length; ok && pt_get_u32(chunk.bytes) == DATA &&
                          (length = pt_get_u32(chunk.bytes + 4)) <= CHUNK_BYTES;) {
        ok = pt_adb_receive(fd, body_of(&chunk), length + HEADER_BYTES, err) &&
             sink(context, body_of(&chunk), length, err);
        memmove(chunk.bytes, body_of(&chunk) + length, HEADER_BYTES);
    }
    ok = ok && is_end(fd, &chunk, DONE, err);
    pt_close(&fd);
    if (!ok)
        pt_error_prefix(err, "cannot fetch %s from the device", path);
    return ok;
}
