#include "agent/gfxr/capture_file.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/gfxr/cache.h"
#include "agent/gfxr/file.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A comparison holds its two captures in turn, many times. */
static bool hash_of(const char *path, struct pt_file_hash *out, struct pt_error *err)
{
    static struct {
        struct stat status;
        struct pt_file_hash hash;
    } known[2];
    static size_t next;
    struct stat now;
    if (stat(path, &now) != 0)
        return PT_FAIL_ERRNO(err, "cannot read the capture %s", path);
    for (size_t i = 0; i < PT_COUNT(known); i++) {
        const struct stat *was = &known[i].status;
        if (was->st_dev == now.st_dev && was->st_ino == now.st_ino && was->st_size == now.st_size &&
            was->st_mtim.tv_sec == now.st_mtim.tv_sec &&
            was->st_mtim.tv_nsec == now.st_mtim.tv_nsec) {
            *out = known[i].hash;
            return true;
        }
    }
    if (!pt_file_hash_of(path, out, err))
        return false;
    known[next].status = now;
    known[next].hash = *out;
    next = (next + 1) % PT_COUNT(known);
    return true;
}

bool pt_capture_file_verify(const char *path, struct pt_contents expected, struct pt_error *err)
{
    const bool has_hash = expected.hash && *expected.hash;
    struct pt_file_hash hash = {""};
    struct stat status;
    if (!pt_cache_is_not_gone(path, err))
        return false;
    if (!has_hash && !expected.bytes)
        return true;
    if (stat(path, &status) != 0)
        return PT_FAIL_ERRNO(err, "cannot read the profile's capture %s", path);
    const bool may_be_same =
        S_ISREG(status.st_mode) && (!expected.bytes || expected.bytes == (uint64_t)status.st_size);
    if (may_be_same && has_hash && !hash_of(path, &hash, err))
        return false;
    return (may_be_same && (!has_hash || strcmp(hash.text, expected.hash) == 0)) ||
           PT_FAIL(err,
                   "%s is no longer the capture that was profiled, since its %s has changed; put "
                   "the old file back, or make a new profile",
                   path, may_be_same ? "hash" : "size");
}

/* Fills in the record's frame and size. */
static bool examine(const char *path, struct pt_capture *capture, uint64_t *needed_bytes,
                    struct pt_error *err)
{
    struct pt_gfxr_file file;
    if (!pt_gfxr_file_open(path, capture->frame, capture->submits, &file, err))
        return false;
    fclose(file.gfxr.file);
    capture->frame = file.frame.number;
    capture->bytes = file.gfxr.size;
    *needed_bytes = file.frame.end;
    return file.frame.first_submit.end ||
           PT_FAIL(err, "frame %u submits no work to the GPU; try another with --frame",
                   file.frame.number);
}

static bool take(const char *path, struct pt_capture capture, struct pt_capture_file *out,
                 struct pt_error *err)
{
    struct pt_path whole;
    struct pt_file_hash hash;
    if (!realpath(path, whole.text))
        return PT_FAIL_ERRNO(err, "cannot find %s", path);
    pt_cache_use(whole.text);
    if (!hash_of(whole.text, &hash, err))
        return false;
    *out = (struct pt_capture_file){
        whole, pt_path_of("%s", capture.app), capture.frame, capture.submits, capture.bytes, hash};
    return true;
}

void pt_capture_file_send(struct pt_capture_file *capture_file)
{
    pt_channel_send(PT_RECORD(CAPTURE, .capture = {capture_file->path.text, capture_file->app.text,
                                                   capture_file->frame, capture_file->submits,
                                                   capture_file->bytes, capture_file->hash.text}));
}

bool pt_capture_file_keep(const char *file, struct pt_capture capture, struct pt_capture_file *out,
                          struct pt_error *err)
{
    uint64_t needed_bytes;
    if (!examine(file, &capture, &needed_bytes, err))
        return false;
    /* The app ran on for a moment, and may have been stopped within a block. */
    if (capture.submits.last && truncate(file, (off_t)needed_bytes) == 0)
        capture.bytes = needed_bytes;
    struct pt_path part = capture.submits.last ? pt_path_of("submits%u-%u", capture.submits.first,
                                                            capture.submits.last)
                                               : pt_path_of("frame%u", capture.frame);
    struct pt_path kept =
        pt_path_of("%s/%.100s-%s-XXXXXX.gfxr", pt_cache_folder(), capture.app, part.text);
    int fd = mkstemps(kept.text, sizeof ".gfxr" - 1);
    bool ok = (fd >= 0 && rename(file, kept.text) == 0) ||
              PT_FAIL_ERRNO(err, "cannot keep the capture in %s", pt_cache_folder());
    ok = ok && take(kept.text, capture, out, err);
    if (!ok && fd >= 0)
        unlink(kept.text);
    pt_close(&fd);
    return ok;
}

bool pt_capture_file_open(const struct pt_target *target, struct pt_capture_file *out,
                          struct pt_error *err)
{
    const struct pt_path found = pt_cache_find(target->capture);
    struct pt_path app = pt_path_of("%s", pt_path_base(target->capture));
    char *extension = strrchr(app.text, '.');
    if (extension && extension > app.text)
        *extension = '\0';
    struct pt_capture capture = {
        .app = app.text, .frame = target->frame, .submits = target->submits};
    uint64_t needed_bytes;
    return pt_capture_file_verify(found.text, target->expected, err) &&
           examine(found.text, &capture, &needed_bytes, err) && take(found.text, capture, out, err);
}
