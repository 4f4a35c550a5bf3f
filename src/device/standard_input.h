/* Gives our standard input to the app, on any device. Each launch gets it from its start. What the
 * app does not read stays unread, so a shell loop round passtime keeps its input. */
#ifndef PT_DEVICE_STANDARD_INPUT_H
#define PT_DEVICE_STANDARD_INPUT_H
#include "base/vec.h"

#include <poll.h>

/* Call it before connecting, and only if passtime has no use of its own for that input. */
void pt_stdin_give_to_app(void);
bool pt_stdin_is_given(void);

/* One for each agent. All zeroes is none. */
struct pt_stdin_wish {
    bool open;
    uint64_t offset;
};

/* Notes that the app has read all before `offset`, and wants more. */
void pt_stdin_ask(struct pt_stdin_wish *wish, uint64_t offset);
void pt_stdin_forget(struct pt_stdin_wish *wish);
/* The descriptor is -1 unless an answer waits for input. */
struct pollfd pt_stdin_poll(void);
/* Appends the answer to *outgoing, if there is one by now. It never waits. */
void pt_stdin_answer(struct pt_stdin_wish *wish, pt_bytes *outgoing);
#endif
