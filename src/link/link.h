/* A byte stream to the agent on a device. Only pt_link_close waits. */
#ifndef PT_LINK_LINK_H
#define PT_LINK_LINK_H
#include "base/error.h"
#include "base/vec.h"

#include <poll.h>
#include <sys/types.h>

struct pt_link {
    int fd;
    pid_t pid;
    pt_bytes outgoing; /* append to it; pt_link_exchange sends it */
};

/* Starts the agent on this machine. NULL, with *err set, on failure. */
struct pt_link *pt_link_open_local(struct pt_error *err);
/* The name that this machine's agent gives in its machine record. */
bool pt_link_is_local_name(const char *name);

struct pollfd pt_link_poll(const struct pt_link *link);
/* Sends and receives what it can. Returns the bytes received, or -1 once the agent has gone. */
ssize_t pt_link_exchange(struct pt_link *link, void *buffer, size_t size);

/* Ends the stream, which makes the agent clean up and exit, and waits for that. Appends how it
 * ended to *ending, if given. Accepts NULL. */
void pt_link_close(struct pt_link *link, struct pt_error *ending);
#endif
