/* Makes everyone who profiles a GPU of this machine take turns, in the order of their coming. */
#ifndef PT_AGENT_QUEUE_H
#define PT_AGENT_QUEUE_H
#include "base/error.h"

/* Waits for the turn, unless we have it, and tells the host who has it meanwhile. `gpu` names one
 * GPU, and "" all of them. Those who wait for us are told `activity`. */
bool pt_queue_enter(const char *gpu, const char *activity, struct pt_error *err);
void pt_queue_leave(void);
#endif
