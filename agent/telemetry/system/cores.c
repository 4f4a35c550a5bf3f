/* The load and the clock of each CPU core. */
#include "agent/telemetry/kernel_file.h"
#include "agent/telemetry/system/source.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_CORES = 1024,
    /* Columns of /proc/stat. Those after STEAL repeat a part of the first two. */
    IDLE = 3,
    IOWAIT = 4,
    STEAL = 7,
};

struct ticks {
    uint64_t busy, all;
};

struct cores {
    struct ticks before[1 + MOST_CORES]; /* the whole machine comes first */
    char text[128 * MOST_CORES];
};

/* NaN if no tick has passed. */
static double take_load(struct ticks *before, char *columns)
{
    struct ticks now = {0};
    for (int column = 0; column <= STEAL; column++) {
        const uint64_t ticks = strtoull(columns, &columns, 10);
        now.all += ticks;
        now.busy += column == IDLE || column == IOWAIT ? 0 : ticks;
    }
    const double load =
        before->all && now.all > before->all && now.busy >= before->busy
            ? PT_MIN(100, 100 * (double)(now.busy - before->busy) / (double)(now.all - before->all))
            : NAN;
    *before = now;
    return load;
}

static void read_frequency(const struct pt_reading *reading, unsigned long core)
{
    char text[32], name[32];
    snprintf(name, sizeof name, "Core %lu frequency", core);
    if (pt_reading_wants(reading, PT_CPU_FREQUENCY) &&
        pt_kernel_read(AT_FDCWD, text, sizeof text,
                       "%s/sys/devices/system/cpu/cpu%lu/cpufreq/scaling_cur_freq", reading->root,
                       core) &&
        *text > '0' && *text <= '9')
        pt_reading_put(reading, PT_CPU_FREQUENCY, name, strtod(text, NULL) / 1e3);
}

static bool read_cores(void *state, const struct pt_reading *reading)
{
    struct cores *cores = state;
    if (!pt_kernel_read(reading->procfs->fd, cores->text, sizeof cores->text, "stat"))
        return true;
    char *rest = cores->text;
    for (char *line; (line = strsep(&rest, "\n")) && strncmp(line, "cpu", 3) == 0;) {
        char *columns = line + 3, name[32];
        if (*columns == ' ') {
            pt_reading_put(reading, PT_CPU_LOAD, "All cores", take_load(cores->before, columns));
            continue;
        }
        const unsigned long core = strtoul(columns, &columns, 10);
        if (core >= MOST_CORES)
            continue;
        snprintf(name, sizeof name, "Core %lu", core);
        pt_reading_put(reading, PT_CPU_LOAD, name, take_load(&cores->before[1 + core], columns));
        read_frequency(reading, core);
    }
    return true;
}

const struct pt_system_source pt_cores_source = {
    .first = PT_CPU_LOAD,
    .last = PT_CPU_FREQUENCY,
    .state_size = sizeof(struct cores),
    .read = read_cores,
};
