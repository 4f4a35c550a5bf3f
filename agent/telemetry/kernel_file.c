#include "agent/telemetry/kernel_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool format_path(char path[static PATH_MAX], const char *format, va_list args)
{
    int length = vsnprintf(path, PATH_MAX, format, args);
    return length >= 0 && length < PATH_MAX;
}

static int open_path(int folder, int flags, const char *format, va_list args)
{
    char path[PATH_MAX];
    if (!format_path(path, format, args))
        return -1;
    return openat(folder, path, O_RDONLY | O_CLOEXEC | flags);
}

bool pt_kernel_read(int folder, char *text, size_t size, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int fd = open_path(folder, 0, format, args);
    va_end(args);
    if (fd < 0)
        return false;
    /* The kernel makes these files in one piece, so one read gives all that fits. */
    ssize_t length = TEMP_FAILURE_RETRY(read(fd, text, size - 1));
    close(fd);
    if (length <= 0)
        return false;
    text[length] = '\0';
    return true;
}

bool pt_kernel_read_link(int folder, char *target, size_t size, const char *format, ...)
{
    char path[PATH_MAX];
    va_list args;
    va_start(args, format);
    bool fits = format_path(path, format, args);
    va_end(args);
    ssize_t length = fits ? readlinkat(folder, path, target, size - 1) : -1;
    if (length <= 0)
        return false;
    target[length] = '\0';
    return true;
}

DIR *pt_kernel_open_folder(int folder, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int fd = open_path(folder, O_DIRECTORY, format, args);
    va_end(args);
    if (fd < 0)
        return NULL;
    DIR *opened = fdopendir(fd);
    if (!opened)
        close(fd);
    return opened;
}

bool pt_kernel_next_number(DIR *folder, int *out)
{
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char *end;
        long number = strtol(entry->d_name, &end, 10);
        if (*end == '\0' && number >= 0 && number <= INT_MAX) {
            *out = (int)number;
            return true;
        }
    }
    return false;
}
