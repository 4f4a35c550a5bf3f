/* The programs on the device's PATH, for the host's list of apps. */
#include "agent/common/channel.h"
#include "agent/methods.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void list_folder(const char *path, pt_strings *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        struct stat status;
        if (fstatat(dirfd(folder), entry->d_name, &status, 0) == 0 && S_ISREG(status.st_mode) &&
            faccessat(dirfd(folder), entry->d_name, X_OK, 0) == 0)
            pt_strings_add(names, "%s", entry->d_name);
    }
    closedir(folder);
}

bool pt_agent_programs(struct pt_error *err)
{
    const char *variable = getenv("PATH");
    char *folders = strdup(variable ? variable : "/usr/bin:/bin");
    if (!folders)
        return PT_FAIL_MEMORY(err);
    pt_strings names = {0};
    for (char *rest = folders; rest;)
        list_folder(strsep(&rest, ":"), &names);
    pt_channel_send(PT_RECORD(PROGRAMS, .programs = {names}));
    pt_strings_free(&names);
    free(folders);
    return true;
}
