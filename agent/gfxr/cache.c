/* A capture is NAME.gfxr in the cache folder, and pinned while NAME.gfxr.pin is there. Its time of
 * access is that of its last use, and a shared lock on it says that it is in use. Once it is
 * removed, the file removed/NAME.gfxr says why. */
#include "agent/gfxr/cache.h"

#include "agent/common/channel.h"
#include "agent/common/folders.h"
#include "agent/common/setup.h"
#include "base/system.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_NAMED = 3, /* in the news of an eviction */
};

enum removal {
    UNNOTED,
    EVICTED,
    CLEARED,
};

struct entry {
    char name[NAME_MAX + 1];
    struct stat status;
};

typedef PT_VEC(struct entry) entry_list;

static PT_VEC(int) in_use;

static struct pt_path path_of(const char *name, const char *suffix)
{
    return pt_path_of("%s/%s%s", pt_cache_folder(), name, suffix);
}

static bool is_kept(const char *name, struct stat *status)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".gfxr") == 0 && !strchr(name, '/') &&
           lstat(path_of(name, "").text, status) == 0 && S_ISREG(status->st_mode);
}

static bool is_pinned(const char *name)
{
    return access(path_of(name, ".pin").text, F_OK) == 0;
}

static int by_use(const void *left, const void *right)
{
    const struct timespec *a = &((const struct entry *)left)->status.st_atim;
    const struct timespec *b = &((const struct entry *)right)->status.st_atim;
    return a->tv_sec != b->tv_sec ? (a->tv_sec > b->tv_sec) - (a->tv_sec < b->tv_sec)
                                  : (a->tv_nsec > b->tv_nsec) - (a->tv_nsec < b->tv_nsec);
}

/* The least lately used first. */
static entry_list list(void)
{
    entry_list entries = {0};
    DIR *folder = opendir(pt_cache_folder());
    for (const struct dirent *found; folder && (found = readdir(folder));) {
        struct entry entry;
        memcpy(entry.name, found->d_name, strlen(found->d_name) + 1);
        if (is_kept(entry.name, &entry.status) && !PT_APPEND(&entries, entry))
            break;
    }
    if (folder)
        closedir(folder);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof *entries.items, by_use);
    return entries;
}

static struct pt_path note_of(const char *name)
{
    return pt_path_of("%s/removed/%s", pt_cache_folder(), name);
}

static void forget_old_notes(const char *path, time_t now)
{
    const time_t year_s = (time_t)365 * 24 * 60 * 60;
    DIR *folder = opendir(path);
    struct stat status;
    for (const struct dirent *found; folder && (found = readdir(folder));)
        if (fstatat(dirfd(folder), found->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISREG(status.st_mode) && now - status.st_mtime > year_s)
            unlinkat(dirfd(folder), found->d_name, 0);
    if (folder)
        closedir(folder);
}

static void note_removal(const char *name, enum removal removal)
{
    const struct pt_path folder = note_of("");
    const time_t now = time(NULL);
    struct pt_error text, unused;
    struct tm parts;
    char when[32];
    strftime(when, sizeof when, "%F at %R UTC", gmtime_r(&now, &parts));
    if (removal == EVICTED)
        pt_error_set(&text,
                     "it was evicted on %s, to keep the cache within its cache_limit; `passtime "
                     "captures pin` keeps a capture",
                     when);
    else
        pt_error_set(&text, "`passtime captures clear` removed it on %s", when);
    if (pt_folder_make(folder.text, &unused))
        pt_file_write(note_of(name).text, text.message, strlen(text.message), &unused);
    forget_old_notes(folder.text, now);
}

static bool discard(const char *name, enum removal removal, struct pt_error *err)
{
    int fd = open(path_of(name, "").text, O_RDONLY | O_CLOEXEC);
    bool ok = (flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
               PT_FAIL(err, "%s is in use by a running passtime", name)) &&
              (unlink(path_of(name, "").text) == 0 || PT_FAIL_ERRNO(err, "cannot remove %s", name));
    if (ok) {
        unlink(path_of(name, ".pin").text);
        if (removal != UNNOTED)
            note_removal(name, removal);
    }
    pt_close(&fd);
    return ok;
}

struct pt_path pt_cache_find(const char *capture)
{
    struct stat status;
    return access(capture, F_OK) != 0 && is_kept(capture, &status) ? path_of(capture, "")
                                                                   : pt_path_of("%s", capture);
}

bool pt_cache_is_not_gone(const char *capture, struct pt_error *err)
{
    const char *name = pt_path_base(capture);
    char cause[256];
    if (access(pt_cache_find(capture).text, F_OK) == 0)
        return true;
    if (pt_file_first_line(note_of(name).text, cause, sizeof cause))
        return PT_FAIL(err, "the capture %s is gone: %s", name, cause);
    return strcmp(capture, path_of(name, "").text) != 0 ||
           PT_FAIL(err, "the capture %s is gone, and passtime has no record of removing it",
                   capture);
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

void pt_cache_use(const char *path)
{
    struct stat given, other;
    if (stat(path, &given) != 0 || !is_kept(pt_path_base(path), &other) ||
        !is_same_file(&given, &other))
        return;
    utimensat(AT_FDCWD, path, (struct timespec[]){{.tv_nsec = UTIME_NOW}, {.tv_nsec = UTIME_OMIT}},
              0);
    PT_EACH (fd, &in_use)
        if (fstat(*fd, &other) == 0 && is_same_file(&given, &other))
            return;
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (flock(fd, LOCK_SH) != 0 || !PT_APPEND(&in_use, fd))
        pt_close(&fd);
}

void pt_cache_trim(void)
{
    const uint64_t limit_bytes = pt_agent_setup()->cache_limit_bytes;
    struct pt_error unused, news = {PT_NEWS_EVICTED};
    entry_list entries = list();
    uint64_t total_bytes = 0;
    size_t count = 0;
    PT_EACH (entry, &entries)
        total_bytes += (uint64_t)entry->status.st_size;
    PT_EACH (entry, &entries) {
        if (!limit_bytes || total_bytes <= limit_bytes || is_pinned(entry->name) ||
            !discard(entry->name, EVICTED, &unused))
            continue;
        total_bytes -= (uint64_t)entry->status.st_size;
        if (count++ < MOST_NAMED)
            pt_error_append(&news, "%s %s", count > 1 ? "," : "", entry->name);
    }
    if (count > MOST_NAMED)
        pt_error_append(&news, " and %zu more", count - MOST_NAMED);
    pt_error_append(
        &news, ", to stay within its cache_limit of %g MB; `passtime captures pin` keeps a capture",
        (double)limit_bytes / 1e6);
    if (count)
        pt_channel_announce(news.message);
    PT_VEC_FREE(&entries);
}

static bool act_on(const struct pt_cache_request *request, const char *name, struct pt_error *err)
{
    struct pt_path pin = path_of(name, ".pin");
    switch (request->action) {
    case PT_CACHE_PIN:
        return pt_file_write(pin.text, "", 0, err);
    case PT_CACHE_UNPIN:
        return unlink(pin.text) == 0 || errno == ENOENT ||
               PT_FAIL_ERRNO(err, "cannot remove %s", pin.text);
    case PT_CACHE_CLEAR:
        return (!is_pinned(name) || PT_FAIL(err, "%s is pinned; unpin it first", name)) &&
               discard(name, request->unnoted ? UNNOTED : CLEARED, err);
    default:
        return true;
    }
}

bool pt_agent_captures(const struct pt_cache_request *request, struct pt_error *err)
{
    struct pt_error unused;
    struct stat status;
    PT_EACH (fd, &in_use)
        close(*fd);
    PT_VEC_FREE(&in_use);
    PT_EACH (name, &request->names)
        if (!is_kept(pt_path_base(*name), &status))
            return pt_cache_is_not_gone(pt_path_base(*name), err) &&
                   PT_FAIL(err, "%s holds no capture %s", pt_cache_folder(), pt_path_base(*name));
    PT_EACH (name, &request->names)
        if (!act_on(request, pt_path_base(*name), err))
            return false;
    entry_list entries = list();
    PT_EACH (entry, &entries) {
        if (request->action == PT_CACHE_CLEAR && !request->names.count &&
            act_on(request, entry->name, &unused))
            continue;
        pt_channel_send(
            PT_RECORD(KEPT, .kept = {path_of(entry->name, "").text, (uint64_t)entry->status.st_size,
                                     (uint64_t)entry->status.st_atime, is_pinned(entry->name)}));
    }
    PT_VEC_FREE(&entries);
    return true;
}
