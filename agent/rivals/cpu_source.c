/*
 * For a driver that renders on the CPU, any process that runs is a rival. A loop can be far shorter
 * than a tick of /proc/stat, so this reads each process's CPU clock. The kernel advances that clock
 * at each context switch and scheduler tick: a rival that competes with our threads shows at once,
 * and one that has a CPU to itself shows in lumps.
 */
#include "agent/rivals/source.h"

#include <sched.h>
#include <unistd.h>

struct cpu_state {
    struct pt_procfs *procfs;
    cpu_set_t our_cpus;
    uint64_t start_ns;
};

static bool read_cpu_ns(struct pt_process *process, uint64_t *out)
{
    /* Our own work wakes kernel threads: they run about twice as long while we are busy. */
    if (process->is_kernel_thread)
        return false;
    if (!process->has_clock)
        process->has_clock = clock_getcpuclockid(process->pid, &process->clock) == 0;
    return process->has_clock && pt_rivals_clock_ns(process->clock, out);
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

static void *cpu_open(const struct pt_gpu_identity *gpu, struct pt_procfs *procfs)
{
    /* The pids of another namespace's procfs would name the wrong clocks. */
    if (!gpu->is_cpu || procfs->self != getpid() || !clocks_are_readable(procfs))
        return NULL;
    cpu_set_t our_cpus;
    if (sched_getaffinity(procfs->self, sizeof our_cpus, &our_cpus) != 0)
        return NULL;
    struct cpu_state *cpu = malloc(sizeof *cpu);
    if (cpu)
        *cpu = (struct cpu_state){.procfs = procfs, .our_cpus = our_cpus};
    return cpu;
}

static bool cpu_begin(void *state)
{
    struct cpu_state *cpu = state;
    if (!pt_procfs_refresh(cpu->procfs) || !pt_rivals_clock_ns(CLOCK_MONOTONIC, &cpu->start_ns))
        return false;
    PT_EACH (process, &cpu->procfs->others) {
        if (!read_cpu_ns(process, &process->baseline_ns))
            process->baseline_ns = 0;
    }
    return true;
}

static bool cpu_end(void *state, struct pt_rival_finding *out)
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
    if (!pt_rivals_clock_ns(CLOCK_MONOTONIC, &end_ns) || end_ns == cpu->start_ns)
        return false;
    double capacity_ns = (double)(end_ns - cpu->start_ns) * CPU_COUNT(&cpu->our_cpus);
    *out = (struct pt_rival_finding){(double)total_ns / capacity_ns, greediest};
    return true;
}

const struct pt_rival_source pt_cpu_source = {
    .name = "CPU time",
    .open = cpu_open,
    .begin = cpu_begin,
    .end = cpu_end,
    .close = free,
};
