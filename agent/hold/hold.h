/* The methods on a held frame, which is in an app or in the replayer. Each blocks, sends its
 * records, and gives up when cancelled. */
#ifndef PT_AGENT_HOLD_H
#define PT_AGENT_HOLD_H
#include "wire/protocol.h"

/* Takes what the request owns. */
bool pt_agent_hold(struct pt_hold_request *request, struct pt_error *err);
/* A manual hold with live bars that takes no trigger, so the layer keeps no command log. Takes what
 * the target owns. */
bool pt_agent_record(struct pt_target *target, struct pt_error *err);
bool pt_agent_run(const pt_jobs *jobs, struct pt_error *err);
bool pt_agent_release(bool runs_on, struct pt_error *err);

/* For pt_channel_next. Gives the GPU to others, and in the end lets go. */
uint64_t pt_hold_on_idle(uint64_t idle_ns);
/* Whether anything is held, or runs on. */
bool pt_hold_has_program(void);
/* Stops whatever is held or runs on, and keeps no capture of it. */
void pt_hold_end(void);
#endif
