#include "agent/layer/core/listener.h"

#include "agent/layer/core/setup.h"
#include "base/clock.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

enum {
    PATIENCE_S = 10,
};

static int listener = -1;

bool pt_listener_open(void)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "%s", pt_setup()->listener);
    const size_t size = offsetof(struct sockaddr_un, sun_path) + 1 + strlen(address.sun_path + 1);
    listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, (socklen_t)size) != 0 ||
        listen(listener, SOMAXCONN) != 0)
        pt_listener_close();
    return listener >= 0;
}

static bool is_from_peer(int connection)
{
    struct ucred peer;
    return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           peer.uid == pt_setup()->peer_uid;
}

int pt_listener_accept(void)
{
    const uint64_t deadline_ns = pt_now_ns() + PATIENCE_S * PT_SECOND;
    while (pt_now_ns() < deadline_ns) {
        poll(&(struct pollfd){listener, POLLIN, 0}, 1, 100);
        int connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
        if (connection >= 0 && is_from_peer(connection))
            return connection;
        pt_close(&connection);
    }
    errno = ETIMEDOUT;
    return -1;
}

void pt_listener_close(void)
{
    pt_close(&listener);
}
