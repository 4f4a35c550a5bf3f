#include "base/xdg.h"

#include <pwd.h>
#include <unistd.h>

/* The specification has relative paths ignored. */
static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value == '/' ? value : NULL;
}

const char *pt_home_folder(void)
{
    const char *home = absolute_variable("HOME");
    const struct passwd *user = home ? NULL : getpwuid(getuid());
    return home ? home : user ? user->pw_dir : "";
}

struct pt_path pt_xdg_path(enum pt_xdg which, const char *name)
{
    static const struct {
        const char *variable, *in_home;
    } folders[] = {
        [PT_XDG_CONFIG] = {"XDG_CONFIG_HOME", "/.config"},
        [PT_XDG_CACHE] = {"XDG_CACHE_HOME", "/.cache"},
        [PT_XDG_STATE] = {"XDG_STATE_HOME", "/.local/state"},
    };
    const char *given = absolute_variable(folders[which].variable);
    const char *start = given ? given : pt_home_folder();
    if (!*start)
        return (struct pt_path){""};
    return pt_path_of("%s%s/passtime%s%s", start, given ? "" : folders[which].in_home,
                      *name ? "/" : "", name);
}
