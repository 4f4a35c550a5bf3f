/* Each test builds its own proc/ and sys/, so that nothing else on the machine can sway it. */
#include "agent/telemetry/contention/clock.h"
#include "agent/telemetry/contention/contention.h"
#include "base/error.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <cmocka.h>

#define BURN_NS 20e6
#define NOBODY 65534

static char root[256];
static cpu_set_t all_cpus;

/* The tree */

/* Makes the folders that lead to the path, and removes what was there unless it is a plain file. */
static void prepare_path(char path[static PATH_MAX], const char *format, va_list args)
{
    size_t start = (size_t)snprintf(path, PATH_MAX, "%s/", root);
    vsnprintf(path + start, PATH_MAX - start, format, args);
    for (char *slash = path + start; (slash = strchr(slash, '/')); slash++) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
        assert_int_equal(unlink(path), 0);
}

PT_PRINTF(2) static void put_file(const char *text, const char *format, ...)
{
    char path[PATH_MAX];
    va_list args;
    va_start(args, format);
    prepare_path(path, format, args);
    va_end(args);
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    assert_int_equal(write(fd, text, strlen(text)), strlen(text));
    close(fd);
}

PT_PRINTF(2) static void put_link(const char *target, const char *format, ...)
{
    char path[PATH_MAX];
    va_list args;
    va_start(args, format);
    prepare_path(path, format, args);
    va_end(args);
    assert_int_equal(symlink(target, path), 0);
}

static void set_self(pid_t pid)
{
    char target[16];
    snprintf(target, sizeof target, "%d", pid);
    put_link(target, "proc/self");
}

static void set_last_pid(pid_t pid)
{
    char text[64];
    snprintf(text, sizeof text, "0.10 0.20 0.30 1/99 %d\n", pid);
    put_file(text, "proc/loadavg");
}

static void put_process(pid_t pid, const char *name, unsigned flags, unsigned user_ticks)
{
    char text[256];
    snprintf(text, sizeof text, "%d (%s) S 1 1 1 0 -1 %u 7 0 0 0 %u 1 0 0 20 0 1 0\n", pid, name,
             flags, user_ticks);
    put_file(text, "proc/%d/stat", pid);
    snprintf(text, sizeof text, "%s\n", name);
    put_file(text, "proc/%d/comm", pid);
    set_last_pid(pid);
}

#define HOST "pid:[4026531836]"
#define CONTAINER "pid:[4026532999]"

static void set_namespace(const char *name)
{
    put_link(name, "proc/%d/ns/pid", getpid());
    put_process(1, "init", 0x00200000, 0); /* as a kernel thread, so that its clock is not read */
}

static int make_tree(void **state)
{
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(root, sizeof root, "%s/passtime-contention-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(root));
    put_process(getpid(), "replay", 0, 0);
    set_self(getpid());
    return sched_getaffinity(0, sizeof all_cpus, &all_cpus);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static int remove_tree(void **state)
{
    (void)state;
    sched_setaffinity(0, sizeof all_cpus, &all_cpus);
    return nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* Intervals */

static double now_ns(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The module's own interval lies between these bounds however slow the machine is. */
struct interval {
    struct pt_contention_monitor *monitor;
    double before_begin_ns, after_begin_ns;
    double shortest_ns, longest_ns;
    struct pt_contention use;
};

static struct interval begin(struct pt_contention_monitor *monitor)
{
    struct interval interval = {.monitor = monitor, .before_begin_ns = now_ns(CLOCK_MONOTONIC)};
    pt_contention_begin(monitor);
    interval.after_begin_ns = now_ns(CLOCK_MONOTONIC);
    return interval;
}

static void end(struct interval *interval)
{
    interval->shortest_ns = now_ns(CLOCK_MONOTONIC) - interval->after_begin_ns;
    assert_true(pt_contention_end(interval->monitor, &interval->use));
    interval->longest_ns = now_ns(CLOCK_MONOTONIC) - interval->before_begin_ns;
}

static void assert_share_of(const struct interval *interval, double least_ns, double most_ns)
{
    double share = interval->use.share;
    if (share < least_ns / interval->longest_ns || share > most_ns / interval->shortest_ns)
        fail_msg("a share of %g is not %g to %g ns in %g to %g ns", share, least_ns, most_ns,
                 interval->shortest_ns, interval->longest_ns);
}

static void assert_nobody(const struct pt_contention *use)
{
    assert_true(use->share == 0);
    assert_string_equal(use->name, "");
}

static void no_evidence_is_accepted_everywhere(void **state)
{
    (void)state;
    struct pt_contention use = {.share = 7};
    assert_null(pt_contention_open(&(struct pt_gpu_identity){.vendor_id = 0x1002}, root));
    assert_null(pt_contention_open(&(struct pt_gpu_identity){.is_cpu = true}, "/dev/null"));
    pt_contention_begin(NULL);
    assert_false(pt_contention_end(NULL, &use));
    assert_false(pt_contention_overall(NULL, &use));
    assert_true(use.share == 7);
    assert_string_equal(pt_contention_source_name(NULL), "");
    assert_non_null(pt_contention_take_gap(NULL));
    pt_contention_close(NULL);
}

/* CPU time */

static const struct pt_gpu_identity cpu_driver = {.is_cpu = true};

struct spinner {
    pid_t pid;
    int socket;
};

static void burn(void)
{
    double until_ns = now_ns(CLOCK_PROCESS_CPUTIME_ID) + BURN_NS;
    while (now_ns(CLOCK_PROCESS_CPUTIME_ID) < until_ns)
        continue;
}

static void spin(const struct spinner *spinner)
{
    char byte = 0;
    assert_int_equal(write(spinner->socket, &byte, 1), 1);
    assert_int_equal(read(spinner->socket, &byte, 1), 1);
}

/* A real process that burns a fixed amount of CPU time on request, and dies with the test. */
static struct spinner start_spinner(const char *name)
{
    int sockets[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets), 0);
    pid_t pid = fork();
    assert_true(pid >= 0);
    if (pid == 0) {
        close(sockets[0]);
        prctl(PR_SET_NAME, name);
        for (char byte; read(sockets[1], &byte, 1) == 1;) {
            burn();
            if (write(sockets[1], &byte, 1) != 1)
                break;
        }
        _exit(0);
    }
    close(sockets[1]);
    return (struct spinner){pid, sockets[0]};
}

static void stop_spinner(const struct spinner *spinner)
{
    shutdown(spinner->socket, SHUT_RDWR);
    close(spinner->socket);
    assert_int_equal(waitpid(spinner->pid, NULL, 0), spinner->pid);
}

static struct spinner start_listed_spinner(const char *name)
{
    struct spinner spinner = start_spinner(name);
    char target[32];
    snprintf(target, sizeof target, "/proc/%d", spinner.pid);
    put_link(target, "proc/%d", spinner.pid);
    set_last_pid(spinner.pid);
    return spinner;
}

static double cpu_ns(const struct spinner *spinner)
{
    clockid_t clock;
    assert_int_equal(clock_getcpuclockid(spinner->pid, &clock), 0);
    return now_ns(clock);
}

static void cpu_sums_the_others_and_names_the_greediest(void **state)
{
    (void)state;
    struct spinner small = start_listed_spinner("small");
    struct spinner big = start_listed_spinner("big (1) x");
    struct pt_contention_monitor *monitor = pt_contention_open(&cpu_driver, root);
    assert_string_equal(pt_contention_source_name(monitor), "CPU time");
    for (int i = 0; i < 4; i++)
        spin(&small);

    double before_ns = cpu_ns(&small) + cpu_ns(&big);
    struct interval interval = begin(monitor);
    spin(&small);
    for (int i = 0; i < 3; i++)
        spin(&big);
    burn();
    end(&interval);
    double used_ns = cpu_ns(&small) + cpu_ns(&big) - before_ns;

    int cpus = CPU_COUNT(&all_cpus);
    assert_share_of(&interval, 4 * BURN_NS / cpus, used_ns / cpus);
    assert_string_equal(interval.use.name, "big (1) x");
    assert_false(pt_contention_end(monitor, &interval.use));
    pt_contention_close(monitor);
    stop_spinner(&small);
    stop_spinner(&big);
}

static void cpu_counts_a_newborn_whole_and_survives_an_exit(void **state)
{
    (void)state;
    struct spinner leaver = start_listed_spinner("leaver");
    struct pt_contention_monitor *monitor = pt_contention_open(&cpu_driver, root);
    struct interval interval = begin(monitor);
    struct spinner newborn = start_listed_spinner("newborn");
    spin(&newborn);
    stop_spinner(&leaver);
    end(&interval);

    int cpus = CPU_COUNT(&all_cpus);
    assert_share_of(&interval, BURN_NS / cpus, cpu_ns(&newborn) / cpus);
    assert_string_equal(interval.use.name, "newborn");
    pt_contention_close(monitor);
    stop_spinner(&newborn);
}

static void cpu_leaves_out_kernel_threads(void **state)
{
    (void)state;
    struct spinner leaver = start_listed_spinner("leaver");
    struct spinner worker = start_spinner("worker");
    put_process(worker.pid, "kworker) 0 0", 0x04208060, 0);
    struct pt_contention_monitor *monitor = pt_contention_open(&cpu_driver, root);
    stop_spinner(&leaver);
    struct interval interval = begin(monitor);
    spin(&worker);
    end(&interval);
    assert_nobody(&interval.use);
    pt_contention_close(monitor);
    stop_spinner(&worker);
}

static void pin(pid_t pid, int nth_cpu)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &all_cpus) && nth_cpu-- == 0)
            CPU_SET(cpu, &one);
    }
    assert_int_equal(sched_setaffinity(pid, sizeof one, &one), 0);
}

static void cpu_blames_only_those_that_can_run_on_our_cpus(void **state)
{
    (void)state;
    if (CPU_COUNT(&all_cpus) < 2)
        skip();
    struct spinner spinner = start_listed_spinner("pinned");
    pin(0, 0);
    pin(spinner.pid, 1);
    struct pt_contention_monitor *monitor = pt_contention_open(&cpu_driver, root);
    struct interval interval = begin(monitor);
    spin(&spinner);
    end(&interval);
    assert_nobody(&interval.use);

    pin(spinner.pid, 0);
    double before_ns = cpu_ns(&spinner);
    interval = begin(monitor);
    spin(&spinner);
    end(&interval);
    assert_share_of(&interval, BURN_NS, cpu_ns(&spinner) - before_ns);
    pt_contention_close(monitor);
    stop_spinner(&spinner);
}

static void cpu_sees_a_spinner_in_the_real_procfs(void **state)
{
    (void)state;
    struct spinner spinner = start_spinner("spinner");
    struct pt_contention_monitor *monitor = pt_contention_open(&cpu_driver, "");
    struct interval interval = begin(monitor);
    spin(&spinner);
    end(&interval);
    /* Whatever else runs on the machine can only add to it. */
    assert_share_of(&interval, BURN_NS / CPU_COUNT(&all_cpus), interval.shortest_ns);
    pt_contention_close(monitor);
    stop_spinner(&spinner);
}

static void cpu_needs_clocks_that_it_can_read(void **state)
{
    (void)state;
    put_process(5000000, "beyond-pid-max", 0, 0);
    assert_null(pt_contention_open(&cpu_driver, root));

    struct spinner spinner = start_listed_spinner("spinner");
    set_self(getpid() + 1);
    assert_null(pt_contention_open(&cpu_driver, root));
    stop_spinner(&spinner);
}

/* Gives every CPU those columns of /proc/stat, in hours, so that no delay of the test matters. */
static void put_totals(long busy, long idle, long stolen)
{
    static char text[80 * (CPU_SETSIZE + 1)];
    const long hour = 3600 * sysconf(_SC_CLK_TCK), all = hour * CPU_COUNT(&all_cpus);
    int used = sprintf(text, "cpu  %ld 0 0 %ld 0 0 0 %ld\n", busy * all, idle * all, stolen * all);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (CPU_ISSET(cpu, &all_cpus))
            used += sprintf(text + used, "cpu%zu %ld 0 0 %ld 0 0 0 %ld\n", cpu, busy * hour,
                            idle * hour, stolen * hour);
    put_file(text, "proc/stat");
}

struct verdict {
    struct pt_contention use;
    const char *gap;
};

/* Of a stretch that is long enough for any number of CPUs. */
static struct verdict judge_totals(long busy, long idle, long stolen)
{
    struct verdict verdict;
    put_totals(0, 0, 0);
    struct pt_contention_monitor *monitor = pt_contention_open(&cpu_driver, root);
    usleep(350000);
    put_totals(busy, idle, stolen);
    assert_true(pt_contention_overall(monitor, &verdict.use));
    verdict.gap = pt_contention_take_gap(monitor);
    pt_contention_close(monitor);
    return verdict;
}

static void cpu_finds_hidden_processes_or_admits_that_it_cannot(void **state)
{
    (void)state;
    struct spinner sleeper = start_listed_spinner("sleeper");
    set_namespace(CONTAINER);
    struct verdict verdict = judge_totals(1, 0, 0);
    assert_true(verdict.use.share > 0.5 && !verdict.gap);
    assert_string_equal(verdict.use.name, "a hidden process");
    verdict = judge_totals(0, 1, 0);
    assert_nobody(&verdict.use);
    assert_null(verdict.gap);
    verdict = judge_totals(0, 0, 0); /* a sandbox's file, which stands still */
    assert_nobody(&verdict.use);
    assert_non_null(strstr(verdict.gap, "hidden"));

    /* With all processes in sight, what is left over is the kernel's. */
    set_namespace(HOST);
    verdict = judge_totals(1, 0, 0);
    assert_nobody(&verdict.use);
    assert_null(verdict.gap);
    assert_string_equal(judge_totals(0, 0, 1).use.name, "another virtual machine");

    /* hidepid leaves out root's processes. */
    char init[PATH_MAX];
    snprintf(init, sizeof init, "%s/proc/1", root);
    assert_int_equal(nftw(init, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
    assert_string_equal(judge_totals(1, 0, 0).use.name, "a hidden process");
    stop_spinner(&sleeper);
}

/* DRM fdinfo. Cycle counters, as xe has them, give shares that do not depend on the wall clock. */

static const struct pt_gpu_identity pci_gpu = {
    .vendor_id = 0x1002,
    .has_pci = true,
    .pci_bus = 0x2d,
    .pci_function = 1,
};

static const struct pt_gpu_identity platform_gpu = {
    .vendor_id = 0x13b5,
    .has_render_node = true,
    .render_major = 226,
    .render_minor = 129,
    .has_primary_node = true,
    .primary_major = 226,
    .primary_minor = 1,
};

#define XE "drm-driver:\txe\ndrm-pdev:\t0000:2d:00.1\n"
#define AMDGPU "drm-driver:\tamdgpu\ndrm-pdev:\t0000:2d:00.1\n"

static void put_descriptor(pid_t pid, int fd, const char *target, const char *fdinfo)
{
    put_link(target, "proc/%d/fd/%d", pid, fd);
    put_file(fdinfo, "proc/%d/fdinfo/%d", pid, fd);
}

struct xe_client {
    int id, render, copy, total;
};

static void put_xe(pid_t pid, int fd, struct xe_client client)
{
    char text[512];
    snprintf(text, sizeof text,
             XE "drm-client-id:\t%d\n"
                "drm-cycles-rcs:\t%d\ndrm-total-cycles-rcs:\t%d\n"
                "drm-cycles-bcs:\t%d\ndrm-total-cycles-bcs:\t%d\n",
             client.id, client.render, client.total, client.copy, client.total);
    put_descriptor(pid, fd, "/dev/dri/renderD128", text);
}

/* Above the largest pid that Linux hands out, so never our own. */
enum {
    LOGIND = 5000001,
    GAME,
    BROWSER,
    LATECOMER,
};

static struct pt_contention_monitor *open_xe(void)
{
    put_process(LOGIND, "logind", 0, 3);
    put_process(GAME, "game", 0, 900);
    put_process(BROWSER, "browser", 0, 50);
    put_xe(getpid(), 3, (struct xe_client){.id = 1});
    struct pt_contention_monitor *monitor = pt_contention_open(&pci_gpu, root);
    assert_string_equal(pt_contention_source_name(monitor), "DRM fdinfo");
    return monitor;
}

static void assert_use(const struct pt_contention *use, double share, const char *name)
{
    assert_float_equal(use->share, share, 1e-6);
    assert_string_equal(use->name, name);
}

static void assert_end(struct pt_contention_monitor *monitor, double share, const char *name)
{
    struct pt_contention use;
    assert_true(pt_contention_end(monitor, &use));
    assert_use(&use, share, name);
}

static void drm_sums_clients_on_the_busiest_engine(void **state)
{
    (void)state;
    put_xe(GAME, 4, (struct xe_client){2, 5000, 0, 9000});
    put_xe(BROWSER, 4, (struct xe_client){3, 0, 0, 9000});
    put_xe(BROWSER, 5, (struct xe_client){4, 0, 0, 9000});
    struct pt_contention_monitor *monitor = open_xe();
    pt_contention_begin(monitor);
    put_xe(GAME, 4, (struct xe_client){2, 5200, 400, 10000});
    put_xe(BROWSER, 4, (struct xe_client){3, 150, 0, 10000});
    put_xe(BROWSER, 5, (struct xe_client){4, 150, 0, 10000});
    assert_end(monitor, 0.5, "browser");

    put_xe(GAME, 4, (struct xe_client){2, 5900, 400, 11000});
    pt_contention_begin(monitor);
    assert_end(monitor, 0, "");

    pt_contention_begin(monitor);
    put_xe(GAME, 4, (struct xe_client){2, 5900, 3400, 12000});
    assert_end(monitor, 0, "");

    /* The copy engine matters once we have used it too. */
    pt_contention_begin(monitor);
    put_xe(getpid(), 3, (struct xe_client){1, 0, 10, 13000});
    put_xe(GAME, 4, (struct xe_client){2, 5900, 6400, 13000});
    assert_end(monitor, 1, "game");
    pt_contention_close(monitor);
}

static void drm_counts_a_shared_client_once_and_ours_never(void **state)
{
    (void)state;
    const pid_t holders[] = {LOGIND, GAME, GAME, BROWSER};
    for (int i = 0; i < 4; i++)
        put_xe(holders[i], 10 + i, (struct xe_client){.id = 2});
    put_xe(BROWSER, 4, (struct xe_client){.id = 1});
    struct pt_contention_monitor *monitor = open_xe();
    pt_contention_begin(monitor);
    for (int i = 0; i < 4; i++)
        put_xe(holders[i], 10 + i, (struct xe_client){2, 100, 0, 1000});
    put_xe(getpid(), 3, (struct xe_client){1, 800, 0, 1000});
    put_xe(BROWSER, 4, (struct xe_client){1, 800, 0, 1000});
    assert_end(monitor, 0.1, "game");

    /* One handle closes and one is reused for another client, but a third still works. */
    pt_contention_begin(monitor);
    put_descriptor(LOGIND, 10, "/dev/null", "pos:\t0\n");
    put_xe(BROWSER, 13, (struct xe_client){9, 900, 0, 2000});
    put_xe(GAME, 11, (struct xe_client){2, 400, 0, 2000});
    put_xe(GAME, 12, (struct xe_client){2, 400, 0, 2000});
    assert_end(monitor, 0.3, "game");
    pt_contention_close(monitor);
}

static void drm_waits_for_a_counter_that_stepped_back(void **state)
{
    (void)state;
    put_xe(GAME, 4, (struct xe_client){2, 500, 0, 1000});
    struct pt_contention_monitor *monitor = open_xe();
    pt_contention_begin(monitor);
    put_xe(GAME, 4, (struct xe_client){2, 200, 0, 2000});
    assert_end(monitor, 0, "");
    pt_contention_begin(monitor);
    put_xe(GAME, 4, (struct xe_client){2, 600, 0, 3000});
    assert_end(monitor, 0.1, "game");
    pt_contention_begin(monitor);
    put_descriptor(GAME, 4, "/dev/null", "pos:\t0\n");
    assert_end(monitor, 0, "");
    pt_contention_close(monitor);
}

static void drm_finds_a_new_process_that_opens_the_gpu_later(void **state)
{
    (void)state;
    struct pt_contention_monitor *monitor = open_xe();
    put_process(LATECOMER, "latecomer", 0, 1);
    for (int i = 0; i < 4; i++) {
        pt_contention_begin(monitor);
        assert_end(monitor, 0, "");
    }
    put_xe(LATECOMER, 4, (struct xe_client){7, 700, 0, 1000});
    put_xe(LATECOMER, 5, (struct xe_client){8, 0, 0, 1000});
    put_xe(getpid(), 6, (struct xe_client){8, 0, 0, 1000});
    pt_contention_begin(monitor);
    put_xe(LATECOMER, 4, (struct xe_client){7, 950, 0, 2000});
    put_xe(LATECOMER, 5, (struct xe_client){8, 500, 0, 2000});
    assert_end(monitor, 0.25, "latecomer");
    pt_contention_close(monitor);
}

static void drm_tells_gpus_apart_by_address(void **state)
{
    (void)state;
#define OTHER_AMDGPU "drm-driver:\tamdgpu\ndrm-pdev:\t0000:03:00.0\n"
    put_process(GAME, "game", 0, 0);
    put_process(BROWSER, "browser", 0, 0);
    put_descriptor(getpid(), 3, "/dev/dri/renderD128", AMDGPU "drm-client-id:\t1\n");
    put_descriptor(getpid(), 4, "/dev/dri/renderD129", OTHER_AMDGPU "drm-client-id:\t2\n");
    put_descriptor(GAME, 4, "/dev/dri/card0", AMDGPU "drm-client-id:\t2\n");
    put_descriptor(BROWSER, 4, "/dev/dri/card1", OTHER_AMDGPU "drm-client-id:\t3\n");
    struct pt_contention_monitor *monitor = pt_contention_open(&pci_gpu, root);
    struct interval interval = begin(monitor);
    put_file(AMDGPU "drm-client-id:\t2\ndrm-engine-gfx:\t100 ns\n", "proc/%d/fdinfo/4", GAME);
    put_file(OTHER_AMDGPU "drm-client-id:\t3\ndrm-engine-gfx:\t900000 ns\n", "proc/%d/fdinfo/4",
             BROWSER);
    end(&interval);
    assert_share_of(&interval, 100, 100);
    assert_string_equal(interval.use.name, "game");
    pt_contention_close(monitor);
}

static void put_panfrost(pid_t pid, const char *node, int busy_ns)
{
    char text[128];
    snprintf(text, sizeof text,
             "drm-driver:\tpanfrost\ndrm-client-id:\t%d\ndrm-engine-fragment:\t%d ns\n", pid,
             busy_ns);
    put_descriptor(pid, 4, node, text);
}

static void drm_tells_gpus_apart_by_node(void **state)
{
    (void)state;
    put_process(GAME, "game", 0, 0);
    put_process(BROWSER, "browser", 0, 0);
    put_panfrost(getpid(), "/dev/dri/renderD129", 0);
    put_panfrost(GAME, "/dev/dri/card1", 5000);
    put_panfrost(BROWSER, "/dev/dri/card10", 0);
    struct pt_contention_monitor *monitor = pt_contention_open(&platform_gpu, root);
    struct interval interval = begin(monitor);
    put_panfrost(GAME, "/dev/dri/card1", 5100);
    put_panfrost(BROWSER, "/dev/dri/card10", 900000);
    end(&interval);
    assert_share_of(&interval, 100, 100);
    assert_string_equal(interval.use.name, "game");
    pt_contention_close(monitor);
}

static const char *gap_of_a_loop(void)
{
    struct pt_contention_monitor *monitor = pt_contention_open(&pci_gpu, root);
    struct pt_contention use;
    pt_contention_begin(monitor);
    const char *gap =
        pt_contention_end(monitor, &use) ? pt_contention_take_gap(monitor) : "no verdict";
    pt_contention_close(monitor);
    return gap ? gap : "";
}

static int give_away(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return lchown(path, NOBODY, (gid_t)-1);
}

static void drm_is_sure_only_if_it_can_read_every_process(void **state)
{
    (void)state;
    put_xe(GAME, 4, (struct xe_client){.id = 2});
    pt_contention_close(open_xe());
    set_namespace(CONTAINER);
    assert_non_null(strstr(gap_of_a_loop(), "container"));
    set_namespace(HOST);
    assert_string_equal(gap_of_a_loop(), "");

    const uid_t user = geteuid();
    if (user == 0 && nftw(root, give_away, 16, FTW_PHYS) != 0)
        skip();
    char descriptors[PATH_MAX];
    snprintf(descriptors, sizeof descriptors, "%s/proc/%d/fd", root, GAME);
    assert_int_equal(chmod(descriptors, 0), 0);
    setfsuid(user ? user : NOBODY);
    const char *gap = gap_of_a_loop();
    setfsuid(user);
    assert_int_equal(chmod(descriptors, 0700), 0);
    assert_non_null(strstr(gap, "other users"));
}

static void drm_without_engine_times_is_no_evidence(void **state)
{
    (void)state;
    const char *const untimed[] = {
        "pos:\t0\nflags:\t02\n",
        "drm-driver:\tpanfrost\ndrm-client-id:\t1\ndrm-maxfreq-fragment:\t600000000 Hz\n",
        "drm-driver:\tpanthor\ndrm-client-id:\t1\ndrm-cycles-panthor:\t12\n",
    };
    for (size_t i = 0; i < sizeof untimed / sizeof *untimed; i++) {
        put_descriptor(getpid(), 3, "/dev/dri/renderD129", untimed[i]);
        assert_null(pt_contention_open(&platform_gpu, root));
    }
}

/* NVML. The variables are explained in fake_nvml.c. */

static const int *nvml_users;

static const struct pt_gpu_identity nvidia_gpu = {
    .vendor_id = 0x10de,
    .uuid = {0x00, 0x11, 0x22, 0x33, 0x44, 0x55, 0x66, 0x77, 0x88, 0x99, 0xaa, 0xbb, 0xcc, 0xdd,
             0xee, 0xff},
};

PT_PRINTF(2) static void set_variable(const char *name, const char *format, ...)
{
    char value[256];
    va_list args;
    va_start(args, format);
    vsnprintf(value, sizeof value, format, args);
    va_end(args);
    setenv(name, value, 1);
}

static void set_nvml_scene(const char *pid_namespace)
{
    set_namespace(pid_namespace);
    put_process(GAME, "game", 0, 0);
    put_process(BROWSER, "browser", 0, 0);
    setenv("FAKE_NVML_GRAPHICS", "", 1);
    setenv("FAKE_NVML_COMPUTE", "", 1);
    setenv("FAKE_NVML_SAMPLES", "", 1);
}

static void assert_overall(struct pt_contention_monitor *monitor, double share, const char *name)
{
    struct pt_contention use;
    assert_true(pt_contention_overall(monitor, &use));
    assert_use(&use, share, name);
}

static void nvml_judges_a_replay_but_no_loop(void **state)
{
    (void)state;
    set_nvml_scene(HOST);
    set_variable("FAKE_NVML_GRAPHICS", "%d %d", getpid(), GAME);
    set_variable("FAKE_NVML_COMPUTE", "1 1 1 1 1 1 1 1 1 1 %d %d", GAME, BROWSER);
    struct pt_contention_monitor *monitor = pt_contention_open(&nvidia_gpu, root);
    assert_string_equal(pt_contention_source_name(monitor), "NVML");
    struct pt_contention use;
    assert_false(pt_contention_overall(monitor, &use));
    assert_non_null(pt_contention_take_gap(monitor));

    set_variable("FAKE_NVML_SAMPLES", "%d:60 %d:20 %d:5 %d:40", getpid(), GAME, BROWSER, GAME);
    pt_contention_begin(monitor);
    assert_false(pt_contention_end(monitor, &use));
    assert_overall(monitor, 0.35, "game");
    assert_null(pt_contention_take_gap(monitor));

    /* Stale, out of range, and from a process that has gone. */
    set_variable("FAKE_NVML_SAMPLES", "%d:50! %d:4000 %d:90", GAME, BROWSER, LATECOMER);
    assert_false(pt_contention_overall(monitor, &use));
    set_variable("FAKE_NVML_SAMPLES", "%d:50! %d:4000 %d:90 %d:60", GAME, BROWSER, LATECOMER,
                 getpid());
    assert_overall(monitor, 0, "");
    pt_contention_close(monitor);
    assert_int_equal(*nvml_users, 0);
}

static void nvml_in_a_container_never_blames_us(void **state)
{
    (void)state;
    const pid_t us_on_host = LATECOMER;
    set_nvml_scene(CONTAINER);
    set_variable("FAKE_NVML_GRAPHICS", "%d", us_on_host);
    set_variable("FAKE_NVML_COMPUTE", "%d %d", us_on_host, GAME);
    set_variable("FAKE_NVML_SAMPLES", "%d:70 %d:25", us_on_host, GAME);
    struct pt_contention_monitor *monitor = pt_contention_open(&nvidia_gpu, root);
    /* The host's pid names some other process here. */
    assert_overall(monitor, 0.25, "");
    assert_non_null(strstr(pt_contention_take_gap(monitor), "container"));

    set_variable("FAKE_NVML_GRAPHICS", "%d %d", getpid(), us_on_host);
    struct pt_contention use;
    assert_false(pt_contention_overall(monitor, &use));
    pt_contention_close(monitor);
    assert_null(pt_contention_open(&nvidia_gpu, root));
    assert_int_equal(*nvml_users, 0);
}

static void nvml_without_samples_is_no_evidence(void **state)
{
    (void)state;
    set_nvml_scene(HOST);
    unsetenv("FAKE_NVML_SAMPLES");
    assert_null(pt_contention_open(&nvidia_gpu, root));
    assert_int_equal(*nvml_users, 0);
}

/* Clocks */

#define PCI_DEVICE "sys/bus/pci/devices/0000:2d:00.1"

/* All zeroes if there is none. */
static struct pt_clock_reading clock_of(const struct pt_gpu_identity *gpu)
{
    struct pt_clock_reading reading = {0};
    struct pt_clock *clock = pt_clock_open(gpu, root);
    const bool is_read = pt_clock_read(clock, &reading);
    assert_true(is_read == (reading.mhz > 0));
    pt_clock_close(clock);
    return reading;
}

static void assert_clock(const struct pt_gpu_identity *gpu, double expected_mhz)
{
    assert_true(clock_of(gpu).mhz == expected_mhz);
}

static void assert_top(const struct pt_gpu_identity *gpu, double expected_mhz,
                       enum pt_clock_source source)
{
    assert_true(clock_of(gpu).top_mhz == expected_mhz && clock_of(gpu).source == source);
}

static void assert_no_clock(const struct pt_gpu_identity *gpu)
{
    assert_clock(gpu, 0);
}

static void clock_of_amdgpu_is_read_only_while_awake(void **state)
{
    (void)state;
    put_file("900000000\n", "sys/bus/pci/devices/0000:03:00.0/hwmon/hwmon0/freq1_input");
    assert_no_clock(&pci_gpu);
    put_file("2424500000\n", PCI_DEVICE "/hwmon/hwmon4/freq1_input");
    put_file("active\n", PCI_DEVICE "/power/runtime_status");
    assert_clock(&pci_gpu, 2424.5);
    assert_top(&pci_gpu, 0, PT_CLOCK_AMDGPU);
    put_file("S: 19Mhz\n0: 500Mhz\n1: 2424Mhz *\n2: 2475Mhz\n", PCI_DEVICE "/pp_dpm_sclk");
    assert_top(&pci_gpu, 2475, PT_CLOCK_AMDGPU);
    put_file("suspended\n", PCI_DEVICE "/power/runtime_status");
    assert_no_clock(&pci_gpu);
}

static void clock_of_intel_is_the_actual_one(void **state)
{
    (void)state;
    put_file("1300\n", PCI_DEVICE "/drm/card1/gt_cur_freq_mhz");
    put_file("1150\n", PCI_DEVICE "/drm/card1/gt_act_freq_mhz");
    put_file("1450\n", PCI_DEVICE "/drm/card1/gt_RP0_freq_mhz");
    assert_clock(&pci_gpu, 1150);
    assert_top(&pci_gpu, 1450, PT_CLOCK_I915);
    put_file("0\n", PCI_DEVICE "/drm/card1/gt_act_freq_mhz");
    assert_no_clock(&pci_gpu);
    put_file("2050\n", PCI_DEVICE "/tile0/gt0/freq0/act_freq");
    put_file("2400\n", PCI_DEVICE "/tile0/gt0/freq0/rp0_freq");
    assert_clock(&pci_gpu, 2050);
    assert_top(&pci_gpu, 2400, PT_CLOCK_XE);
}

static void clock_of_devfreq_is_the_gpus_own(void **state)
{
    (void)state;
    put_file("933000000\n", "sys/class/devfreq/dmc/cur_freq");
    put_file("585000000\n", "sys/class/devfreq/3d00000.gpu/cur_freq");
    assert_no_clock(&platform_gpu);
    assert_no_clock(&cpu_driver);
    assert_clock(&(struct pt_gpu_identity){.vendor_id = 0x5143}, 585);
    put_file("600000000\n", "sys/dev/char/226:129/device/devfreq/ff9a0000.gpu/cur_freq");
    put_file("800000000\n", "sys/dev/char/226:129/device/devfreq/ff9a0000.gpu/max_freq");
    assert_clock(&platform_gpu, 600);
    assert_top(&platform_gpu, 800, PT_CLOCK_DEVFREQ);
}

static void clock_of_nvidia_is_found_by_uuid_or_address(void **state)
{
    (void)state;
    assert_clock(&nvidia_gpu, 1755);
    assert_top(&nvidia_gpu, 2100, PT_CLOCK_NVML);
    struct pt_gpu_identity gpu = {.vendor_id = 0x10de, .has_pci = true, .pci_bus = 0xc1};
    assert_clock(&gpu, 1755);
    gpu.pci_bus = 0xc2;
    assert_no_clock(&gpu);
    assert_int_equal(*nvml_users, 0);
}

static bool load_fake_nvml(char *program)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/fake_nvml.so", dirname(program));
    void *library = dlopen(path, RTLD_NOW);
    nvml_users = library ? dlsym(library, "fake_nvml_users") : NULL;
    return nvml_users != NULL;
}

#define TREE_TEST(test) cmocka_unit_test_setup_teardown(test, make_tree, remove_tree)

int main(int argc, char **argv)
{
    if (argc < 1 || !load_fake_nvml(argv[0])) {
        fprintf(stderr, "cannot load fake_nvml.so from beside the test\n");
        return 1;
    }
    const struct CMUnitTest tests[] = {
        TREE_TEST(no_evidence_is_accepted_everywhere),
        TREE_TEST(cpu_sums_the_others_and_names_the_greediest),
        TREE_TEST(cpu_counts_a_newborn_whole_and_survives_an_exit),
        TREE_TEST(cpu_leaves_out_kernel_threads),
        TREE_TEST(cpu_blames_only_those_that_can_run_on_our_cpus),
        TREE_TEST(cpu_sees_a_spinner_in_the_real_procfs),
        TREE_TEST(cpu_needs_clocks_that_it_can_read),
        TREE_TEST(cpu_finds_hidden_processes_or_admits_that_it_cannot),
        TREE_TEST(drm_sums_clients_on_the_busiest_engine),
        TREE_TEST(drm_counts_a_shared_client_once_and_ours_never),
        TREE_TEST(drm_waits_for_a_counter_that_stepped_back),
        TREE_TEST(drm_finds_a_new_process_that_opens_the_gpu_later),
        TREE_TEST(drm_tells_gpus_apart_by_address),
        TREE_TEST(drm_tells_gpus_apart_by_node),
        TREE_TEST(drm_is_sure_only_if_it_can_read_every_process),
        TREE_TEST(drm_without_engine_times_is_no_evidence),
        TREE_TEST(nvml_judges_a_replay_but_no_loop),
        TREE_TEST(nvml_in_a_container_never_blames_us),
        TREE_TEST(nvml_without_samples_is_no_evidence),
        TREE_TEST(clock_of_amdgpu_is_read_only_while_awake),
        TREE_TEST(clock_of_intel_is_the_actual_one),
        TREE_TEST(clock_of_devfreq_is_the_gpus_own),
        TREE_TEST(clock_of_nvidia_is_found_by_uuid_or_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
