/* The small text files of procfs and sysfs. Paths are formats, relative to a folder's descriptor.
 */
#ifndef PT_TELEMETRY_KERNEL_FILE_H
#define PT_TELEMETRY_KERNEL_FILE_H
#include "base/error.h"

#include <dirent.h>
#include <stddef.h>

/* Reads as much as fits before a closing NUL, and allocates nothing. False for an empty file. */
bool pt_kernel_read(int folder, char *text, size_t size, const char *format, ...) PT_PRINTF(4);

/* The same for the target of a symbolic link. */
bool pt_kernel_read_link(int folder, char *target, size_t size, const char *format, ...)
    PT_PRINTF(4);

/* The caller closes the result with closedir. NULL on failure. */
DIR *pt_kernel_open_folder(int folder, const char *format, ...) PT_PRINTF(2);

/* Skips to the next entry whose name is a number, as a pid's or a descriptor's is. */
bool pt_kernel_next_number(DIR *folder, int *out);
#endif
