/* The saved profiles that the user is likely to want. They are listed at once, and read by an
 * errand, so that no key waits for a file. */
#ifndef PT_TUI_HOME_SHELF_H
#define PT_TUI_HOME_SHELF_H
#include "base/subprocess.h"
#include "report/cells.h"
#include "tui/home/digest.h"

#include <sys/stat.h>

#define PT_PROFILE_SUFFIX ".passtime"

struct pt_saved {
    char *path;
    uint64_t identity; /* of the file, under any name; never 0 */
    struct timespec changed;
    off_t bytes;
    struct pt_digest digest;
};

/* All zeroes is an empty one. */
struct pt_shelf {
    PT_VEC(struct pt_saved) files; /* the newest first */
    struct pt_subprocess reader;
    size_t next; /* no file before it is unread */
};

/* Lists the current folder, another folder and some paths. What was read of a file that has not
 * changed since is kept. */
void pt_shelf_scan(struct pt_shelf *shelf, const char *folder, const pt_strings *paths);
/* Stops reading until the next scan. */
void pt_shelf_pause(struct pt_shelf *shelf);
void pt_shelf_free(struct pt_shelf *shelf);

struct pollfd pt_shelf_poll(const struct pt_shelf *shelf);
/* True if digests have come, which can also change the order. */
bool pt_shelf_pump(struct pt_shelf *shelf);

/* 0 if there is no such file. */
uint64_t pt_shelf_identity(const char *path);
bool pt_has_profile_suffix(const char *name);
/* The file's name without its folder and that suffix, byte for byte. */
struct pt_line pt_saved_name(const struct pt_saved *file);
#endif
