/* The few calls that Linux, Android and macOS spell differently. */
#ifndef PT_BASE_SYSTEM_H
#define PT_BASE_SYSTEM_H
#include "base/file.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_atim st_atimespec
#define st_mtim st_mtimespec
#endif

#ifdef __BIONIC__
#define program_invocation_short_name getprogname()
#endif

/* Each is false with errno set. */
bool pt_own_program(struct pt_path *out);
bool pt_rename_to_free_name(const char *from, const char *to);
/* Reads from a file or a pipe, and leaves what it got to be read again. -1 for anything else. */
ssize_t pt_peek(int fd, void *buffer, size_t size);

/* Asks for that signal when our parent ends. macOS has no such thing, and a child there ends when
 * its streams close. */
void pt_die_with_parent(int number);
#endif
