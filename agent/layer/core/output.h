/* The records that go to the agent unasked, through the setup's `records` or `listener`. Safe on
 * any thread. */
#ifndef PT_LAYER_OUTPUT_H
#define PT_LAYER_OUTPUT_H
#include "base/error.h"
#include "wire/records.h"

/* Call it once, after the setup is read. */
void pt_output_open(void);
/* False if no agent follows this process. */
bool pt_output_is_open(void);
/* False if it was dropped. Processes share the FIFO, so a record must not exceed PIPE_BUF. */
bool pt_output_send(const struct pt_record *record);
/* Drops it unless the FIFO is nearly empty, so it never waits, and crowds out no other record. */
bool pt_output_offer(const struct pt_record *record);
void pt_output_notice(enum pt_notice_kind kind, const char *format, ...) PT_PRINTF(2);
/* Tells the agent's watchdog that measuring goes on, at most twice a second. */
void pt_output_heartbeat(void);
#endif
