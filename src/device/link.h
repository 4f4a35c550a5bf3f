/* A byte stream to the agent on a device. Only opening and closing wait. */
#ifndef PT_DEVICE_LINK_H
#define PT_DEVICE_LINK_H
#include "base/process.h"

#include <poll.h>
#include <stdio.h>

struct pt_link {
    int fd;
    pid_t pid;           /* of the agent, or of the program that carries its streams */
    pt_bytes outgoing;   /* append to it; pt_link_exchange sends it */
    const char *program; /* that it runs, for messages */
    uint32_t closing_s;  /* that the far end may need to clean up */
    FILE *errors;        /* what a carrier wrote on standard error; NULL for a local agent */
};

/* Starts the agent on this machine. NULL, with *err set, on failure. */
struct pt_link *pt_link_open_local(struct pt_error *err);
/* The name that this machine's agent gives in its machine record. */
bool pt_link_is_local_name(const char *name);

/* Starts a program whose standard input and output are the stream. Takes `errors`. */
struct pt_link *pt_link_start(struct pt_spawn spawn, FILE *errors, struct pt_error *err);

struct pollfd pt_link_poll(const struct pt_link *link);
/* Sends and receives what it can. Returns the bytes received, or -1 once the agent has gone. */
ssize_t pt_link_exchange(struct pt_link *link, void *buffer, size_t size);

/* Ends our side of the stream, which makes the agent clean up and exit. */
void pt_link_hang_up(struct pt_link *link);
/* Hangs up, and waits `closing_s` for the agent's end. Sets
 * *ending, if given, to how the process ended and a carrier's last words. Accepts NULL. */
void pt_link_close(struct pt_link *link, struct pt_error *ending);
/* In place of closing: leaves the agent to clean up in its own time. */
void pt_link_leave(struct pt_link *link);
#endif
