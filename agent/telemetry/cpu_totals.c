#include "agent/telemetry/cpu_totals.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#define FUSE_MAGIC 0x65735546

enum column {
    USER,
    NICE,
    SYSTEM,
    IDLE,
    IOWAIT,
    IRQ,
    SOFTIRQ,
    STEAL,
    COLUMNS,
};

static void add_line(struct pt_cpu_totals *totals, char *columns)
{
    const double tick_ns = 1e9 / (double)sysconf(_SC_CLK_TCK);
    for (enum column column = USER; column < COLUMNS; column++) {
        const double time_ns = (double)strtoull(columns, &columns, 10) * tick_ns;
        totals->all_ns += time_ns;
        if (column == IDLE || column == IOWAIT)
            totals->idle_ns += time_ns;
        else if (column == IRQ || column == SOFTIRQ)
            totals->interrupts_ns += time_ns;
        else if (column == STEAL)
            totals->stolen_ns += time_ns;
    }
    totals->resolution_ns += tick_ns;
}

/* LXCFS makes one up from the container's own use. */
static FILE *open_true_file(const struct pt_procfs *procfs)
{
    const int fd = openat(procfs->fd, "stat", O_RDONLY | O_CLOEXEC);
    struct statfs system;
    FILE *file = NULL;
    if (fd >= 0 && fstatfs(fd, &system) == 0 && system.f_type != FUSE_MAGIC)
        file = fdopen(fd, "r");
    if (fd >= 0 && !file)
        close(fd);
    return file;
}

bool pt_cpu_totals_read(const struct pt_procfs *procfs, const cpu_set_t *cpus,
                        struct pt_cpu_totals *out)
{
    struct pt_cpu_totals machine = {0}, chosen = {0};
    int listed = 0, found = 0;
    FILE *file = open_true_file(procfs);
    if (!file)
        return false;
    for (char line[256]; fgets(line, sizeof line, file) && strncmp(line, "cpu", 3) == 0;) {
        char *columns = line + 3;
        if (!isdigit((unsigned char)*columns)) {
            add_line(&machine, columns);
            continue;
        }
        const unsigned long cpu = strtoul(columns, &columns, 10);
        listed++;
        if (cpu < CPU_SETSIZE && CPU_ISSET(cpu, cpus)) {
            add_line(&chosen, columns);
            found++;
        }
    }
    (void)fclose(file);
    if (found != CPU_COUNT(cpus))
        return false;
    /* The machine's line is rounded once, and not once for each CPU. */
    *out = found == listed ? machine : chosen;
    return true;
}
