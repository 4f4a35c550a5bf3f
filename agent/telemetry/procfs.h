/* The other processes on the machine, in a list that is cheap to keep up to date. */
#ifndef PT_TELEMETRY_PROCFS_H
#define PT_TELEMETRY_PROCFS_H
#include "base/vec.h"

#include <dirent.h>
#include <sys/types.h>

struct pt_process {
    pid_t pid;
    bool is_kernel_thread;
    uint64_t found_at; /* the refresh that first listed it; 0 if it was there at open */

    /* The source's own notes, which follow the process from one list to the next. Zero at first. */
    bool has_clock;
    clockid_t clock;
    uint64_t baseline_ns, booked_ns;
};

typedef PT_VEC(struct pt_process) pt_processes;

struct pt_procfs {
    int fd;              /* of the folder, for pt_kernel_read and the like */
    pid_t self;          /* our pid as this procfs numbers it */
    pt_processes others; /* by rising pid; some may have exited */
    uint64_t refreshes;

    /* Private. */
    DIR *folder;
    int loadavg_fd;
    long last_pid;
    pt_processes spare;
};

/* Fields of /proc/PID/stat, numbered as in proc(5). */
enum pt_stat_field {
    PT_STAT_NAME = 2,
    PT_STAT_PARENT = 4,
    PT_STAT_SESSION = 6,
    PT_STAT_FLAGS = 9,
    PT_STAT_USER_TICKS = 14,
    PT_STAT_SYSTEM_TICKS = 15,
    PT_STAT_REAPED_USER_TICKS = 16,
    PT_STAT_REAPED_SYSTEM_TICKS = 17,
};

/* A number in the text of such a file; 0 if it is not there. */
uint64_t pt_stat_field(const char *text, enum pt_stat_field field);

/* Opens `root`/proc and lists it. After a failure there is nothing to close. */
bool pt_procfs_open(struct pt_procfs *procfs, const char *root);
void pt_procfs_close(struct pt_procfs *procfs);

/* Lists again if any pid was handed out since the last time. False when out of memory. */
bool pt_procfs_refresh(struct pt_procfs *procfs);

/* Leaves `name` empty if the process has gone. */
void pt_procfs_name(const struct pt_procfs *procfs, pid_t pid, char *name, size_t size);

/* User and system time in clock ticks; 0 if the process has gone. */
uint64_t pt_procfs_cpu_ticks(const struct pt_procfs *procfs, pid_t pid);

/* Whether its pids are those that a driver reports, and not a container's. */
bool pt_procfs_is_the_hosts(const struct pt_procfs *procfs);
/* Whether it lists every process of the machine, which a PID namespace or hidepid prevents. */
bool pt_procfs_lists_all(const struct pt_procfs *procfs);
#endif
