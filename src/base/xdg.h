/* Where passtime keeps a user's files, by the XDG Base Directory Specification. */
#ifndef PT_BASE_XDG_H
#define PT_BASE_XDG_H
#include "base/file.h"

enum pt_xdg {
    PT_XDG_CONFIG,
    PT_XDG_CACHE,
    PT_XDG_STATE,
};

/* FOLDER/passtime/name, or FOLDER/passtime for a name of "". Nothing is created. Empty when the
 * user has no home. */
struct pt_path pt_xdg_path(enum pt_xdg which, const char *name);
/* Creates FOLDER/passtime, and makes it private to the user also if it was there before. */
bool pt_xdg_make(enum pt_xdg which, struct pt_error *err);
/* Whether it starts with the ~ that stands for the home folder. */
static inline bool pt_path_is_at_home(const char *path)
{
    return path[0] == '~' && (!path[1] || path[1] == '/');
}
/* The user's home folder; "" if there is none. Valid until the next call. */
const char *pt_home_folder(void);
#endif
