/* What a frame of 5,000 passes and 100,000 draws costs, over one a tenth its size: to profile, to
 * report and to view. It runs passtime from PATH on a terminal, in the current folder.
 * `bench-scale opening` takes the two profiles of an earlier run. */
#include "analysis/estimate.h"
#include "base/clock.h"
#include "base/file.h"

#include <pty.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SMALL = 500,
    LARGE = 10 * SMALL,
    TARGET = 12,
};

struct cost {
    double wall_s, cpu_s, peak_mb; /* of all its processes; the memory, of the largest */
};

/* A view is left as soon as it has drawn its last line. */
static struct cost run(const char *command, unsigned passes)
{
    const uint64_t start_ns = pt_now_ns();
    int terminal, status = 1;
    setenv("N", pt_path_of("%u", passes).text, 1);
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 40, .ws_col = 120});
    if (child == 0) {
        execlp("sh", "sh", "-c", pt_path_of("exec passtime %s", command).text, NULL);
        _exit(127);
    }
    char text[65536];
    for (ssize_t got; child > 0 && (got = read(terminal, text, sizeof text)) > 0;)
        if (memmem(text, (size_t)got, "help", 4))
            pt_write_all(terminal, "q", 1);
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        fprintf(stderr, "passtime %s failed\n", command);
        exit(1);
    }
    close(terminal);
    return (struct cost){(double)(pt_now_ns() - start_ns) / 1e9,
                         (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                             (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
                         (double)usage.ru_maxrss * 1024 / 1e6};
}

static void print_ratio(const char *name, const struct pt_tally *ratios)
{
    const struct pt_estimate ratio = pt_tally_estimate(ratios);
    printf(", %s %.1f +-%.1f%s", name, ratio.mean, ratio.margin,
           fabs(ratio.mean - TARGET) < ratio.margin ? " (inconclusive)" : "");
}

static void compare(const char *name, const char *command, int rounds)
{
    struct pt_tally wall = {0}, cpu = {0}, memory = {0}, seconds = {0};
    struct cost large = {0};
    for (int round = 0; round < rounds; round++) {
        const struct cost small = run(command, SMALL);
        large = run(command, LARGE);
        pt_tally_add(&wall, large.wall_s / small.wall_s);
        pt_tally_add(&cpu, large.cpu_s / small.cpu_s);
        pt_tally_add(&memory, large.peak_mb / small.peak_mb);
        pt_tally_add(&seconds, large.wall_s);
    }
    printf("scale: %s of %d passes takes %.2f s and %.0f MB; over %d passes (target %d)", name,
           LARGE, seconds.mean, large.peak_mb, SMALL, TARGET);
    print_ratio("time", &wall);
    print_ratio("CPU time", &cpu);
    print_ratio("memory", &memory);
    putchar('\n');
    fflush(stdout);
}

int main(int argc, char **argv)
{
    setenv("TERM", "xterm-256color", 1);
    if (argc < 2 || strcmp(argv[1], "opening") != 0)
        compare("a profile",
                "frame --batch --frame 2 --loops 2 --force -o crowd$N.passtime -- "
                "passtime-testapp crowd --count $N --headless",
                3);
    compare("the view", "view crowd$N.passtime", 8);
    compare("a report", "report crowd$N.passtime", 8);
    compare("a JSON report", "report --format json crowd$N.passtime >/dev/null", 8);
    compare("a trace", "export --force --to perfetto crowd$N.passtime", 8);
    compare("a comparison", "diff --batch crowd$N.passtime crowd$N.passtime", 8);
    return 0;
}
