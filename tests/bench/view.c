/* The view's speed, memory and output, on a pseudo-terminal of 120x40. Prints; judges nothing. */
#include "base/file.h"
#include "base/signals.h"
#include "config/load.h"
#include "store/journal.h"
#include "tests/terminal/fixture.h"
#include "tui/frame/draws.h"

#include <locale.h>
#include <malloc.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    ROUNDS = 12,
    MOVES = 40,
    COUNTERS = 13, /* as many as the catalogue has, all in use */
    FEW = 1000,
    MANY = 1000000,
    FEW_DRAWS = 10,
    MANY_DRAWS = 10000,
};

/* The fixture's frame, with its stages replaced by many in a row. They borrow all that they point
 * to. */
static struct pt_summary *crowd(const struct pt_summary *model, size_t count)
{
    struct pt_summary *summary = pt_summary_new(model->profile);
    if (!summary)
        abort();
    summary->stages.count = summary->groups.count = summary->busy.count = 0;
    static struct pt_estimate values[997 + COUNTERS];
    for (size_t i = 0; i < PT_COUNT(values); i++)
        values[i].mean = (double)(i * i % 101);
    for (summary->counters.count = 0; summary->counters.count < COUNTERS;)
        if (!PT_APPEND(&summary->counters, model->counters.items[1]))
            abort();
    double now_ns = 0, busy_ns = 0;
    for (size_t i = 0; i < count; i++) {
        struct pt_stage stage = model->stages.items[(i * i + i / 7) % model->stages.count];
        double length_ns = 1000 + (double)(i * 7919 % 9000);
        stage.counters = &values[i % 997];
        stage.span = (struct pt_span){now_ns, now_ns + length_ns};
        if (!PT_APPEND(&summary->stages, stage) ||
            !PT_APPEND(&summary->busy, (struct pt_busy){stage.span, busy_ns}))
            abort();
        busy_ns += length_ns;
        now_ns += length_ns + 200;
    }
    return summary;
}

static double resident_bytes(void)
{
    char line[128], *rest;
    malloc_trim(0);
    if (!pt_file_first_line("/proc/self/statm", line, sizeof line) || !strtol(line, &rest, 10))
        return NAN;
    return strtod(rest, NULL) * (double)sysconf(_SC_PAGESIZE);
}

/* Adds up the numbers after the names that end so, in a file under /proc. */
static double proc_figure(pid_t pid, const char *file, const char *name)
{
    char line[256];
    double sum = 0;
    FILE *in = fopen(pt_path_of("/proc/%d/%s", pid, file).text, "r");
    if (!in)
        return NAN;
    while (fgets(line, sizeof line, in))
        sum += strstr(line, name) ? strtod(strchr(line, ':') + 1, NULL) : 0;
    fclose(in);
    return sum;
}

static double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* The mean cost of a move with its drawing. Raises *most_bytes to the most that one wrote. */
static double move_cost(struct pt_frame_screen *frame, enum pt_key_action there,
                        enum pt_key_action back, double *most_bytes)
{
    struct pt_ui *ui = frame->ui;
    double sum_ns = 0;
    ui->screen = &frame->view;
    pt_ui_act(ui, PT_ACT_FIT);
    pt_ui_act(ui, PT_ACT_ZOOM_IN_FAST);
    pt_ui_paint(ui);
    for (int i = 0; i < MOVES; i++) {
        double bytes = proc_figure(getpid(), "io", "wchar"), start_ns = cpu_ns();
        pt_ui_act(ui, i / 10 % 2 ? back : there);
        pt_ui_paint(ui);
        sum_ns += cpu_ns() - start_ns;
        *most_bytes = fmax(*most_bytes, proc_figure(getpid(), "io", "wchar") - bytes);
    }
    return sum_ns / MOVES;
}

static void compare(FILE *out, const char *name, struct pt_frame_screen frames[2],
                    enum pt_key_action there, enum pt_key_action back)
{
    struct pt_tally ratios = {0}, costs = {0};
    double most_bytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double few_ns = move_cost(&frames[0], there, back, &most_bytes);
        double many_ns = move_cost(&frames[1], there, back, &most_bytes);
        pt_tally_add(&ratios, many_ns / few_ns);
        pt_tally_add(&costs, many_ns);
    }
    struct pt_estimate ratio = pt_tally_estimate(&ratios);
    fprintf(out,
            "view: a %s with a million events over one with a thousand: %.2f +-%.2f (target 2)%s\n"
            "view: a %s takes %.1f ms of CPU time, and writes at most %.0f bytes%s\n",
            name, ratio.mean, ratio.margin,
            fabs(ratio.mean - 2) < ratio.margin ? ", inconclusive" : "", name, costs.mean / 1e6,
            most_bytes, there == PT_ACT_RIGHT ? " (target 4000)" : "");
}

/* Gives the stage of that id so many draws. */
static bool add_draws(const char *path, uint32_t stage, uint32_t count, struct pt_error *err)
{
    struct pt_journal journal = {pt_store_load(path, err), pt_path_of("%s", path), .exists = true,
                                 .fd = -1};
    struct pt_draw *draws = calloc(count, sizeof *draws);
    for (uint32_t i = 0; draws && i < count; i++)
        draws[i] = (struct pt_draw){1 + i % 7, i % 3 ? "grass" : "", 3.0 * (i * 7919 % 9000),
                                    i * 104729 % 500000, i * 1299709U % 400000};
    const bool ok =
        journal.profile && draws &&
        pt_journal_add(&journal,
                       PT_RECORD(DRAW_LIST, .draw_list = {stage + 1, .draws = {draws, count, 0}}),
                       err) &&
        pt_journal_save(&journal, err);
    pt_journal_free(&journal);
    free(draws);
    return ok;
}

/* The cost of unfolding a pass, and then the mean cost of a step down or up, each with its drawing.
 * The steps begin at the last row in view, so that a long list scrolls. */
static void draws_cost(struct pt_frame_screen *frame, size_t stage, double costs_ns[2])
{
    struct pt_ui *ui = frame->ui;
    struct pt_draws_screen screen;
    ui->screen = &frame->view;
    pt_ui_paint(ui);
    double start_ns = cpu_ns();
    pt_draws_init(&screen, frame, stage);
    ui->screen = &screen.view;
    pt_ui_paint(ui);
    costs_ns[0] = cpu_ns() - start_ns;
    if (!screen.table.count)
        abort();
    const bool scrolls = (int)screen.table.count > screen.rows.height;
    screen.cursor = scrolls ? screen.rows.height - 1 : 0;
    start_ns = cpu_ns();
    for (int i = 0; i < MOVES; i++) {
        pt_ui_act(ui, scrolls || i / (FEW_DRAWS - 1) % 2 == 0 ? PT_ACT_DOWN : PT_ACT_UP);
        pt_ui_paint(ui);
    }
    costs_ns[1] = (cpu_ns() - start_ns) / MOVES;
    pt_draws_free(&screen);
    ui->screen = &frame->view;
}

static void compare_draws(FILE *out, struct pt_frame_screen *frame)
{
    static const char *const names[] = {"unfolding", "scrolling"};
    struct pt_tally ratios[2] = {{0}}, costs[2] = {{0}};
    for (int round = 0; round < 4 * ROUNDS; round++) {
        double few_ns[2], many_ns[2];
        draws_cost(frame, 0, few_ns);
        draws_cost(frame, 1, many_ns);
        for (size_t i = 0; i < 2; i++) {
            pt_tally_add(&ratios[i], many_ns[i] / few_ns[i]);
            pt_tally_add(&costs[i], many_ns[i]);
        }
    }
    for (size_t i = 0; i < 2; i++) {
        const struct pt_estimate ratio = pt_tally_estimate(&ratios[i]);
        fprintf(out,
                "view: %s a pass of 10,000 draws over one of ten: %.2f +-%.2f (target 2)%s; "
                "%.2f ms of CPU time\n",
                names[i], ratio.mean, ratio.margin,
                fabs(ratio.mean - 2) < ratio.margin ? ", inconclusive" : "", costs[i].mean / 1e6);
    }
}

/* Runs on the pseudo-terminal, and ends in the real loop so that the parent can watch it idle. */
static int measure(const char *path, FILE *out)
{
    struct pt_error err;
    struct pt_ui ui;
    struct pt_frame_screen frames[2];
    struct pt_session *session = pt_session_open(path, &err);
    if (!session || !pt_signals_start(&err) || !pt_config_load("/dev/null", &err) ||
        !pt_ui_start(&ui, false, &err)) {
        fprintf(out, "%s\n", err.message);
        return 1;
    }
    const struct pt_summary *model = pt_summary_new(pt_session_profile(session));
    double added_bytes = 0;
    for (int i = 0; i < 2; i++) {
        struct pt_summary *summary = crowd(model, i ? MANY : FEW);
        double before = resident_bytes();
        pt_frame_init(&frames[i], &ui, session);
        pt_frame_show(&frames[i], summary);
        added_bytes = resident_bytes() - before;
    }
    compare(out, "pan", frames, PT_ACT_RIGHT, PT_ACT_LEFT);
    compare(out, "zoom", frames, PT_ACT_ZOOM_IN, PT_ACT_ZOOM_OUT);
    struct pt_frame_screen plain;
    pt_frame_init(&plain, &ui, session);
    pt_frame_update(&plain);
    compare_draws(out, &plain);
    fprintf(out,
            "view: its index takes %.0f bytes an event (target 64), beside the summary's %zu "
            "and the profile's samples\n",
            added_bytes / MANY, sizeof(struct pt_stage));
    fclose(out);
    pt_ui_run(&ui, &frames[1].view);
    pt_ui_stop(&ui);
    return 0;
}

/* Returns the bytes that came before the descriptor closed or fell silent. */
static size_t drain(int fd, int silence_ms)
{
    char data[65536];
    size_t total = 0;
    for (ssize_t size = 1; size > 0 && poll(&(struct pollfd){fd, POLLIN, 0}, 1, silence_ms) > 0;) {
        size = read(fd, data, sizeof data);
        total += size > 0 ? (size_t)size : 0;
    }
    return total;
}

int main(void)
{
    char path[] = "/tmp/passtime-bench-XXXXXX";
    struct pt_error err;
    int file = mkstemp(path), terminal, results[2];
    if (file < 0 || !pt_fixture_write("sound", path, &err) ||
        !add_draws(path, 0, FEW_DRAWS, &err) || !add_draws(path, 1, MANY_DRAWS, &err) ||
        pipe(results) != 0)
        return 1;
    setlocale(LC_CTYPE, "C.UTF-8");
    setenv("TERM", "xterm-256color", 1);
    setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
    unsetenv("NO_COLOR");
    pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){.ws_row = 40, .ws_col = 120});
    if (child == 0)
        _exit(measure(path, fdopen(results[1], "w")));
    close(results[1]);
    while (child > 0 && poll(&(struct pollfd){results[0], POLLIN, 0}, 1, 0) == 0)
        drain(terminal, 100);
    unlink(path);
    if (child < 0)
        return 1;
    char text[2048];
    ssize_t size = read(results[0], text, sizeof text);
    printf("%.*s", (int)PT_MAX(size, 0), text);

    drain(terminal, 500);
    double switches = proc_figure(child, "status", "ctxt_switches");
    size_t bytes = drain(terminal, 2000);
    printf("view: idle for 2 s, it writes %zu bytes and wakes %.0f times (target 0 and 0)\n", bytes,
           proc_figure(child, "status", "ctxt_switches") - switches);
    int status;
    kill(child, SIGTERM);
    drain(terminal, 2000);
    return waitpid(child, &status, 0) != child || status != 0;
}
