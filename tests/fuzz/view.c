/* A view on a pseudo-terminal that nobody reads. The linker puts a run of actions in place of the
 * loop that waits for keys. */
#include "base/file.h"
#include "config/load.h"
#include "report/comparison.h"
#include "store/store.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/random.h"
#include "tui/diff/diff.h"
#include "tui/home/kinds.h"

#include <fcntl.h>
#include <pty.h>
#include <signal.h>
#include <unistd.h>

static uint64_t chance;

void __wrap_pt_ui_run(struct pt_ui *ui, struct pt_view *screen)
{
    struct pt_view *below = ui->screen;
    ui->screen = screen;
    pt_ui_paint(ui);
    for (int i = 1; i <= 24; i++) {
        enum pt_key_action action = 1 + random_below(&chance, PT_ACT_COUNT - 1);
        /* Those would start tasks or write files. */
        if (action < PT_ACT_EXPORT || action > PT_ACT_RERUN_TASK)
            pt_ui_act(ui, action);
        ui->prompt.line = NULL;
        if (ui->window || i % 6 == 0)
            pt_ui_paint(ui);
        ui->window = NULL;
    }
    ui->screen = below;
}

/* The view catches the signals with which libFuzzer times an input and sees it crash. */
static void start(struct pt_ui *ui, bool ascii)
{
    static const int numbers[] = {SIGALRM, SIGABRT, SIGSEGV};
    struct sigaction theirs[PT_COUNT(numbers)];
    struct pt_error err;
    sigset_t timer;
    sigemptyset(&timer);
    sigaddset(&timer, SIGALRM);
    sigprocmask(SIG_BLOCK, &timer, NULL);
    for (size_t i = 0; i < PT_COUNT(numbers); i++)
        sigaction(numbers[i], NULL, &theirs[i]);
    HOLDS(pt_config_load("/dev/null", &err) && pt_ui_start(ui, ascii, &err));
    for (size_t i = 0; i < PT_COUNT(numbers); i++)
        sigaction(numbers[i], &theirs[i], NULL);
    sigprocmask(SIG_UNBLOCK, &timer, NULL);
}

void fuzz_view(const char *path, uint32_t seed)
{
    static int terminal = -1, other_end, output, nowhere;
    if (terminal < 0) {
        HOLDS(openpty(&other_end, &terminal, NULL, NULL, &(struct winsize){30, .ws_col = 100}) ==
              0);
        output = dup(STDOUT_FILENO);
        nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
        dup2(terminal, STDIN_FILENO);
        setenv("TERM", "xterm-256color", 1);
    }
    struct pt_error err;
    struct pt_ui ui;
    sigset_t mask;
    struct pt_session *session = pt_store_is_comparison(path) ? NULL : pt_session_open(path, &err);
    chance = seed;
    dup2(terminal, STDOUT_FILENO);
    sigprocmask(SIG_SETMASK, NULL, &mask);
    start(&ui, seed % 2);
    dup2(nowhere, STDOUT_FILENO);
    HOLDS(session ? pt_kind_show(&ui, session, &err)
                  : pt_diff_show_and_close(&ui, pt_comparison_open(path, NULL, &err), &err));
    pt_ui_stop(&ui);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    dup2(output, STDOUT_FILENO);
    for (uint8_t unread[4096]; poll(&(struct pollfd){other_end, POLLIN, 0}, 1, 0) > 0;)
        HOLDS(read(other_end, unread, sizeof unread) > 0);
    pt_session_free(session);
}
