#include "agent/live/shared_rings.h"

#include "agent/common/socket.h"
#include "agent/live/stacks.h"
#include "agent/stalls/stall_watch.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static int listen_in(const char *folder, struct pt_error *err)
{
    return pt_socket_listen(pt_path_of("%s/" PT_RING_SOCKET, folder).text, err);
}

static bool accept_link(int listener, struct pt_ring_link *out)
{
    const int connection = accept4(listener, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    struct ucred peer = {0};
    if (connection < 0)
        return false;
    getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer});
    *out = (struct pt_ring_link){.connection = connection, .pid = peer.pid};
    return true;
}

/* Reading memory that has shrunk would end the agent. */
static const struct pt_live_ring *map(int memory)
{
    const int seals = fcntl(memory, F_GET_SEALS);
    struct stat status;
    if (seals < 0 || !(seals & F_SEAL_SHRINK) || fstat(memory, &status) != 0 ||
        status.st_size != sizeof(struct pt_live_ring))
        return NULL;
    /* A 32-bit processor may read 64 bits at once only by an exchange, which needs to write. */
    void *mapped =
        mmap(NULL, sizeof(struct pt_live_ring), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    return mapped == MAP_FAILED ? NULL : mapped;
}

static void check_link(struct pt_ring_link *link)
{
    for (ssize_t got = 1; got > 0 && !link->ended;) {
        int memory = -1;
        char byte;
        _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof memory)];
        struct msghdr message = {.msg_iov = &(struct iovec){&byte, 1},
                                 .msg_iovlen = 1,
                                 .msg_control = control,
                                 .msg_controllen = sizeof control};
        got = recvmsg(link->connection, &message, MSG_CMSG_CLOEXEC);
        link->ended = got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR);
        const struct cmsghdr *header = got > 0 ? CMSG_FIRSTHDR(&message) : NULL;
        if (header && header->cmsg_type == SCM_RIGHTS)
            memcpy(&memory, CMSG_DATA(header), sizeof memory);
        if (memory >= 0 && !link->ring)
            link->ring = map(memory);
        pt_close(&memory);
    }
}

static void close_link(struct pt_ring_link *link)
{
    if (link->ring)
        munmap((void *)link->ring, sizeof *link->ring);
    link->ring = NULL;
    pt_close(&link->connection);
}

static struct pt_stall_watch *watch_stalls(const struct pt_ring_link *link, bool with_stacks)
{
    return pt_stall_watch_open(
        link->pid, link->ring, with_stacks ? pt_stacks_open(link->pid) : NULL,
        with_stacks ? "the agent ran out of memory" : "--no-stacks was given");
}

static const struct pt_stall_source stalls = {watch_stalls, pt_stall_watch_set_held,
                                              pt_stall_watch_next, pt_stall_watch_finish,
                                              pt_stall_watch_close};
const struct pt_ring_source pt_shared_rings = {listen_in, accept_link, check_link, close_link,
                                               .stalls = &stalls};
