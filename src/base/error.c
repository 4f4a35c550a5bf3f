#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void write_at(struct pt_error *err, size_t offset, const char *format, va_list args)
{
    vsnprintf(err->message + offset, sizeof err->message - offset, format, args);
}

void pt_error_set(struct pt_error *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_at(err, 0, format, args);
    va_end(args);
}

void pt_error_errno(struct pt_error *err, const char *format, ...)
{
    int cause = errno;
    va_list args;
    va_start(args, format);
    write_at(err, 0, format, args);
    va_end(args);
    pt_error_append(err, ": %s", strerror(cause));
    errno = cause;
}

void pt_error_prefix(struct pt_error *err, const char *format, ...)
{
    struct pt_error cause = *err;
    va_list args;
    va_start(args, format);
    write_at(err, 0, format, args);
    va_end(args);
    pt_error_append(err, ": %s", cause.message);
}

void pt_error_append(struct pt_error *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    write_at(err, strlen(err->message), format, args);
    va_end(args);
}
