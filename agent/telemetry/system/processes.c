/* The CPU time and the memory of the app and its children. */
#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/system/source.h"
#include "base/clock.h"
#include "base/map.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A process or a thread, as last seen. */
struct task {
    pid_t id;
    uint64_t ticks;
    /* Of a process: */
    pid_t parent;
    bool is_gone;
    uint64_t reaped_ticks;  /* of the children that it has waited for */
    uint64_t counted_ticks; /* how many of those have been counted */
};

struct family {
    PT_VEC(struct task) processes;
    struct pt_map threads;
};

static bool is_member(const struct family *family, uint64_t pid)
{
    PT_EACH (process, &family->processes)
        if ((uint64_t)process->id == pid)
            return true;
    return false;
}

/* The session finds orphans, and the parent finds those that start a session of their own. */
static bool find_members(struct family *family, const struct pt_reading *reading)
{
    const struct pt_procfs *procfs = reading->procfs;
    PT_EACH (process, &procfs->others) {
        char text[512];
        if (process->is_kernel_thread ||
            (reading->elapsed_ns && process->found_at != procfs->refreshes) ||
            !pt_kernel_read(procfs->fd, text, sizeof text, "%d/stat", process->pid))
            continue;
        if ((process->pid == reading->app ||
             pt_stat_field(text, PT_STAT_SESSION) == (uint64_t)reading->app ||
             is_member(family, pt_stat_field(text, PT_STAT_PARENT))) &&
            !PT_APPEND(&family->processes, (struct task){.id = process->pid}))
            return false;
    }
    return true;
}

static double percent_of_core(uint64_t ticks, const struct pt_reading *reading)
{
    const double used_s = (double)ticks / (double)sysconf(_SC_CLK_TCK);
    return reading->elapsed_ns ? 100 * used_s * PT_SECOND / (double)reading->elapsed_ns : NAN;
}

/* A task that is new since the last reading counts from its birth. */
static double take_use(struct task *task, const char *stat, const struct pt_reading *reading)
{
    const uint64_t ticks =
        pt_stat_field(stat, PT_STAT_USER_TICKS) + pt_stat_field(stat, PT_STAT_SYSTEM_TICKS);
    const uint64_t used = ticks - (task->ticks <= ticks ? task->ticks : 0);
    task->ticks = ticks;
    return percent_of_core(used, reading);
}

/* A child's time since its last reading, which may be all of it, shows in the parent that waited
 * for it. Forgets those that have gone. */
static double take_reaped_use(struct family *family, const struct pt_reading *reading)
{
    uint64_t used = 0;
    size_t living = 0;
    /* From the youngest, since a child and its parent may have gone together. */
    for (size_t i = family->processes.count; i-- > 0;) {
        const struct task *child = &family->processes.items[i];
        for (size_t k = 0; child->is_gone && k < i; k++)
            if (family->processes.items[k].id == child->parent)
                family->processes.items[k].counted_ticks += child->ticks + child->counted_ticks;
    }
    PT_EACH (process, &family->processes) {
        if (process->is_gone)
            continue;
        used += process->reaped_ticks - PT_MIN(process->counted_ticks, process->reaped_ticks);
        process->counted_ticks = PT_MAX(process->counted_ticks, process->reaped_ticks);
        family->processes.items[living++] = *process;
    }
    family->processes.count = living;
    return percent_of_core(used, reading);
}

static bool read_thread(struct family *family, const struct pt_reading *reading, DIR *folder,
                        pid_t id)
{
    char text[512], identity[16], name[64];
    if (!id || !pt_kernel_read(dirfd(folder), text, sizeof text, "%d/stat", id))
        return true;
    struct task *thread = pt_map_get(&family->threads, (uint64_t)id);
    if (!thread && (!(thread = calloc(1, sizeof *thread)) ||
                    !pt_map_put(&family->threads, (uint64_t)id, thread))) {
        free(thread);
        return false;
    }
    const char *open = strchr(text, '('), *close = strrchr(text, ')');
    const double use = take_use(thread, text, reading);
    if (open && close > open) {
        snprintf(name, sizeof name, "%.*s %d", (int)(close - open - 1), open + 1, id);
        snprintf(identity, sizeof identity, "%d", id);
        pt_reading_put_titled(reading, PT_APP_THREADS,
                              (struct pt_track_title){identity, name, NULL}, use);
    }
    return true;
}

static bool read_threads(struct family *family, const struct pt_reading *reading, pid_t pid)
{
    DIR *folder = pt_kernel_open_folder(reading->procfs->fd, "%d/task", pid);
    bool ok = true;
    for (pid_t id; ok && folder && pt_kernel_next_number(folder, &id);)
        ok = read_thread(family, reading, folder, id);
    if (folder)
        closedir(folder);
    return ok;
}

static double resident_mib(const struct pt_reading *reading, pid_t pid)
{
    char text[128];
    const char *pages = pt_kernel_read(reading->procfs->fd, text, sizeof text, "%d/statm", pid)
                            ? strchr(text, ' ')
                            : NULL;
    return pages ? strtod(pages, NULL) * (double)sysconf(_SC_PAGESIZE) / PT_MIB : NAN;
}

static bool read_family(void *state, const struct pt_reading *reading)
{
    struct family *family = state;
    if (!reading->app)
        return true;
    bool ok = find_members(family, reading);
    double use = 0, memory_mib = 0;
    PT_EACH (process, &family->processes) {
        char text[512];
        process->is_gone =
            !pt_kernel_read(reading->procfs->fd, text, sizeof text, "%d/stat", process->id);
        if (process->is_gone)
            continue;
        process->parent = (pid_t)pt_stat_field(text, PT_STAT_PARENT);
        process->reaped_ticks = pt_stat_field(text, PT_STAT_REAPED_USER_TICKS) +
                                pt_stat_field(text, PT_STAT_REAPED_SYSTEM_TICKS);
        use += take_use(process, text, reading);
        memory_mib += resident_mib(reading, process->id);
        ok = ok && (!pt_reading_wants(reading, PT_APP_THREADS) ||
                    read_threads(family, reading, process->id));
    }
    use += take_reaped_use(family, reading);
    for (enum pt_system_track counter = PT_APP_CPU; counter <= PT_APP_THREADS; counter++)
        pt_reading_explain(reading, counter, "the app ended before it could be read twice");
    pt_reading_put(reading, PT_APP_CPU, NULL, family->processes.count ? use : NAN);
    /* One that has ended, and awaits its parent, has no memory. */
    pt_reading_put(reading, PT_APP_MEMORY, NULL, memory_mib > 0 ? memory_mib : NAN);
    return ok;
}

static void release_family(void *state)
{
    struct family *family = state;
    PT_VEC_FREE(&family->processes);
    pt_map_free(&family->threads, free);
}

const struct pt_system_source pt_app_source = {
    .first = PT_APP_CPU,
    .last = PT_APP_THREADS,
    .state_size = sizeof(struct family),
    .read = read_family,
    .release = release_family,
};
