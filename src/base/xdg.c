#include "base/xdg.h"

#include <pwd.h>
#include <sys/stat.h>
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

bool pt_xdg_make(enum pt_xdg which, struct pt_error *err)
{
    const struct pt_path folder = pt_xdg_path(which, "");
    struct stat status;
    if (!*folder.text)
        return PT_FAIL(err, "the user has no home folder");
    if (!pt_folder_make(folder.text, err))
        return false;
    /* Some file systems have no modes; a folder of another user's is another matter. */
    return chmod(folder.text, 0700) == 0 || stat(folder.text, &status) != 0 ||
           status.st_uid == geteuid() || status.st_uid == 0 ||
           PT_FAIL(err, "%s belongs to another user", folder.text);
}
