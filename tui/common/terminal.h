/* Takes over the terminal and gives it back, also after a crash or Ctrl-Z. There is only one. */
#ifndef PT_TUI_COMMON_TERMINAL_H
#define PT_TUI_COMMON_TERMINAL_H
#include "base/error.h"

#include <poll.h>

bool pt_terminal_start(bool ascii, struct pt_error *err);
void pt_terminal_stop(void);
/* Like poll, but it also returns after a resize or a suspension. True if the
 * screen must be painted afresh. */
bool pt_terminal_wait(struct pollfd *fds, nfds_t count, int timeout_ms);
/* Leaves the terminal to a program in our process group, as a shell has it; or takes it back. */
void pt_terminal_lend(bool away);
/* Writes a control sequence that ncurses does not know. */
void pt_terminal_send(const char *sequence);
#endif
