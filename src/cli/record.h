/* What `live` and `system` share. */
#ifndef PT_CLI_RECORD_H
#define PT_CLI_RECORD_H
#include "cli/output.h"
#include "tasks/record.h"

/* Sees a recording through: reads --budget, records in the kind's view or in batch, saves, reports,
 * shows the frames that were taken, and checks the budget. Call pt_request_finish first.
 * The plan's settings, path and `replace` are taken from the request. In batch, `on_line`, if
 * given, is called for each line on standard input. */
enum pt_exit pt_cli_record(const struct pt_command *command, struct pt_request *request,
                           struct pt_recorder_plan plan,
                           void (*on_line)(struct pt_trace_recorder *recorder));
#endif
