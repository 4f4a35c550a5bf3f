#include "base/clock.h"
#include "base/process.h"
#include "link/link.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

struct pt_link *pt_link_open_local(struct pt_error *err)
{
    struct pt_path agent;
    int ends[2];
    if (!pt_locate_own("passtime-agent", &agent, err))
        return NULL;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        pt_error_errno(err, "cannot make a socket for the agent");
        return NULL;
    }
    struct pt_spawn spawn = {.argv = (char *[]){agent.text, NULL},
                             .streams = {ends[1], ends[1], STDERR_FILENO}};
    struct pt_link *link = malloc(sizeof *link);
    if (link)
        *link = (struct pt_link){.fd = ends[0], .pid = pt_process_start(&spawn, err)};
    else
        pt_error_set(err, "out of memory");
    close(ends[1]);
    if (link && link->pid > 0)
        return link;
    close(ends[0]);
    free(link);
    return NULL;
}

bool pt_link_is_local_name(const char *name)
{
    struct utsname system;
    return uname(&system) == 0 && strcmp(system.nodename, name) == 0;
}

struct pollfd pt_link_poll(const struct pt_link *link)
{
    return (struct pollfd){link->fd, link->outgoing.count ? POLLIN | POLLOUT : POLLIN, 0};
}

ssize_t pt_link_exchange(struct pt_link *link, void *buffer, size_t size)
{
    if (link->outgoing.count) {
        ssize_t put =
            send(link->fd, link->outgoing.items, link->outgoing.count, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (put > 0)
            pt_bytes_consume(&link->outgoing, (size_t)put);
    }
    ssize_t got = recv(link->fd, buffer, size, MSG_DONTWAIT);
    if (got < 0 && (errno == EAGAIN || errno == EINTR))
        return 0;
    return got > 0 ? got : -1;
}

/* The agent holds its end open until it has cleaned up. */
static bool await_end(struct pt_link *link)
{
    const uint64_t deadline_ns = pt_now_ns() + 3 * PT_SECOND;
    uint8_t unwanted[4096];
    while (pt_link_exchange(link, unwanted, sizeof unwanted) >= 0) {
        if (pt_now_ns() > deadline_ns)
            return false;
        poll(&(struct pollfd){link->fd, POLLIN, 0}, 1, 1000);
    }
    return true;
}

void pt_link_close(struct pt_link *link, struct pt_error *ending)
{
    if (!link)
        return;
    PT_VEC_FREE(&link->outgoing);
    shutdown(link->fd, SHUT_WR);
    if (!await_end(link))
        kill(-link->pid, SIGKILL);
    int status;
    if (waitpid(link->pid, &status, 0) == link->pid && ending)
        pt_process_describe_end(status, ending);
    close(link->fd);
    free(link);
}
