#include "agent/app/guard.h"

#include "agent/app/descendants.h"
#include "agent/telemetry/kernel_file.h"
#include "base/clock.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* The guard's first message. */
struct start {
    pid_t pid;
    int cause; /* errno */
    struct pt_error err;
};

/* A copy of the agent's streams or sockets would hide its end from those who wait for that. */
static void close_others(int agent, const int streams[3])
{
    const int nothing = open("/dev/null", O_RDWR);
    DIR *own = pt_kernel_open_folder(AT_FDCWD, "/proc/self/fd");
    for (int fd; own && pt_kernel_next_number(own, &fd);) {
        if (fd <= STDERR_FILENO)
            dup2(nothing, fd);
        else if (fd != dirfd(own) && fd != agent && fd != streams[0] && fd != streams[1] &&
                 fd != streams[2])
            close(fd);
    }
    if (own)
        closedir(own);
}

/* False once no child is left. */
static bool reap(int agent)
{
    struct pt_guard_news news = {0};
    while ((news.pid = waitpid(-1, &news.status, WNOHANG)) > 0)
        send(agent, &news, sizeof news, MSG_NOSIGNAL | MSG_DONTWAIT);
    return news.pid == 0;
}

/* With no deadline, it also ends when it is asked to stop. True if some child is left. */
static bool await_children(int agent, uint64_t deadline_ns)
{
    while (reap(agent)) {
        struct pollfd sources[] = {{pt_signals_fd(), POLLIN, 0}, {agent, POLLIN, 0}};
        if (deadline_ns && pt_now_ns() >= deadline_ns)
            return true;
        poll(sources, deadline_ns ? 1 : 2, deadline_ns ? pt_ms_until(deadline_ns) : -1);
        if ((pt_signals_take() || sources[1].revents) && !deadline_ns)
            return true;
    }
    return false;
}

static void kill_the_rest(int agent)
{
    struct pt_guard_news news = {0};
    pt_descendants left = pt_descendants_of(getpid());
    if (left.count) {
        memcpy(news.killed, left.items->name, sizeof news.killed);
        send(agent, &news, sizeof news, MSG_NOSIGNAL | MSG_DONTWAIT);
    }
    PT_VEC_FREE(&left);
    /* One may fork meanwhile. One that is stuck in its driver cannot be killed at all. */
    const uint64_t deadline_ns = pt_now_ns() + 4 * PT_SECOND;
    do
        pt_descendants_signal(getpid(), SIGKILL);
    while (await_children(agent, pt_now_ns() + 20 * PT_MS) && pt_now_ns() < deadline_ns);
}

static void stand_guard(int agent, const struct pt_spawn *spawn, uint32_t stop_s)
{
    struct start start = {.pid = -1};
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, PT_GUARD_NAME);
    /* `pkill -f` goes by the command line, which is at least as long: "passtime-agent". */
    strncpy(program_invocation_name, PT_GUARD_NAME, strlen(program_invocation_name));
    pt_signals_forget();
    close_others(agent, spawn->streams);
    if (pt_signals_start(&start.err))
        start.pid = pt_process_start(spawn, &start.err);
    start.cause = errno;
    for (int stream = 0; stream < 3; stream++)
        if (spawn->streams[stream] >= 0)
            close(spawn->streams[stream]);
    send(agent, &start, sizeof start, MSG_NOSIGNAL);
    if (!await_children(agent, 0))
        return;
    pt_descendants_signal(getpid(), SIGTERM);
    pt_descendants_signal(getpid(), SIGCONT);
    if (await_children(agent, pt_now_ns() + stop_s * PT_SECOND))
        kill_the_rest(agent);
}

pid_t pt_guard_start(struct pt_guard *guard, const struct pt_spawn *spawn, uint32_t stop_s,
                     struct pt_error *err)
{
    int ends[2] = {-1, -1};
    struct start start = {.pid = -1, .err = {PT_GUARD_NAME " was killed"}};
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0 ||
        (guard->pid = fork()) < 0) {
        pt_error_errno(&start.err, "cannot start %s", spawn->argv[0]);
        pt_close(&ends[0]);
    } else if (guard->pid == 0) {
        stand_guard(ends[1], spawn, stop_s);
        _exit(0);
    }
    pt_close(&ends[1]);
    guard->fd = ends[0];
    if (guard->fd < 0 || recv(guard->fd, &start, sizeof start, 0) <= 0 || start.pid < 0)
        *err = start.err;
    errno = start.cause;
    return start.pid;
}

bool pt_guard_next(struct pt_guard *guard, struct pt_guard_news *out)
{
    if (guard->fd < 0)
        return false;
    const ssize_t got = recv(guard->fd, out, sizeof *out, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN)) {
        pt_close(&guard->fd);
        waitpid(guard->pid, NULL, 0);
    }
    return got > 0;
}

void pt_guard_stop(const struct pt_guard *guard)
{
    shutdown(guard->fd, SHUT_WR);
}
