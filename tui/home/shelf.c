#include "tui/home/shelf.h"

#include "base/file.h"
#include "base/map.h"
#include "base/system.h"

#include <dirent.h>
#include <string.h>

struct scan {
    struct pt_shelf *shelf;
    struct pt_map known;  /* the files of the scan before, by identity */
    struct pt_map listed; /* only its keys matter */
};

static uint64_t identity_of(const struct stat *status)
{
    return ((uint64_t)status->st_ino ^ (uint64_t)status->st_dev << 40) | UINT64_C(1) << 63;
}

uint64_t pt_shelf_identity(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? identity_of(&status) : 0;
}

bool pt_has_profile_suffix(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, PT_PROFILE_SUFFIX) == 0;
}

struct pt_line pt_saved_name(const struct pt_saved *file)
{
    const char *name = pt_path_base(file->path);
    size_t stem = strlen(name) - (pt_has_profile_suffix(name) ? strlen(PT_PROFILE_SUFFIX) : 0);
    return pt_line_of("%.*s", (int)stem, name);
}

static void add_file(struct scan *scan, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        pt_map_get(&scan->listed, identity_of(&status)))
        return;
    struct pt_saved file = {.path = strdup(path),
                            .identity = identity_of(&status),
                            .changed = status.st_mtim,
                            .bytes = status.st_size};
    const struct pt_saved *known = pt_map_get(&scan->known, file.identity);
    if (known && known->digest.state == PT_DIGEST_READ && known->bytes == file.bytes &&
        known->changed.tv_sec == file.changed.tv_sec &&
        known->changed.tv_nsec == file.changed.tv_nsec)
        file.digest = known->digest;
    if (!file.path || !pt_map_put(&scan->listed, file.identity, scan) ||
        !PT_APPEND(&scan->shelf->files, file))
        free(file.path);
}

/* The prefix is empty, or ends in '/'. */
static void add_folder(struct scan *scan, const char *prefix)
{
    DIR *folder = opendir(*prefix ? prefix : ".");
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (pt_has_profile_suffix(entry->d_name))
            add_file(scan, pt_path_of("%s%s", prefix, entry->d_name).text);
    closedir(folder);
}

static int newest_first(const void *left, const void *right)
{
    const struct pt_saved *a = left, *b = right;
    time_t a_made = a->digest.state == PT_DIGEST_READ ? a->digest.created : a->changed.tv_sec;
    time_t b_made = b->digest.state == PT_DIGEST_READ ? b->digest.created : b->changed.tv_sec;
    return a_made == b_made ? strcmp(a->path, b->path) : a_made > b_made ? -1 : 1;
}

static void sort(struct pt_shelf *shelf)
{
    if (shelf->files.count)
        qsort(shelf->files.items, shelf->files.count, sizeof *shelf->files.items, newest_first);
}

static struct pt_saved *next_unread(struct pt_shelf *shelf)
{
    for (; shelf->next < shelf->files.count; shelf->next++)
        if (shelf->files.items[shelf->next].digest.state == PT_DIGEST_UNREAD)
            return &shelf->files.items[shelf->next];
    return NULL;
}

static void read_files(const void *context, int fd)
{
    const struct pt_shelf *shelf = context;
    PT_EACH (file, &shelf->files) {
        if (file->digest.state != PT_DIGEST_UNREAD)
            continue;
        struct pt_digest digest = pt_digest_read(file->path);
        pt_write_all(fd, &digest, sizeof digest);
    }
}

/* The order must hold while the reader runs, since its digests come in that order. */
static void read_on(struct pt_shelf *shelf)
{
    struct pt_error err;
    for (struct pt_saved *file; (file = next_unread(shelf));) {
        if (pt_subprocess_start(&shelf->reader, read_files, shelf, &err))
            return;
        file->digest = pt_digest_failure(err.message);
    }
    sort(shelf);
}

void pt_shelf_scan(struct pt_shelf *shelf, const char *folder, const pt_strings *paths)
{
    struct pt_shelf old = *shelf;
    struct scan scan = {.shelf = shelf};
    *shelf = (struct pt_shelf){0};
    PT_EACH (file, &old.files)
        pt_map_put(&scan.known, file->identity, file);
    add_folder(&scan, "");
    add_folder(&scan, folder);
    PT_EACH (path, paths)
        add_file(&scan, *path);
    pt_map_free(&scan.known, NULL);
    pt_map_free(&scan.listed, NULL);
    pt_shelf_free(&old);
    sort(shelf);
    read_on(shelf);
}

void pt_shelf_pause(struct pt_shelf *shelf)
{
    pt_subprocess_stop(&shelf->reader);
}

void pt_shelf_free(struct pt_shelf *shelf)
{
    pt_shelf_pause(shelf);
    PT_EACH (file, &shelf->files)
        free(file->path);
    PT_VEC_FREE(&shelf->files);
}

struct pollfd pt_shelf_poll(const struct pt_shelf *shelf)
{
    return pt_subprocess_poll(&shelf->reader);
}

bool pt_shelf_pump(struct pt_shelf *shelf)
{
    enum pt_subprocess_news news = pt_subprocess_pump(&shelf->reader);
    if (news == PT_SUBPROCESS_QUIET)
        return false;
    pt_bytes *received = &shelf->reader.received;
    struct pt_saved *file;
    size_t used = 0;
    while ((file = next_unread(shelf)) && received->count - used >= sizeof file->digest) {
        memcpy(&file->digest, received->items + used, sizeof file->digest);
        used += sizeof file->digest;
    }
    if (used)
        pt_bytes_consume(received, used);
    if (file && news == PT_SUBPROCESS_ENDED)
        file->digest = pt_digest_failure("the process that read it ended, perhaps out of memory");
    if (!file || news == PT_SUBPROCESS_ENDED) {
        pt_subprocess_stop(&shelf->reader);
        read_on(shelf);
    }
    return true;
}
