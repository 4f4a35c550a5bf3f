#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

struct pt_path pt_path_of(const char *format, ...)
{
    struct pt_path path;
    va_list args;
    va_start(args, format);
    if (vsnprintf(path.text, sizeof path.text, format, args) >= (int)sizeof path.text)
        path.text[0] = '\0';
    va_end(args);
    return path;
}

const char *pt_path_base(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool read_to_end(int fd, size_t max_bytes, pt_bytes *out, struct pt_error *err)
{
    enum {
        STEP = 65536
    };
    struct stat status;
    bool too_big = fstat(fd, &status) == 0 && (uint64_t)status.st_size > max_bytes;
    for (size_t total = 0; !too_big; too_big = total > max_bytes) {
        if (!PT_RESERVE(out, STEP))
            return PT_FAIL_MEMORY(err);
        ssize_t got = read(fd, out->items + out->count, STEP);
        if (got < 0)
            return PT_FAIL(err, "%s", strerror(errno));
        if (got == 0) {
            out->items[out->count] = '\0';
            return true;
        }
        out->count += (size_t)got;
        total += (size_t)got;
    }
    return PT_FAIL(err, "it is larger than the limit of %zu bytes", max_bytes);
}

bool pt_file_read(const char *path, size_t max_bytes, pt_bytes *out, struct pt_error *err)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return PT_FAIL_ERRNO(err, "cannot read %s", path);
    bool ok = read_to_end(fd, max_bytes, out, err);
    if (!ok)
        pt_error_prefix(err, "cannot read %s", path);
    close(fd);
    return ok;
}

struct pt_path pt_app_short_name(const char *word)
{
    const char *base = pt_path_base(word), *dot = strchr(word, '.');
    const bool is_activity = base == word + strcspn(word, "/") + 1 && dot && dot > word &&
                             dot < base &&
                             (*base == '.' || strchr(base, '.') != strrchr(base, '.'));
    return is_activity ? pt_path_of("%.*s", (int)(base - 1 - word), word) : pt_path_of("%s", base);
}

bool pt_file_first_line(const char *path, char *line, size_t size)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool got = fgets(line, (int)size, file);
    fclose(file);
    line[got ? strcspn(line, "\n") : 0] = '\0';
    return line[0] != '\0';
}

bool pt_file_write(const char *path, const void *data, size_t size, struct pt_error *err)
{
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    bool ok = fd >= 0 && pt_write_all(fd, data, size);
    if (!ok)
        pt_error_errno(err, "cannot write %s", path);
    pt_close(&fd);
    return ok;
}

bool pt_write_all(int fd, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t put = write(fd, (const uint8_t *)data + done, size - done);
        if (put < 0 && errno != EINTR)
            return false;
        if (put > 0)
            done += (size_t)put;
    }
    return true;
}

bool pt_socket_pair(int ends[2], struct pt_error *err)
{
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return PT_FAIL_ERRNO(err, "cannot make a socket");
    for (int i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        /* With the usual size, a large transfer spends its time switching between the two ends. */
        setsockopt(ends[i], SOL_SOCKET, SO_SNDBUF, &(int){1 << 20}, sizeof(int));
    }
    return true;
}

void pt_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

bool pt_folder_make(const char *path, struct pt_error *err)
{
    size_t length = strlen(path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        struct pt_path folder = pt_path_of("%.*s", (int)end, path);
        if (mkdir(folder.text, 0700) != 0 && errno != EEXIST)
            return PT_FAIL_ERRNO(err, "cannot create %s", folder.text);
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

void pt_folder_remove(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
