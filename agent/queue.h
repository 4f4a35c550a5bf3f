/* Makes everyone who profiles a GPU of this machine take turns, in the order of their coming. */
#ifndef PT_AGENT_QUEUE_H
#define PT_AGENT_QUEUE_H
#include "agent/local/watch.h"

/* Waits for the turn at the chosen GPU, or at all of them, unless we have it. The host is told who
 * has it meanwhile, and those who wait for us are told the target's name. */
bool pt_queue_enter_for(const struct pt_target *target, struct pt_error *err);
/* Between requests. False if the turn is kept for another agent; call it again in a second then. */
bool pt_queue_yield(void);
void pt_queue_leave(void);

extern const struct pt_turns pt_queue_turns;
#endif
