#include "base/system.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>

bool pt_own_program(struct pt_path *out)
{
    struct pt_path started;
    return _NSGetExecutablePath(started.text, &(uint32_t){sizeof started.text}) == 0 &&
           realpath(started.text, out->text);
}

bool pt_rename_to_free_name(const char *from, const char *to)
{
    return renamex_np(from, to, RENAME_EXCL) == 0;
}

ssize_t pt_peek(int fd, void *buffer, size_t size)
{
    return pread(fd, buffer, size, lseek(fd, 0, SEEK_CUR));
}

void pt_die_with_parent(int number)
{
    (void)number;
}
#else
#include <linux/fs.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

bool pt_own_program(struct pt_path *out)
{
    return realpath("/proc/self/exe", out->text);
}

/* Android's C library has no wrapper before API 30. */
bool pt_rename_to_free_name(const char *from, const char *to)
{
    return syscall(SYS_renameat2, AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0;
}

ssize_t pt_peek(int fd, void *buffer, size_t size)
{
    int copy[2];
    ssize_t got = pread(fd, buffer, size, lseek(fd, 0, SEEK_CUR));
    if (got >= 0 || pipe2(copy, O_CLOEXEC) != 0)
        return got;
    got = tee(fd, copy[1], size, SPLICE_F_NONBLOCK);
    if (got > 0)
        got = read(copy[0], buffer, size);
    close(copy[0]);
    close(copy[1]);
    return got;
}

void pt_die_with_parent(int number)
{
    prctl(PR_SET_PDEATHSIG, number);
}
#endif
