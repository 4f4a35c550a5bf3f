/* The agent's long methods. Each blocks, sends its records, and gives up when cancelled. */
#ifndef PT_AGENT_METHODS_H
#define PT_AGENT_METHODS_H
#include "base/clock.h"
#include "wire/protocol.h"

bool pt_agent_hello(struct pt_hello *hello, struct pt_error *err);
bool pt_agent_inspect(const struct pt_target *target, struct pt_error *err);
bool pt_agent_system(const struct pt_target *target, struct pt_error *err);
bool pt_agent_tracks(const struct pt_target *target, struct pt_error *err);
bool pt_agent_programs(struct pt_error *err);
#endif
