#include "agent/telemetry/procfs.h"

#include "agent/telemetry/kernel_file.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* The kernel gives the outermost pid namespace a fixed inode, PROC_PID_INIT_INO. */
#define HOST_PID_NAMESPACE "pid:[4026531836]"
#define PF_KTHREAD 0x00200000

uint64_t pt_stat_field(const char *text, enum pt_stat_field field)
{
    /* The name may itself hold spaces and brackets. */
    const char *at = strrchr(text, ')');
    for (unsigned i = PT_STAT_NAME; at && i < field; i++)
        at = strchr(at + 1, ' ');
    return at ? strtoull(at, NULL, 10) : 0;
}

static uint64_t stat_number(const struct pt_procfs *procfs, pid_t pid, enum pt_stat_field field)
{
    char text[512];
    return pt_kernel_read(procfs->fd, text, sizeof text, "%d/stat", pid)
               ? pt_stat_field(text, field)
               : 0;
}

/* 0 when unknown, as in sandboxes that make up the file. */
static long read_last_pid(const struct pt_procfs *procfs)
{
    char text[128];
    ssize_t length = pread(procfs->loadavg_fd, text, sizeof text - 1, 0);
    if (length <= 0)
        return 0;
    text[length] = '\0';
    const char *field = strrchr(text, ' ');
    return field ? strtol(field, NULL, 10) : 0;
}

/* The kernel lists pids in order, so this moves nothing, and unlike qsort it never allocates. */
static bool insert_in_order(pt_processes *list, pid_t pid)
{
    if (!PT_RESERVE(list, 1))
        return false;
    size_t at = list->count++;
    for (; at > 0 && list->items[at - 1].pid > pid; at--)
        list->items[at] = list->items[at - 1];
    list->items[at] = (struct pt_process){.pid = pid};
    return true;
}

static bool list_if_changed(struct pt_procfs *procfs)
{
    /* Read first, so that a process born during the listing causes another. */
    long last_pid = read_last_pid(procfs);
    if (last_pid != 0 && last_pid == procfs->last_pid)
        return true;

    procfs->spare.count = 0;
    rewinddir(procfs->folder);
    for (pid_t pid; pt_kernel_next_number(procfs->folder, &pid);) {
        if (pid != procfs->self && !insert_in_order(&procfs->spare, pid))
            return false;
    }

    pt_processes old = procfs->others;
    size_t at = 0;
    PT_EACH (process, &procfs->spare) {
        while (at < old.count && old.items[at].pid < process->pid)
            at++;
        if (at < old.count && old.items[at].pid == process->pid) {
            *process = old.items[at];
        } else {
            process->is_kernel_thread =
                stat_number(procfs, process->pid, PT_STAT_FLAGS) & PF_KTHREAD;
            process->found_at = procfs->refreshes;
        }
    }
    procfs->others = procfs->spare;
    procfs->spare = old;
    procfs->last_pid = last_pid;
    return true;
}

bool pt_procfs_open(struct pt_procfs *procfs, const char *root)
{
    DIR *folder = pt_kernel_open_folder(AT_FDCWD, "%s/proc", root);
    if (!folder)
        return false;
    *procfs = (struct pt_procfs){.folder = folder, .fd = dirfd(folder)};
    procfs->loadavg_fd = openat(procfs->fd, "loadavg", O_RDONLY | O_CLOEXEC);

    char self[16];
    if (pt_kernel_read_link(procfs->fd, self, sizeof self, "self"))
        procfs->self = (pid_t)strtol(self, NULL, 10);
    if (procfs->self > 0 && list_if_changed(procfs))
        return true;
    pt_procfs_close(procfs);
    return false;
}

void pt_procfs_close(struct pt_procfs *procfs)
{
    if (procfs->loadavg_fd >= 0)
        close(procfs->loadavg_fd);
    closedir(procfs->folder);
    PT_VEC_FREE(&procfs->others);
    PT_VEC_FREE(&procfs->spare);
}

bool pt_procfs_refresh(struct pt_procfs *procfs)
{
    procfs->refreshes++;
    return list_if_changed(procfs);
}

void pt_procfs_name(const struct pt_procfs *procfs, pid_t pid, char *name, size_t size)
{
    if (pt_kernel_read(procfs->fd, name, size, "%d/comm", pid))
        name[strcspn(name, "\n")] = '\0';
    else
        name[0] = '\0';
}

uint64_t pt_procfs_cpu_ticks(const struct pt_procfs *procfs, pid_t pid)
{
    return stat_number(procfs, pid, PT_STAT_USER_TICKS) +
           stat_number(procfs, pid, PT_STAT_SYSTEM_TICKS);
}

bool pt_procfs_is_the_hosts(const struct pt_procfs *procfs)
{
    char name[32];
    return pt_kernel_read_link(procfs->fd, name, sizeof name, "self/ns/pid") &&
           strcmp(name, HOST_PID_NAMESPACE) == 0;
}

bool pt_procfs_lists_all(const struct pt_procfs *procfs)
{
    return pt_procfs_is_the_hosts(procfs) &&
           (procfs->self == 1 || (procfs->others.count && procfs->others.items->pid == 1));
}
