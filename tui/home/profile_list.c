#include "tui/home/profile_list.h"

#include "base/file.h"
#include "base/map.h"
#include "base/system.h"

#include <dirent.h>
#include <string.h>

struct scan {
    struct pt_profile_list *list;
    struct pt_map known;  /* the files of the scan before, by identity */
    struct pt_map listed; /* only its keys matter */
};

static uint64_t identity_of(const struct stat *status)
{
    return ((uint64_t)status->st_ino ^ (uint64_t)status->st_dev << 40) | UINT64_C(1) << 63;
}

uint64_t pt_file_identity(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? identity_of(&status) : 0;
}

struct pt_line pt_profile_file_name(const struct pt_profile_file *file)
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
    struct pt_profile_file file = {.path = strdup(path),
                                   .identity = identity_of(&status),
                                   .changed = status.st_mtim,
                                   .bytes = status.st_size};
    const struct pt_profile_file *known = pt_map_get(&scan->known, file.identity);
    if (known && known->info.state == PT_PROFILE_INFO_READ && known->bytes == file.bytes &&
        known->changed.tv_sec == file.changed.tv_sec &&
        known->changed.tv_nsec == file.changed.tv_nsec)
        file.info = known->info;
    if (!file.path || !pt_map_put(&scan->listed, file.identity, scan) ||
        !PT_APPEND(&scan->list->files, file))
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
    const struct pt_profile_file *a = left, *b = right;
    time_t a_made = a->info.state == PT_PROFILE_INFO_READ ? a->info.created : a->changed.tv_sec;
    time_t b_made = b->info.state == PT_PROFILE_INFO_READ ? b->info.created : b->changed.tv_sec;
    return a_made == b_made ? strcmp(a->path, b->path) : a_made > b_made ? -1 : 1;
}

static void sort(struct pt_profile_list *list)
{
    if (list->files.count)
        qsort(list->files.items, list->files.count, sizeof *list->files.items, newest_first);
}

static struct pt_profile_file *next_unread(struct pt_profile_list *list)
{
    for (; list->next < list->files.count; list->next++)
        if (list->files.items[list->next].info.state == PT_PROFILE_INFO_UNREAD)
            return &list->files.items[list->next];
    return NULL;
}

static void read_files(const void *context, int fd)
{
    const struct pt_profile_list *list = context;
    PT_EACH (file, &list->files) {
        if (file->info.state != PT_PROFILE_INFO_UNREAD)
            continue;
        struct pt_profile_info info = pt_profile_info_read(file->path);
        pt_write_all(fd, &info, sizeof info);
    }
}

/* The order must hold while the reader runs, since its results come in that order. */
static void read_on(struct pt_profile_list *list)
{
    struct pt_error err;
    for (struct pt_profile_file *file; (file = next_unread(list));) {
        if (pt_subprocess_start(&list->reader, read_files, list, &err))
            return;
        file->info = pt_profile_info_failure(err.message);
    }
    sort(list);
}

void pt_profile_list_scan(struct pt_profile_list *list, const char *folder, const pt_strings *paths)
{
    struct pt_profile_list old = *list;
    struct scan scan = {.list = list};
    *list = (struct pt_profile_list){0};
    PT_EACH (file, &old.files)
        pt_map_put(&scan.known, file->identity, file);
    add_folder(&scan, "");
    add_folder(&scan, folder);
    PT_EACH (path, paths)
        add_file(&scan, *path);
    pt_map_free(&scan.known, NULL);
    pt_map_free(&scan.listed, NULL);
    pt_profile_list_free(&old);
    sort(list);
    read_on(list);
}

void pt_profile_list_pause(struct pt_profile_list *list)
{
    pt_subprocess_stop(&list->reader);
}

void pt_profile_list_free(struct pt_profile_list *list)
{
    pt_profile_list_pause(list);
    PT_EACH (file, &list->files)
        free(file->path);
    PT_VEC_FREE(&list->files);
}

struct pollfd pt_profile_list_poll(const struct pt_profile_list *list)
{
    return pt_subprocess_poll(&list->reader);
}

bool pt_profile_list_pump(struct pt_profile_list *list)
{
    enum pt_subprocess_news news = pt_subprocess_pump(&list->reader);
    if (news == PT_SUBPROCESS_QUIET)
        return false;
    pt_bytes *received = &list->reader.received;
    struct pt_profile_file *file;
    size_t used = 0;
    while ((file = next_unread(list)) && received->count - used >= sizeof file->info) {
        memcpy(&file->info, received->items + used, sizeof file->info);
        used += sizeof file->info;
    }
    if (used)
        pt_bytes_consume(received, used);
    if (file && news == PT_SUBPROCESS_ENDED)
        file->info =
            pt_profile_info_failure("the process that read it ended, perhaps out of memory");
    if (!file || news == PT_SUBPROCESS_ENDED) {
        pt_subprocess_stop(&list->reader);
        read_on(list);
    }
    return true;
}
