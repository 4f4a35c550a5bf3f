/* The saved profiles that the user is likely to want. They are listed at once, and read by a
 * subprocess, so that no key waits for a file. */
#ifndef PT_TUI_HOME_PROFILE_LIST_H
#define PT_TUI_HOME_PROFILE_LIST_H
#include "base/subprocess.h"
#include "report/cells.h"
#include "tui/common/file_name.h"
#include "tui/home/profile_info.h"

#include <sys/stat.h>

struct pt_profile_file {
    char *path;
    uint64_t identity; /* of the file, under any name; never 0 */
    struct timespec changed;
    off_t bytes;
    struct pt_profile_info info;
};

/* All zeroes is an empty one. */
struct pt_profile_list {
    PT_VEC(struct pt_profile_file) files; /* the newest first */
    struct pt_subprocess reader;
    size_t next; /* no file before it is unread */
};

/* Lists the current folder, another folder and some paths. What was read of a file that has not
 * changed since is kept. */
void pt_profile_list_scan(struct pt_profile_list *list, const char *folder,
                          const pt_strings *paths);
/* Stops reading until the next scan. */
void pt_profile_list_pause(struct pt_profile_list *list);
void pt_profile_list_free(struct pt_profile_list *list);

struct pollfd pt_profile_list_poll(const struct pt_profile_list *list);
/* True if more files have been read, which can also change the order. */
bool pt_profile_list_pump(struct pt_profile_list *list);

/* 0 if there is no such file. */
uint64_t pt_file_identity(const char *path);
/* The file's name without its folder and that suffix, byte for byte. */
struct pt_line pt_profile_file_name(const struct pt_profile_file *file);
#endif
