#include "agent/stalls/thread_times.h"

#include "agent/telemetry/kernel_file.h"
#include "base/clock.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The last of its ids is that of its own namespace. */
static bool knows_itself_as(pid_t pid, pid_t tid, uint32_t own_tid)
{
    char text[4096];
    if (!pt_kernel_read(AT_FDCWD, text, sizeof text, "/proc/%d/task/%d/status", pid, tid))
        return false;
    char *ids = strstr(text, "\nNSpid:");
    if (!ids)
        return (uint32_t)tid == own_tid;
    ids[1 + strcspn(ids + 1, "\n")] = '\0';
    const char *last = strrchr(ids, '\t');
    return last && strtoul(last, NULL, 10) == own_tid;
}

pid_t pt_thread_find(pid_t pid, uint32_t own_tid)
{
    if (knows_itself_as(pid, (pid_t)own_tid, own_tid))
        return (pid_t)own_tid;
    DIR *tasks = pt_kernel_open_folder(AT_FDCWD, "/proc/%d/task", pid);
    pid_t found = 0;
    for (int tid; tasks && !found && pt_kernel_next_number(tasks, &tid);)
        found = knows_itself_as(pid, tid, own_tid) ? tid : 0;
    if (tasks)
        closedir(tasks);
    return found;
}

static uint64_t number_after(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found ? strtoull(found + strlen(key), NULL, 10) : 0;
}

bool pt_thread_times_read(pid_t pid, pid_t tid, struct pt_thread_times *out)
{
    struct pt_thread_times times = {.at_ns = pt_now_ns()};
    char text[1024];
    if (pt_kernel_read(AT_FDCWD, text, sizeof text, "/proc/%d/task/%d/schedstat", pid, tid)) {
        char *end;
        times.running_ns = strtoull(text, &end, 10);
        times.queued_ns = strtoull(end, NULL, 10);
        times.has_times = times.running_ns > 0;
    }
    if (pt_kernel_read(AT_FDCWD, text, sizeof text, "/proc/%d/task/%d/io", pid, tid)) {
        times.read_bytes = number_after(text, "rchar:");
        times.disk_bytes = number_after(text, "\nread_bytes:");
    }
    if (!pt_kernel_read(AT_FDCWD, text, sizeof text, "/proc/%d/task/%d/stat", pid, tid))
        return false;
    /* A name may hold any byte. After it: the state, six other fields, and the faults. */
    char *name = strchr(text, '('), *rest = strrchr(text, ')');
    if (!name || rest < name || strlen(rest) < 3)
        return false;
    snprintf(times.name, sizeof times.name, "%.*s", (int)(rest - name - 1), name + 1);
    times.state = rest[2];
    rest += 3;
    for (int field = 0; field < 9; field++) {
        const uint64_t value = strtoull(rest, &rest, 10);
        times.minor_faults = field == 6 ? value : times.minor_faults;
        times.major_faults = value;
    }
    *out = times;
    return true;
}
