/*
 * For a driver that renders on the CPU, any process that runs competes. A loop can be far shorter
 * than a tick of /proc/stat, so this reads each process's CPU clock. The kernel advances that clock
 * at each context switch and scheduler tick: a program that competes with our threads shows at
 * once, and one that has a CPU to itself shows in lumps.
 *
 * Processes that we cannot see show only over a longer time, as the busy time of the CPUs that no
 * clock accounts for.
 */
#include "agent/telemetry/contention/source.h"
#include "agent/telemetry/cpu_totals.h"
#include "wire/contention.h"

#include <string.h>
#include <unistd.h>

/* Shares of the CPUs' time. */
#define KERNEL 0.02      /* kernel threads and waking up take this much, on our behalf */
#define USUAL_STEAL 0.10 /* up to this, it is the wander that margins allow for */

enum {
    MARKS = 16,
};

struct mark {
    uint64_t time_ns;
    struct pt_cpu_totals totals;
    uint64_t known_ns; /* CPU time so far, of us and of the processes that we see */
};

struct cpu_state {
    struct pt_procfs *procfs;
    cpu_set_t our_cpus;
    uint64_t start_ns;

    bool sees_all;
    uint64_t others_ns;
    struct mark last;         /* after the last block of loops; its time is 0 if there is none */
    struct mark marks[MARKS]; /* earlier ones, well apart, the newest first */
};

static bool read_cpu_ns(struct pt_process *process, uint64_t *out)
{
    /* Our own work wakes kernel threads: they run about twice as long while we are busy. */
    if (process->is_kernel_thread)
        return false;
    if (!process->has_clock)
        process->has_clock = clock_getcpuclockid(process->pid, &process->clock) == 0;
    return process->has_clock && pt_read_clock_ns(process->clock, out);
}

static bool can_run_on_our_cpus(const struct cpu_state *cpu, pid_t pid)
{
    cpu_set_t shared;
    if (sched_getaffinity(pid, sizeof shared, &shared) != 0)
        return true;
    CPU_AND(&shared, &shared, &cpu->our_cpus);
    return CPU_COUNT(&shared) > 0;
}

/* Some sandboxes refuse the clocks of other processes, which would pass for a quiet machine. */
static bool clocks_are_readable(struct pt_procfs *procfs)
{
    uint64_t cpu_ns;
    PT_EACH (process, &procfs->others) {
        if (read_cpu_ns(process, &cpu_ns))
            return true;
    }
    return false;
}

static bool take_mark(struct cpu_state *cpu, struct mark *out)
{
    uint64_t own_ns = 0;
    if (!cpu->sees_all) {
        PT_EACH (process, &cpu->procfs->others) {
            uint64_t used_ns;
            if (!read_cpu_ns(process, &used_ns))
                continue;
            if (used_ns > process->booked_ns && can_run_on_our_cpus(cpu, process->pid))
                cpu->others_ns += used_ns - process->booked_ns;
            process->booked_ns = used_ns;
        }
    }
    struct mark mark;
    if (!pt_cpu_totals_read(cpu->procfs, &cpu->our_cpus, &mark.totals) ||
        !pt_read_clock_ns(CLOCK_MONOTONIC, &mark.time_ns) ||
        !pt_read_clock_ns(CLOCK_PROCESS_CPUTIME_ID, &own_ns))
        return false;
    mark.known_ns = own_ns + cpu->others_ns;
    *out = mark;
    return true;
}

static void *cpu_open(const struct pt_gpu_identity *gpu, struct pt_procfs *procfs)
{
    /* The pids of another namespace's procfs would name the wrong clocks. */
    if (!gpu->is_cpu || procfs->self != getpid() || !clocks_are_readable(procfs))
        return NULL;
    cpu_set_t our_cpus;
    if (sched_getaffinity(procfs->self, sizeof our_cpus, &our_cpus) != 0)
        return NULL;
    struct cpu_state *cpu = malloc(sizeof *cpu);
    if (!cpu)
        return NULL;
    *cpu = (struct cpu_state){
        .procfs = procfs, .our_cpus = our_cpus, .sees_all = pt_procfs_lists_all(procfs)};
    take_mark(cpu, &cpu->last);
    cpu->marks[0] = cpu->last;
    return cpu;
}

static bool cpu_begin(void *state)
{
    struct cpu_state *cpu = state;
    if (!pt_procfs_refresh(cpu->procfs) || !pt_read_clock_ns(CLOCK_MONOTONIC, &cpu->start_ns))
        return false;
    PT_EACH (process, &cpu->procfs->others) {
        if (!read_cpu_ns(process, &process->baseline_ns))
            process->baseline_ns = 0;
    }
    return true;
}

static bool cpu_end(void *state, struct pt_contention_finding *out)
{
    struct cpu_state *cpu = state;
    if (!pt_procfs_refresh(cpu->procfs))
        return false;

    uint64_t total_ns = 0;
    uint64_t most_ns = 0;
    pid_t greediest = 0;
    PT_EACH (process, &cpu->procfs->others) {
        uint64_t used_ns;
        if (!read_cpu_ns(process, &used_ns))
            continue;
        /* A newborn counts whole: its baseline is 0, or above its clock if it took over a pid. */
        if (used_ns >= process->baseline_ns)
            used_ns -= process->baseline_ns;
        if (used_ns == 0 || !can_run_on_our_cpus(cpu, process->pid))
            continue;
        total_ns += used_ns;
        if (used_ns > most_ns) {
            most_ns = used_ns;
            greediest = process->pid;
        }
    }

    uint64_t end_ns;
    if (!pt_read_clock_ns(CLOCK_MONOTONIC, &end_ns) || end_ns == cpu->start_ns)
        return false;
    double capacity_ns = (double)(end_ns - cpu->start_ns) * CPU_COUNT(&cpu->our_cpus);
    *out = (struct pt_contention_finding){(double)total_ns / capacity_ns, .greediest = greediest};
    return true;
}

static double capacity_between(const struct cpu_state *cpu, const struct mark *from,
                               const struct mark *to)
{
    return (double)(to->time_ns - from->time_ns) * CPU_COUNT(&cpu->our_cpus);
}

/* Raises the finding to what was surely taken. False if the file's columns do not keep time. */
static bool judge_stretch(const struct cpu_state *cpu, const struct mark *from,
                          const struct mark *to, struct pt_contention_finding *finding)
{
    const struct pt_cpu_totals *before = &from->totals, *after = &to->totals;
    const double capacity_ns = capacity_between(cpu, from, to);
    if (!from->time_ns || after->all_ns - before->all_ns < capacity_ns / 2)
        return false;
    const double stolen_ns = after->stolen_ns - before->stolen_ns;
    const double unknown_ns = capacity_ns - (after->idle_ns - before->idle_ns) - stolen_ns -
                              (after->interrupts_ns - before->interrupts_ns) -
                              (double)(to->known_ns - from->known_ns);
    const double stolen = (stolen_ns - after->resolution_ns) / capacity_ns;
    const double hidden = (unknown_ns - after->resolution_ns) / capacity_ns - KERNEL;
    if (stolen > USUAL_STEAL && stolen > finding->share)
        *finding = (struct pt_contention_finding){stolen, .name = "another virtual machine"};
    if (!cpu->sees_all && hidden > finding->share)
        *finding = (struct pt_contention_finding){hidden, .name = "a hidden process"};
    return true;
}

/* The block itself shows a strong competitor. A weak one needs a stretch that reaches further back.
 */
static bool cpu_overall(void *state, struct pt_contention_finding *out)
{
    struct cpu_state *cpu = state;
    const char *gap = "some processes are hidden, as in a container, and /proc/stat does not "
                      "give their time";
    struct mark now;
    if (pt_procfs_refresh(cpu->procfs) && take_mark(cpu, &now)) {
        /* A stretch is long enough to judge once a tick is no more of it than the limit. */
        const double enough_ns = now.totals.resolution_ns / PT_CONTENTION_LIMIT;
        const struct mark *from = cpu->marks;
        while (from < cpu->marks + MARKS - 1 && from->time_ns &&
               capacity_between(cpu, from, &now) < enough_ns)
            from++;
        judge_stretch(cpu, &cpu->last, &now, out);
        if (!from->time_ns && cpu->marks->time_ns)
            gap = "some processes are hidden, as in a container, and the first loops were too "
                  "short for /proc/stat to show them";
        else if (judge_stretch(cpu, from, &now, out))
            gap = NULL;
        cpu->last = now;
        if (capacity_between(cpu, cpu->marks, &now) > 2 * enough_ns / MARKS) {
            memmove(cpu->marks + 1, cpu->marks, (MARKS - 1) * sizeof *cpu->marks);
            cpu->marks[0] = now;
        }
    }
    out->gap = cpu->sees_all ? NULL : gap;
    return true;
}

const struct pt_contention_source pt_cpu_source = {
    .name = "CPU time",
    .open = cpu_open,
    .begin = cpu_begin,
    .end = cpu_end,
    .overall = cpu_overall,
    .close = free,
};
