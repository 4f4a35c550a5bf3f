#include "agent/gfxr/transfer.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/cache.h"
#include "agent/gfxr/capture_file.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool pt_transfer_send_file(const char *path, struct pt_error *err)
{
    uint8_t piece[PT_DATA_BYTES];
    struct stat status;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    bool ok = (fd >= 0 && fstat(fd, &status) == 0) || PT_FAIL_ERRNO(err, "cannot read %s", path);
    for (uint64_t done = 0; ok && done < (uint64_t)status.st_size;) {
        if (done % (1 << 20) == 0)
            pt_channel_progress("fetching megabyte", (uint32_t)(done >> 20) + 1,
                                (uint32_t)((status.st_size - 1) >> 20) + 1);
        ssize_t got = read(fd, piece, sizeof piece);
        ok = got > 0 || PT_FAIL(err, "%s could not be read to its end", path);
        if (ok) {
            pt_channel_send(PT_RECORD(DATA, .data.bytes = {piece, (size_t)got}));
            done += (uint64_t)got;
            ok = pt_channel_drain(err);
        }
    }
    pt_close(&fd);
    return ok;
}

struct upload {
    int fd;
    uint64_t bytes;
    struct pt_error failure;
};

/* A profile from someone else can name any path, so only a capture is sent. */
static bool fetch(const struct pt_transfer *request, struct pt_error *err)
{
    char magic[sizeof "GFXR"] = "";
    if (!pt_capture_file_verify(request->capture, request->expected, err))
        return false;
    if (access(request->capture, R_OK) != 0)
        return PT_FAIL_ERRNO(err, "cannot read the capture %s", request->capture);
    if (!pt_file_first_line(request->capture, magic, sizeof magic) || strcmp(magic, "GFXR") != 0)
        return PT_FAIL(err, "%s is not a GFXReconstruct capture", request->capture);
    pt_cache_use(request->capture);
    return pt_transfer_send_file(request->capture, err);
}

static void take_data(void *context, const struct pt_message *notification)
{
    struct upload *upload = context;
    struct pt_record record;
    if (*upload->failure.message || !pt_record_unpack(notification, &record, &upload->failure))
        return;
    if (record.type == PT_RECORD_DATA) {
        const pt_bytes *piece = &record.as.data.bytes;
        if (!pt_write_all(upload->fd, piece->items, piece->count))
            pt_error_errno(&upload->failure, "cannot keep the capture in %s", pt_cache_folder());
        upload->bytes += piece->count;
    }
    pt_record_free(&record);
}

static bool receive(const char *path, uint64_t bytes, struct pt_error *err)
{
    struct upload upload = {.fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)};
    bool ok = upload.fd >= 0 || PT_FAIL_ERRNO(err, "cannot write %s", path);
    pt_channel_listen(take_data, &upload);
    for (uint64_t told = UINT64_MAX; ok && upload.bytes < bytes;) {
        if (told != upload.bytes >> 20) {
            told = upload.bytes >> 20;
            pt_channel_progress("sending megabyte", (uint32_t)told + 1,
                                (uint32_t)((bytes - 1) >> 20) + 1);
        }
        ok = pt_channel_wait(NULL, 0, 100, err) &&
             (!*upload.failure.message || PT_FAIL(err, "%s", upload.failure.message));
    }
    pt_channel_listen(NULL, NULL);
    pt_close(&upload.fd);
    return ok;
}

static bool store(const struct pt_transfer *request, struct pt_error *err)
{
    const char *work = pt_work_folder(err), *name = pt_path_base(request->capture);
    if (!work)
        return false;
    struct pt_path draft = pt_path_of("%s/upload", work);
    struct pt_path kept = pt_path_of("%s/%.*s-XXXXXX.gfxr", pt_cache_folder(),
                                     (int)PT_MIN(strcspn(name, "."), 100), name);
    int fd = -1;
    bool ok = receive(draft.text, request->bytes, err) &&
              (((fd = mkstemps(kept.text, sizeof ".gfxr" - 1)) >= 0 &&
                rename(draft.text, kept.text) == 0) ||
               PT_FAIL_ERRNO(err, "cannot keep the capture in %s", pt_cache_folder()));
    pt_close(&fd);
    unlink(draft.text);
    if (ok)
        pt_channel_send(PT_RECORD(KEPT, .kept = {kept.text, .bytes = request->bytes}));
    return ok;
}

static bool serve_fetch(union pt_argument *argument, struct pt_error *err)
{
    return fetch(&argument->transfer, err);
}

static bool serve_store(union pt_argument *argument, struct pt_error *err)
{
    return store(&argument->transfer, err);
}

static bool serve_captures(union pt_argument *argument, struct pt_error *err)
{
    return pt_agent_captures(&argument->cache, err);
}

const struct pt_method pt_cache_methods[] = {
    {"captures", &pt_cache_request_schema, serve_captures},
    {"fetch", &pt_transfer_schema, serve_fetch},
    {"store", &pt_transfer_schema, serve_store},
    {0},
};
