/* What the kernel traced: scheduling and frequencies; and the names of processes. */
#include "android/reader.h"

#include <string.h>

enum {
    FTRACE_CLOCK_MONO_RAW = 4,
    LONGEST_COMMAND = 120,
};

struct bundle {
    struct pt_perfetto *trace;
    uint32_t cpu, clock;
    struct pt_reading_track *track; /* NULL until its first switch */
};

/* A thread's turn is shown only if both its ends were seen. `from` is -1 if it is not told. */
static void switch_to(struct bundle *bundle, uint64_t time_ns, int32_t from, int32_t tid,
                      const char *name)
{
    struct pt_perfetto *trace = bundle->trace;
    if (!bundle->track)
        bundle->track = pt_reading_track(
            trace, &(struct pt_reading_track){.kind = PT_ROW_CPU, .unit = bundle->cpu});
    struct pt_reading_track *cpu = bundle->track;
    if (!cpu || !pt_reading_place(trace, bundle->clock, 0, &time_ns))
        return;
    if (cpu->breaks != trace->breaks)
        cpu->tid = -1;
    cpu->breaks = trace->breaks;
    if (cpu->tid >= 0 && (time_ns < cpu->since_ns || (from >= 0 && from != cpu->tid)))
        trace->losses++;
    else if (cpu->tid > 0)
        pt_reading_event(trace, cpu, cpu->name, cpu->since_ns, time_ns - cpu->since_ns);
    cpu->switches++;
    cpu->since_ns = time_ns;
    cpu->tid = tid;
    cpu->name = tid > 0 ? pt_reading_name(trace, tid, name ? name : "") : 0;
    trace->last_ns = PT_MAX(trace->last_ns, time_ns);
}

static void set_frequency(const struct bundle *bundle, uint64_t time_ns, enum pt_row_kind kind,
                          uint32_t unit, double mhz)
{
    struct pt_perfetto *trace = bundle->trace;
    if (pt_reading_place(trace, bundle->clock, 0, &time_ns))
        pt_reading_sample(
            trace, pt_reading_track(trace, &(struct pt_reading_track){.kind = kind, .unit = unit}),
            (struct pt_reading_level){time_ns, mhz}, true);
}

static void add_event(struct bundle *bundle, const Pb__FtraceEvent *event)
{
    const Pb__Switch *turn = event->sched_switch;
    if (turn)
        switch_to(bundle, event->timestamp, turn->has_prev_tid ? turn->prev_tid : -1,
                  turn->next_tid, turn->next_name);
    else if (event->cpu_frequency)
        set_frequency(bundle, event->timestamp, PT_ROW_CPU_FREQUENCY, event->cpu_frequency->cpu,
                      event->cpu_frequency->khz / 1e3);
    else if (event->gpu_frequency)
        set_frequency(bundle, event->timestamp, PT_ROW_GPU_FREQUENCY, event->gpu_frequency->gpu,
                      event->gpu_frequency->khz / 1e3);
    else if (event->kgsl_frequency)
        set_frequency(bundle, event->timestamp, PT_ROW_GPU_FREQUENCY, event->kgsl_frequency->gpu,
                      event->kgsl_frequency->mhz);
}

static void forget_turn(struct pt_perfetto *trace, uint32_t cpu)
{
    struct pt_reading_track *track =
        pt_reading_find(trace, &(struct pt_reading_track){.kind = PT_ROW_CPU, .unit = cpu});
    if (track && track->tid >= 0) {
        track->tid = -1;
        trace->losses++;
    }
}

void pt_reading_add_ftrace(struct pt_perfetto *trace, const Pb__FtraceBundle *from)
{
    /* The kernel's other clocks are in no snapshot. Like CLOCK_MONOTONIC, they stop during sleep.
     */
    struct bundle bundle = {trace, from->cpu,
                            .clock = !from->clock                           ? PT_CLOCK_BOOTTIME
                                     : from->clock == FTRACE_CLOCK_MONO_RAW ? PT_CLOCK_MONOTONIC_RAW
                                                                            : PT_CLOCK_MONOTONIC};
    const Pb__CompactSched *compact = from->compact;
    const bool fits = !compact || (compact->n_next_tids == compact->n_steps_ns &&
                                   compact->n_next_names == compact->n_steps_ns);
    uint64_t time_ns = 0;
    trace->clock_guessed |= bundle.clock == PT_CLOCK_MONOTONIC;
    trace->damaged += !fits;
    if (from->lost_events || !fits)
        forget_turn(trace, from->cpu);
    for (size_t i = 0; i < from->n_events && !trace->failed; i++)
        add_event(&bundle, from->events[i]);
    for (size_t i = 0; compact && fits && i < compact->n_steps_ns && !trace->failed; i++) {
        const uint32_t name = compact->next_names[i];
        time_ns += compact->steps_ns[i];
        switch_to(&bundle, time_ns, -1, compact->next_tids[i],
                  name < compact->n_names ? compact->names[name] : NULL);
    }
}

void pt_reading_add_processes(struct pt_perfetto *trace, const Pb__ProcessTree *tree)
{
    for (size_t i = 0; i < tree->n_processes; i++) {
        const Pb__Process *process = tree->processes[i];
        char *command = pt_reading_note(trace, &trace->processes, (uint32_t)process->pid + 1ULL,
                                        LONGEST_COMMAND + 1);
        if (command && process->n_command)
            strncpy(command, process->command[0], LONGEST_COMMAND);
    }
    for (size_t i = 0; i < tree->n_threads; i++) {
        int32_t *pid = pt_reading_note(trace, &trace->threads,
                                       (uint32_t)tree->threads[i]->tid + 1ULL, sizeof *pid);
        if (pid)
            *pid = tree->threads[i]->pid;
    }
}
