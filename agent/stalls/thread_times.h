/* What procfs says of one thread of another process. It needs no right but to be the same user. */
#ifndef PT_STALLS_THREAD_TIMES_H
#define PT_STALLS_THREAD_TIMES_H
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* Since the thread began. */
struct pt_thread_times {
    uint64_t at_ns;
    bool has_times; /* the kernel keeps the next two */
    uint64_t running_ns, queued_ns;
    uint64_t minor_faults, major_faults, read_bytes, disk_bytes;
    char state; /* R, S, D and so on */
    char name[16];
};

/* Our id for the thread that the process itself knows by that one; 0 if it has ended. */
pid_t pt_thread_find(pid_t pid, uint32_t own_tid);
/* False if it has ended. */
bool pt_thread_times_read(pid_t pid, pid_t tid, struct pt_thread_times *out);
#endif
