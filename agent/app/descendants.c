#include "agent/app/descendants.h"

#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/procfs.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static pt_descendants list_all(void)
{
    pt_descendants all = {0};
    DIR *proc = pt_kernel_open_folder(AT_FDCWD, "/proc");
    for (int pid; proc && pt_kernel_next_number(proc, &pid);) {
        char text[512];
        if (!pt_kernel_read(dirfd(proc), text, sizeof text, "%d/stat", pid))
            continue;
        struct pt_descendant process = {pid, (pid_t)pt_stat_field(text, PT_STAT_PARENT),
                                        .session = (pid_t)pt_stat_field(text, PT_STAT_SESSION)};
        const char *name = strchr(text, '('), *end = strrchr(text, ')');
        if (name && end > name)
            snprintf(process.name, sizeof process.name, "%.*s", (int)(end - name - 1), name + 1);
        if (!PT_APPEND(&all, process))
            break;
    }
    if (proc)
        closedir(proc);
    return all;
}

pt_descendants pt_descendants_of(pid_t ancestor)
{
    /* Those that are found move to the front, and their children are looked for in turn. */
    pt_descendants all = list_all();
    size_t found = 0;
    for (size_t searched = 0; searched <= found; searched++) {
        const pid_t parent = searched ? all.items[searched - 1].pid : ancestor;
        for (size_t i = found; i < all.count; i++) {
            const struct pt_descendant process = all.items[i];
            if (process.parent != parent)
                continue;
            all.items[i] = all.items[found];
            all.items[found++] = process;
        }
    }
    all.count = found;
    return all;
}

void pt_descendants_signal(pid_t ancestor, int number)
{
    pt_descendants descendants = pt_descendants_of(ancestor);
    PT_EACH (process, &descendants)
        kill(process->pid, number);
    PT_VEC_FREE(&descendants);
}
