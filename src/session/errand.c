#include "session/errand.h"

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

bool pt_errand_start(struct pt_errand *errand, void (*work)(const void *context, int fd),
                     const void *context, struct pt_error *err)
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
        *errand = (struct pt_errand){.pid = pid, .fd = ends[0]};
    }
    close(ends[1]);
    return pid > 0;
}

struct pollfd pt_errand_poll(const struct pt_errand *errand)
{
    return (struct pollfd){.fd = errand->pid ? errand->fd : -1, .events = POLLIN};
}

enum pt_errand_news pt_errand_pump(struct pt_errand *errand)
{
    uint8_t buffer[65536];
    if (!errand->pid)
        return PT_ERRAND_QUIET;
    ssize_t got = read(errand->fd, buffer, sizeof buffer);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return PT_ERRAND_QUIET;
    return got > 0 && pt_bytes_append(&errand->received, buffer, (size_t)got) ? PT_ERRAND_WROTE
                                                                              : PT_ERRAND_ENDED;
}

void pt_errand_stop(struct pt_errand *errand)
{
    if (!errand->pid)
        return;
    kill(errand->pid, SIGKILL);
    while (waitpid(errand->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    pt_close(&errand->fd);
    PT_VEC_FREE(&errand->received);
    errand->pid = 0;
}
