#include "base/clock.h"
#include "base/system.h"
#include "store/inputs.h"
#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_WAIT_S = 120, /* for another writer, which may be at its experiments */
};

bool pt_store_can_create(const char *path, bool replace, struct pt_error *err)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return PT_FAIL(err, "%s is not a regular file; give -o a file name", path);
    if (!pt_inputs_allow_output(path, err))
        return false;
    if (exists && status.st_size > 0 && !replace)
        return PT_FAIL(err, "%s exists; choose another name with -o, or replace it with --force",
                       path);
    const struct pt_path draft = pt_store_draft_path(path);
    const int folder = (int)(pt_path_base(draft.text) - draft.text);
    if (access(pt_path_of("%.*s.", folder, draft.text).text, W_OK) == 0 &&
        (!exists || access(path, W_OK) == 0))
        return true;
    pt_error_errno(err, "cannot write %s", path);
    pt_error_append(err, "; choose another place with -o");
    return false;
}

void pt_store_sync_await(struct pt_store_sync *sync)
{
    while (sync->started && aio_error(&sync->request) == EINPROGRESS)
        aio_suspend(&(const struct aiocb *){&sync->request}, 1, NULL);
}

/* While the disk is still at the chunks before, this one is left to the next call. */
static bool sync_behind(int fd, struct pt_store_sync *sync)
{
    errno = sync->started ? aio_error(&sync->request) : 0;
    if (errno == EINPROGRESS)
        return true;
    sync->request = (struct aiocb){.aio_fildes = fd, .aio_sigevent.sigev_notify = SIGEV_NONE};
    return sync->started = errno == 0 && aio_fsync(O_DSYNC, &sync->request) == 0;
}

static bool append(int fd, const pt_bytes *data, struct pt_store_sync *sync, struct pt_error *err)
{
    off_t end = lseek(fd, 0, SEEK_END);
    if (pt_write_all(fd, data->items, data->count) &&
        (sync ? sync_behind(fd, sync) : fsync(fd) == 0))
        return true;
    pt_error_errno(err, "writing failed");
    if (ftruncate(fd, end) != 0)
        pt_error_append(err, "; the file ends inside a chunk");
    return false;
}

static bool lock(int fd, const char *path, uint32_t wait_s, struct pt_error *err)
{
    const uint64_t deadline_ns = pt_now_ns() + wait_s * PT_SECOND;
    while (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (pt_now_ns() >= deadline_ns)
            return PT_FAIL(err, "another passtime is writing %s", path);
        usleep(50000);
    }
    return true;
}

static int open_locked(const char *path, int flags, struct pt_error *err)
{
    int fd = open(path, O_RDWR | O_APPEND | O_CLOEXEC | flags, 0666);
    if (fd < 0)
        pt_error_errno(err, "cannot write %s", path);
    else if (!lock(fd, path, 0, err))
        pt_close(&fd);
    return fd;
}

/* Where a link leads, so that it stays a link. */
static struct pt_path real_place(const char *path)
{
    struct pt_path real;
    return realpath(path, real.text) ? real : pt_path_of("%s", path);
}

struct pt_path pt_store_draft_path(const char *path)
{
    const struct pt_path real = real_place(path);
    const char *name = pt_path_base(real.text);
    /* Not by the pid, which repeats in containers: a kill leaves its draft behind. */
    return pt_path_of("%.*s%.200s.%08x.part", (int)(name - real.text), real.text, name,
                      (uint32_t)pt_now_ns());
}

bool pt_store_publish(int fd, const char *draft, const char *path, bool replace,
                      struct pt_error *err)
{
    struct stat old;
    if (replace && stat(path, &old) == 0)
        fchmod(fd, old.st_mode & 0777);
    if (fsync(fd) != 0 || (replace && rename(draft, real_place(path).text) != 0))
        return PT_FAIL_ERRNO(err, "writing failed");
    return replace || pt_store_rename(draft, path, err);
}

static int write_draft(const char *path, bool replace, const pt_bytes *file, struct pt_error *err)
{
    const struct pt_path draft = pt_store_draft_path(path);
    int fd = open_locked(draft.text, O_CREAT | O_EXCL, err);
    if (fd >= 0 &&
        !((pt_write_all(fd, file->items, file->count) || PT_FAIL_ERRNO(err, "writing failed")) &&
          pt_store_publish(fd, draft.text, path, replace, err))) {
        unlink(draft.text);
        pt_close(&fd);
    }
    return fd;
}

static int create(const char *path, bool replace, const pt_bytes *file, struct pt_error *err)
{
    const bool exists = access(path, F_OK) == 0;
    int old = exists ? open_locked(path, O_NONBLOCK, err) : -1, fd = -1;
    if ((!exists || old >= 0) && pt_store_can_create(path, replace, err))
        fd = write_draft(path, exists, file, err);
    pt_close(&old);
    return fd;
}

int pt_store_create(const char *path, bool replace, const pt_bytes *records, struct pt_error *err)
{
    pt_bytes file = {0};
    const int fd = pt_store_pack_header(&file, err) && pt_store_pack_chunk(records, &file, err)
                       ? create(path, replace, &file, err)
                       : -1;
    PT_VEC_FREE(&file);
    return fd;
}

bool pt_store_save_comparison(const char *path, bool replace, const pt_bytes *head,
                              const struct pt_profile *before, const struct pt_profile *after,
                              struct pt_error *err)
{
    pt_bytes file = {0};
    int fd = -1;
    const bool ok = pt_store_pack_comparison(head, before, after, &file, err) &&
                    (fd = create(path, replace, &file, err)) >= 0;
    pt_close(&fd);
    PT_VEC_FREE(&file);
    return ok;
}

int pt_store_reopen(const char *path, const struct pt_settings *settings, struct pt_error *err)
{
    int fd = open(path, O_RDWR | O_APPEND | O_CLOEXEC);
    if (fd < 0) {
        pt_error_errno(err, "cannot write %s", path);
        return -1;
    }
    struct pt_profile *saved = pt_store_load(path, err);
    if (!saved || !((saved->settings.id == settings->id &&
                     saved->settings.created_unix_s == settings->created_unix_s) ||
                    PT_FAIL(err, "%s has been replaced by another profile", path)))
        pt_close(&fd);
    pt_profile_free(saved);
    return fd;
}

static bool cut_to_whole(int fd, const char *path, struct pt_error *err)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || status.st_nlink == 0)
        return PT_FAIL(err, "%s has been removed or replaced", path);
    const size_t size = (size_t)status.st_size;
    uint8_t *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (data == MAP_FAILED)
        return PT_FAIL_ERRNO(err, "cannot read %s", path);
    const size_t whole = pt_store_whole_size(data, size);
    munmap(data, size);
    return whole == size || ftruncate(fd, (off_t)whole) == 0 ||
           PT_FAIL_ERRNO(err, "writing failed");
}

bool pt_store_lock(int fd, const char *path, bool waits, struct pt_error *err)
{
    if (lock(fd, path, waits ? MOST_WAIT_S : 0, err) && cut_to_whole(fd, path, err))
        return true;
    pt_store_unlock(fd);
    return false;
}

void pt_store_unlock(int fd)
{
    flock(fd, LOCK_UN);
}

bool pt_store_append(int fd, const pt_bytes *records, struct pt_store_sync *sync,
                     struct pt_error *err)
{
    pt_bytes chunk = {0};
    bool ok = pt_store_pack_chunk(records, &chunk, err) && append(fd, &chunk, sync, err);
    PT_VEC_FREE(&chunk);
    return ok;
}

bool pt_store_rename(const char *from, const char *to, struct pt_error *err)
{
    if (pt_rename_to_free_name(from, to))
        return true;
    /* NFS lacks that flag, but a link replaces nothing either. */
    if ((errno == EINVAL || errno == ENOSYS || errno == ENOTSUP) && link(from, to) == 0 &&
        unlink(from) == 0)
        return true;
    return errno == EEXIST ? PT_FAIL(err, "%s exists already", pt_path_base(to))
                           : PT_FAIL(err, "%s", strerror(errno));
}

struct pt_profile *pt_store_load(const char *path, struct pt_error *err)
{
    pt_bytes data = {0};
    struct pt_profile *profile = NULL;
    if (pt_file_read(path, PT_STORE_MAX_BYTES, &data, err)) {
        profile = pt_store_parse(data.items, data.count, err);
        if (!profile)
            pt_error_prefix(err, "cannot open %s", path);
    }
    PT_VEC_FREE(&data);
    return profile;
}

bool pt_store_is_comparison(const char *path)
{
    struct stat status;
    uint8_t start[16];
    /* What is read from a pipe is gone. */
    int fd =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    const ssize_t size = fd < 0 ? 0 : read(fd, start, sizeof start);
    pt_close(&fd);
    return size > 0 && pt_store_begins_comparison(start, (size_t)size);
}
