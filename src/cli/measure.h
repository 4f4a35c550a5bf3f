/* Sees a session through to its end, for the commands that run tasks. */
#ifndef PT_CLI_MEASURE_H
#define PT_CLI_MEASURE_H
#include "cli/output.h"
#include "tasks/session.h"

/* Shows, saves and frees it, and then a session for each later frame of a manual start. With
 * `only_save`, nothing runs and nothing is shown. */
enum pt_exit pt_cli_measure(struct pt_session *session, const struct pt_output *output,
                            bool only_save);
#endif
