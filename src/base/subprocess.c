#include "base/subprocess.h"

#include "base/file.h"
#include "base/signals.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* The terminal and the signal handlers, which write to it, belong to the parent. */
static void detach(void)
{
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    pt_signals_forget();
    setsid();
    pt_die_with_parent(SIGKILL);
    int nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (int stream = 0; nothing >= 0 && stream < 3; stream++)
        dup2(nothing, stream);
}

bool pt_subprocess_start(struct pt_subprocess *subprocess,
                         void (*work)(const void *context, int fd), const void *context,
                         struct pt_error *err)
{
    int ends[2];
    if (!pt_socket_pair(ends, err))
        return false;
    pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        detach();
        work(context, ends[1]);
        _exit(0);
    }
    if (pid < 0) {
        pt_error_errno(err, "cannot start a process");
        close(ends[0]);
    } else {
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        *subprocess = (struct pt_subprocess){.pid = pid, .fd = ends[0]};
    }
    close(ends[1]);
    return pid > 0;
}

struct pollfd pt_subprocess_poll(const struct pt_subprocess *subprocess)
{
    return (struct pollfd){.fd = subprocess->pid ? subprocess->fd : -1, .events = POLLIN};
}

enum pt_subprocess_news pt_subprocess_pump(struct pt_subprocess *subprocess)
{
    uint8_t buffer[65536];
    if (!subprocess->pid)
        return PT_SUBPROCESS_QUIET;
    ssize_t got = read(subprocess->fd, buffer, sizeof buffer);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return PT_SUBPROCESS_QUIET;
    return got > 0 && pt_bytes_append(&subprocess->received, buffer, (size_t)got)
               ? PT_SUBPROCESS_WROTE
               : PT_SUBPROCESS_ENDED;
}

void pt_subprocess_stop(struct pt_subprocess *subprocess)
{
    if (!subprocess->pid)
        return;
    kill(subprocess->pid, SIGKILL);
    while (waitpid(subprocess->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    pt_close(&subprocess->fd);
    PT_VEC_FREE(&subprocess->received);
    subprocess->pid = 0;
}
