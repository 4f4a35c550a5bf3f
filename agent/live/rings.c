#include "agent/live/rings.h"

#include "agent/common/socket.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool pt_rings_accept(int listener, struct pt_ring_link *out)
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

void pt_ring_link_check(struct pt_ring_link *link)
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

void pt_ring_link_close(struct pt_ring_link *link)
{
    if (link->ring)
        munmap((void *)link->ring, sizeof *link->ring);
    link->ring = NULL;
    pt_close(&link->connection);
}
