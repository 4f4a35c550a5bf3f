#include "tui/common/file_name.h"

#include <string.h>

bool pt_has_profile_suffix(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, PT_PROFILE_SUFFIX) == 0;
}

bool pt_profile_path(const char *folder, const char *name, struct pt_path *out,
                     struct pt_error *err)
{
    if (!*name || strchr(name, '/'))
        return PT_FAIL(err, "give a file's name, with no / in it");
    *out = pt_path_of("%s%s%s", folder, name, pt_has_profile_suffix(name) ? "" : PT_PROFILE_SUFFIX);
    return strlen(pt_path_base(out->text)) <= NAME_MAX || PT_FAIL(err, "the name is too long");
}
