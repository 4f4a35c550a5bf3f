/* Whole files and folders. Every call blocks. */
#ifndef PT_BASE_FILE_H
#define PT_BASE_FILE_H
#include "base/error.h"
#include "base/vec.h"

#include <limits.h>

struct pt_path {
    char text[PATH_MAX];
};

/* Formats a path. One that is too long comes out empty, so that using it fails. */
struct pt_path pt_path_of(const char *format, ...) PT_PRINTF(1);
const char *pt_path_base(const char *path);

/* The base of a program's path; or of PACKAGE/.Activity or PACKAGE/a.full.Class, the package. */
struct pt_path pt_app_short_name(const char *word);

/* Appends the file to *out, with an uncounted NUL after it. Refuses more than max_bytes. */
bool pt_file_read(const char *path, size_t max_bytes, pt_bytes *out, struct pt_error *err);
/* The file's first line without its end; false if that is missing or empty. */
bool pt_file_first_line(const char *path, char *line, size_t size);
/* Creates or replaces a file that only the user can read. */
bool pt_file_write(const char *path, const void *data, size_t size, struct pt_error *err);
/* False with errno set. */
bool pt_write_all(int fd, const void *data, size_t size);
/* Two joined sockets that no program which we start inherits. */
bool pt_socket_pair(int ends[2], struct pt_error *err);
/* Closes *fd unless it is -1, and sets it to -1. */
void pt_close(int *fd);

/* Creates a folder and its missing parents, private to the user. */
bool pt_folder_make(const char *path, struct pt_error *err);
/* Removes a folder and all in it, following no link. */
void pt_folder_remove(const char *path);
#endif
