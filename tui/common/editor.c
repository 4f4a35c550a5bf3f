#include "tui/common/editor.h"

#include "base/process.h"
#include "base/signals.h"
#include "tui/common/terminal.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Gives its wait status. A remote agent would give up on us if its link were left alone. */
static int await_editor(struct pt_ui *ui, pid_t pid)
{
    int status = 0;
    while (waitpid(pid, &status, WNOHANG) == 0) {
        struct pollfd fds[1 + PT_VIEW_SOURCES] = {{.fd = pt_signals_fd(), .events = POLLIN}};
        for (size_t i = 1; i < PT_COUNT(fds); i++)
            fds[i].fd = -1;
        ui->screen->ops->poll(ui->screen, fds + 1);
        if (poll(fds, PT_COUNT(fds), -1) > (fds[0].revents != 0))
            ui->screen->ops->pump(ui->screen);
        const int number = pt_signals_take();
        /* What is typed is for the editor alone. */
        if (number && number != SIGINT && number != SIGQUIT) {
            ui->ending = true;
            kill(pid, number);
        }
    }
    return status;
}

bool pt_editor_run(struct pt_ui *ui, const char *path, struct pt_error *err)
{
    const char *set = getenv("EDITOR"), *editor = set && *set ? set : "vi";
    /* The variable is a shell command, which may have options. The path stays an argument. */
    struct pt_path command = pt_path_of("exec %s \"$1\"", editor);
    char *argv[] = {"sh", "-c", command.text, "sh", (char *)path, NULL};
    pt_graphics_hide(&ui->graphics);
    pt_terminal_lend(true);
    const pid_t pid = pt_process_start(
        &(struct pt_spawn){argv, .streams = {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO},
                           .keeps_terminal = true, .takes_keys = true},
        err);
    const int status = pid > 0 ? await_editor(ui, pid) : 0;
    pt_terminal_lend(false);
    if (status == 0)
        return pid > 0;
    if (WIFEXITED(status) && WEXITSTATUS(status) == 127)
        return PT_FAIL(err, "the editor `%s` was not found; set EDITOR to yours", editor);
    pt_error_set(err, "the editor `%s` ", editor);
    pt_process_describe_end(status, err);
    return false;
}
