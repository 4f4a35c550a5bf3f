#include "tui/common/terminal.h"

#include "base/file.h"
#include "base/signals.h"
#include "device/prompts.h"
#include "report/cells.h"
#include "tui/common/theme.h"

#include <curses.h>
#include <signal.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

/* Buttons, drags and SGR reports. ncurses' own mouse support cannot see the horizontal wheel. */
#define MOUSE_ON "\033[?1000h\033[?1002h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1002l\033[?1000l"

static const int crashes[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGUSR1, SIGUSR2, SIGALRM};

static struct {
    SCREEN *screen;
    struct termios modes;
    struct pt_line farewell;    /* made beforehand, because a signal handler cannot call ncurses */
    struct sigaction on_resize; /* ncurses' */
    struct sigaction on_crash[PT_COUNT(crashes)];
} saved;

static volatile sig_atomic_t stop_asked;

void pt_terminal_send(const char *sequence)
{
    pt_write_all(STDOUT_FILENO, sequence, strlen(sequence));
}

static void on_crash(int number)
{
    pt_terminal_send(saved.farewell.text);
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &saved.modes);
    raise(number);
}

static void on_stop(int number)
{
    stop_asked = number;
    pt_signals_wake();
}

/* Without the wake, a resize that comes just before a wait would go unseen. */
static void on_resize(int number)
{
    saved.on_resize.sa_handler(number);
    pt_signals_wake();
}

static void catch_signals(void)
{
    static const char *const capabilities[] = {"sgr0", "rmkx", "cnorm", "rmcup"};
    saved.farewell = pt_line_of(MOUSE_OFF);
    for (size_t i = 0; i < PT_COUNT(capabilities); i++) {
        const char *sequence = tigetstr(capabilities[i]);
        pt_line_add(&saved.farewell, "%s", sequence ? sequence : "");
    }
    struct sigaction crash = {.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < PT_COUNT(crashes); i++)
        sigaction(crashes[i], &crash, &saved.on_crash[i]);
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_stop}, NULL);
    sigaction(SIGWINCH, NULL, &saved.on_resize);
    if (saved.on_resize.sa_handler != SIG_DFL && saved.on_resize.sa_handler != SIG_IGN)
        sigaction(SIGWINCH, &(struct sigaction){.sa_handler = on_resize, .sa_flags = SA_RESTART},
                  NULL);
}

static void leave(void)
{
    pt_terminal_send(MOUSE_OFF);
    flushinp();
    endwin();
}

static void lend(bool away)
{
    if (away) {
        leave();
    } else {
        refresh();
        pt_terminal_send(MOUSE_ON);
    }
}

/* The shell sees a suspended job only if we stop together with that program. */
void pt_terminal_lend(bool away)
{
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = away ? SIG_DFL : on_stop}, NULL);
    lend(away);
}

bool pt_terminal_start(bool ascii, struct pt_error *err)
{
    const char *name = getenv("TERM");
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &saved.modes) != 0)
        return PT_FAIL(err, "the view needs a terminal; use --batch or `passtime report`");
    /* Exported by some shells, these would pin the size. */
    unsetenv("LINES");
    unsetenv("COLUMNS");
    saved.screen = newterm(NULL, stdout, stdin);
    if (!saved.screen || !tigetstr("cup")) {
        if (saved.screen) {
            endwin();
            delscreen(saved.screen);
        }
        return PT_FAIL(err,
                       "cannot draw on a terminal of type \"%s\"; set TERM, for example to "
                       "xterm-256color, or use --batch or `passtime report`",
                       name ? name : "");
    }
    cbreak();
    noecho();
    curs_set(0);
    leaveok(stdscr, TRUE);
    keypad(stdscr, TRUE);
    keyok(KEY_MOUSE, FALSE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    if (!getenv("ESCDELAY"))
        set_escdelay(50);
    pt_theme_start(ascii || !pt_cells_unicode());
    catch_signals();
    pt_prompts_borrow_terminal(lend);
    pt_terminal_send(MOUSE_ON);
    return true;
}

void pt_terminal_stop(void)
{
    pt_prompts_borrow_terminal(NULL);
    leave();
    delscreen(saved.screen);
    for (size_t i = 0; i < PT_COUNT(crashes); i++)
        sigaction(crashes[i], &saved.on_crash[i], NULL);
    signal(SIGTSTP, SIG_DFL);
    sigaction(SIGWINCH, &saved.on_resize, NULL);
}

bool pt_terminal_wait(struct pollfd *fds, nfds_t count, int timeout_ms)
{
    if (!stop_asked)
        poll(fds, count, timeout_ms);
    if (!stop_asked)
        return false;
    stop_asked = 0;
    lend(true);
    struct sigaction ours;
    sigaction(SIGTSTP, &(struct sigaction){.sa_handler = SIG_DFL}, &ours);
    raise(SIGTSTP);
    sigaction(SIGTSTP, &ours, NULL);
    lend(false);
    return true;
}
