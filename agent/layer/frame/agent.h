/* The connection to the agent while a frame is held. Only the thread that holds it may use this. */
#ifndef PT_LAYER_AGENT_H
#define PT_LAYER_AGENT_H
#include "wire/records.h"

void pt_agent_open(void);
/* Records wait in memory until a flush, so that the agent sleeps while loops are timed. */
void pt_agent_add(const struct pt_record *record);
void pt_agent_add_packed(const pt_bytes *records);
void pt_agent_flush(void);
/* Waits for a jobs record, which the caller frees. False once the agent has let go. */
bool pt_agent_receive(struct pt_record *out);
/* Whether that would return at once. */
bool pt_agent_has_news(void);
void pt_agent_close(void);
#endif
