/* The Unix sockets on which the layer reaches the agent. */
#ifndef PT_AGENT_SOCKET_H
#define PT_AGENT_SOCKET_H
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

/* Through a descriptor of its folder, since the path may be longer than an address. Returns that
 * descriptor, to close once the address has been used. */
static inline int pt_socket_address(const char *path, struct sockaddr_un *out)
{
    const char *name = pt_path_base(path);
    const int folder = open(pt_path_of("%.*s.", (int)(name - path), path).text, O_PATH | O_CLOEXEC);
    *out = (struct sockaddr_un){.sun_family = AF_UNIX};
    snprintf(out->sun_path, sizeof out->sun_path, "/proc/self/fd/%d/%s", folder, name);
    return folder;
}

/* Replaces any file at that path. Returns a socket that never blocks, or -1 with *err set. */
static inline int pt_socket_listen(const char *path, struct pt_error *err)
{
    struct sockaddr_un address;
    int folder = pt_socket_address(path, &address);
    unlink(path);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, SOMAXCONN) != 0) {
        pt_error_set(err, "cannot make the socket %s: %s", path, strerror(errno));
        pt_close(&listener);
    }
    pt_close(&folder);
    return listener;
}
#endif
