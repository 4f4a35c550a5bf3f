/* The records of a followed app. Nothing in live/ ever waits for the GPU or for the agent. */
#ifndef PT_LAYER_LIVE_OUTPUT_H
#define PT_LAYER_LIVE_OUTPUT_H
#include "agent/layer/core/lock.h"
#include "wire/records.h"

/* Guards all of live/ but a buffer that is being recorded. It is never held across a call of the
 * app's. The functions in these headers need it, unless they say otherwise. */
extern pthread_mutex_t pt_live_mutex;

/* The id of a text that the host will know. Past a limit, all new texts get the same. */
uint32_t pt_live_name(const char *text);
/* These two do nothing unless the setup asks for a trace. */
void pt_live_event(uint32_t track, uint32_t name, uint64_t start_ns, uint64_t end_ns);
uint32_t pt_live_track(const char *group, const char *name);
/* Only gathers. */
void pt_live_pass_cost(uint32_t name, uint64_t duration_ns);
/* Sends the costs that were gathered, over so many frames. */
void pt_live_flush(uint32_t frames);
#endif
