/* The names of profile files. */
#ifndef PT_TUI_COMMON_FILE_NAME_H
#define PT_TUI_COMMON_FILE_NAME_H
#include "base/file.h"

#define PT_PROFILE_SUFFIX ".passtime"

bool pt_has_profile_suffix(const char *name);
/* Joins a folder, which is empty or ends in '/', and a name that the user typed. */
bool pt_profile_path(const char *folder, const char *name, struct pt_path *out,
                     struct pt_error *err);
#endif
