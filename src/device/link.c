#include "device/link.h"

#include "base/clock.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

struct pt_link *pt_link_start(struct pt_spawn spawn, FILE *errors, struct pt_error *err)
{
    int ends[2] = {-1, -1};
    struct pt_link *link = calloc(1, sizeof *link);
    if (!link) {
        pt_error_set(err, "out of memory");
    } else if (pt_socket_pair(ends, err)) {
        spawn.streams[0] = spawn.streams[1] = ends[1];
        spawn.streams[2] = errors ? fileno(errors) : STDERR_FILENO;
        *link = (struct pt_link){ends[0], pt_process_start(&spawn, err),
                                 .program = "passtime-agent", .closing_s = 3, .errors = errors};
    }
    pt_close(&ends[1]);
    if (link && link->pid > 0)
        return link;
    pt_close(&ends[0]);
    if (errors)
        fclose(errors);
    free(link);
    return NULL;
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
    const uint64_t deadline_ns = pt_now_ns() + link->closing_s * PT_SECOND;
    uint8_t unwanted[4096];
    while (pt_link_exchange(link, unwanted, sizeof unwanted) >= 0) {
        if (pt_now_ns() > deadline_ns)
            return false;
        poll(&(struct pollfd){link->fd, POLLIN, 0}, 1, 1000);
    }
    return true;
}

/* A carrier's 255 says only that the failure is its own, which its words tell better. */
static void describe_end(const struct pt_link *link, int status, struct pt_error *ending)
{
    char text[1200] = "", *rest = NULL;
    struct stat file;
    bool spoke = link->errors && fstat(fileno(link->errors), &file) == 0 &&
                 pread(fileno(link->errors), text, sizeof text - 1,
                       PT_MAX(file.st_size - (off_t)sizeof text + 1, 0)) > 0;
    const char *lead = "";
    *ending->message = '\0';
    if (!spoke || !WIFEXITED(status) || WEXITSTATUS(status) != 255) {
        pt_error_set(ending, "%s ", link->program);
        pt_process_describe_end(status, ending);
        lead = ": ";
    }
    for (const char *line = strtok_r(text, "\r\n", &rest); line;
         line = strtok_r(NULL, "\r\n", &rest), lead = "\n")
        pt_error_append(ending, "%s%s", lead, line);
}

void pt_link_hang_up(struct pt_link *link)
{
    PT_VEC_FREE(&link->outgoing);
    shutdown(link->fd, SHUT_WR);
}

void pt_link_close(struct pt_link *link, struct pt_error *ending)
{
    if (!link)
        return;
    pt_link_hang_up(link);
    if (!await_end(link) && kill(-link->pid, SIGKILL) != 0)
        kill(link->pid, SIGKILL);
    int status = 0;
    waitpid(link->pid, &status, 0);
    if (ending)
        describe_end(link, status, ending);
    pt_link_leave(link);
}

void pt_link_leave(struct pt_link *link)
{
    PT_VEC_FREE(&link->outgoing);
    if (link->errors)
        fclose(link->errors);
    close(link->fd);
    free(link);
}
