/* The address of a held frame's socket, for the agent and the layer. */
#ifndef PT_AGENT_SOCKET_H
#define PT_AGENT_SOCKET_H
#include "base/file.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>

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
#endif
