#include "agent/common/folders.h"

#include "base/xdg.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static struct pt_path cache, work;
static struct pt_error no_work_because;

const char *pt_cache_folder(void)
{
    return cache.text;
}

const char *pt_work_folder(struct pt_error *err)
{
    if (!*work.text)
        *err = no_work_because;
    return *work.text ? work.text : NULL;
}

/* A living agent holds a lock on its folder. Any other was left by a power cut, or by a kill of
 * both processes at once; the age spares one that has only just been made. */
static void sweep(void)
{
    DIR *folder = opendir(cache.text);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, "work-", 5) != 0)
            continue;
        struct pt_path path = pt_path_of("%s/%s", cache.text, entry->d_name);
        struct stat status;
        int fd = open(path.text, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (fd >= 0 && fstat(fd, &status) == 0 && status.st_mtime < time(NULL) - 2 &&
            flock(fd, LOCK_EX | LOCK_NB) == 0)
            pt_folder_remove(path.text);
        pt_close(&fd);
    }
    if (folder)
        closedir(folder);
}

static bool make_work_folder(struct pt_error *err)
{
    cache = pt_xdg_path(PT_XDG_CACHE, "");
    /* The Vulkan loader's search paths have no way to escape it. */
    if (strchr(cache.text, ':'))
        return PT_FAIL(err, "the cache folder %s has a colon in its name", cache.text);
    if (!pt_xdg_make(PT_XDG_CACHE, err))
        return false;
    sweep();
    struct pt_path made = pt_path_of("%s/work-XXXXXX", cache.text);
    if (!mkdtemp(made.text))
        return PT_FAIL_ERRNO(err, "cannot write in %s", cache.text);
    work = made;
    /* The descriptor stays open in both processes until they end. */
    flock(open(work.text, O_RDONLY | O_DIRECTORY | O_CLOEXEC), LOCK_EX);
    return true;
}

void pt_folders_prepare(void)
{
    if (!make_work_folder(&no_work_because))
        pt_error_append(&no_work_because, "; set XDG_CACHE_HOME to a folder for captures");
}

void pt_work_folder_remove(void)
{
    if (*work.text)
        pt_folder_remove(work.text);
}
