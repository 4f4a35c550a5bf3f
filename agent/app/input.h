/* The app's standard input: a pipe that is filled from the host's, as the app reads. No call
 * blocks. */
#ifndef PT_AGENT_INPUT_H
#define PT_AGENT_INPUT_H
#include "wire/rpc.h"

#include <poll.h>

struct pt_app_input {
    int fd;          /* -1 if there is none, and after its end */
    uint64_t offset; /* of the first byte that the host has yet to send */
    bool asked;
    pt_bytes pending;
};

/* Returns the end for the app, which the caller closes; or -1. */
int pt_app_input_open(struct pt_app_input *input);
struct pollfd pt_app_input_poll(const struct pt_app_input *input);
void pt_app_input_attend(struct pt_app_input *input);
/* Takes any notification of the host's. */
void pt_app_input_take(struct pt_app_input *input, const struct pt_message *notification);
void pt_app_input_close(struct pt_app_input *input);
#endif
